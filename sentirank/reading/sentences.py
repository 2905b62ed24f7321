"""Cut a review into the pieces that the model reads, as offsets into the original text."""

import re
from collections.abc import Iterator

import sentencex

from sentirank.records.opinion import ENGLISH, Span
from sentirank.support.wording import Wording

say = Wording("reading")

LONGEST_SENTENCE = 400  # characters; the model has seen few that are longer
# These say as much in fewer characters. Thai has no full stop: it ends a sentence, or a clause, with a space.
_LONGEST_IN = {"zh": 100, "ja": 130, "ko": 180, "th": 110}
_SHORTEST_SHARE = 0.25  # of the longest, for a piece of a run-on

# Reviewers also end sentences with a line break, or with no space after the mark.
_INFORMAL_END = re.compile(
    r"\n+|(?<=[a-zа-я]{2}[!?])(?=[A-Za-zА-я])|(?<=[a-z]{2}\.)(?=[A-Z][a-z])"
    r"|(?<=[\u3040-\ud7af][♪☆★～~])(?![♪☆★～~\d])"  # or, in East Asia, with an ornament
)
_CONTENT = re.compile(r"\S.*\S|\S", re.DOTALL)
_WORD = re.compile(r"\w")
_CLAUSE_OPENERS = "|".join(say["words"]["clause_openers"].split())
# Where to cut a run-on, best first, so that a clause stays in one piece.
_PAUSES = [
    re.compile(pattern)
    for pattern in (r"[.;!?。；！？؛؟।]\s*", r"[,，、،](?!\d)\s*", rf"\s(?=(?i:{_CLAUSE_OPENERS})\s)", r"\s")
]


def split_sentences(text: str, language: str = ENGLISH) -> list[Span]:
    """Spans of `text` that hold every word once, in order, none over LONGEST_SENTENCE."""
    spans: list[Span] = []
    for sentence in sentencex.get_sentence_boundaries(language, text):
        start, end = sentence["start_index"], sentence["end_index"]
        for cut in [*(mark.end() for mark in _INFORMAL_END.finditer(text, start, end)), end]:
            for piece in _shortened(text, start, cut, _LONGEST_IN.get(language, LONGEST_SENTENCE)):
                if _WORD.search(text, *piece) and (content := _CONTENT.search(text, *piece)):
                    spans.append(Span(*content.span()))
            start = cut
    return spans


def _shortened(text: str, start: int, end: int, longest: int) -> Iterator[Span]:
    shortest = int(_SHORTEST_SHARE * longest)
    while end - start > longest:
        earliest = start + shortest
        latest = min(start + longest, end - shortest)
        cut = latest
        for pause in _PAUSES:
            if found := [mark.end() for mark in pause.finditer(text, earliest, latest)]:
                cut = found[-1]
                break
        yield Span(start, cut)
        start = cut
    yield Span(start, end)
