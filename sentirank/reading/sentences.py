"""Cut a review into the pieces that the model reads, as offsets into the original text."""

import re
from collections.abc import Iterator

import sentencex

from sentirank.records.opinion import ENGLISH, Span
from sentirank.support.wording import Wording

say = Wording("reading")

LONGEST_SENTENCE = 400  # characters; the model has seen few that are longer
_SHORTEST_PIECE = LONGEST_SENTENCE // 4  # of a run-on

# Reviewers also end sentences with a line break, or with no space after the mark.
_INFORMAL_END = re.compile(r"\n+|(?<=[a-z]{2}[!?])(?=[A-Za-z])|(?<=[a-z]{2}\.)(?=[A-Z][a-z])")
_CONTENT = re.compile(r"\S.*\S|\S", re.DOTALL)
_WORD = re.compile(r"\w")
_CLAUSE_OPENERS = "|".join(say["words"]["clause_openers"].split())
# Where to cut a run-on, best first, so that a clause stays in one piece.
_PAUSES = [re.compile(pattern) for pattern in (r"[.;!?]\s*", r",\s*", rf"\s(?=(?i:{_CLAUSE_OPENERS})\s)", r"\s")]


def split_sentences(text: str) -> list[Span]:
    """Spans of `text` that hold every word once, in order, none over LONGEST_SENTENCE."""
    spans: list[Span] = []
    for sentence in sentencex.get_sentence_boundaries(ENGLISH, text):
        start, end = sentence["start_index"], sentence["end_index"]
        for cut in [*(mark.end() for mark in _INFORMAL_END.finditer(text, start, end)), end]:
            for piece in _shortened(text, start, cut):
                if _WORD.search(text, *piece) and (content := _CONTENT.search(text, *piece)):
                    spans.append(Span(*content.span()))
            start = cut
    return spans


def _shortened(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > LONGEST_SENTENCE:
        earliest = start + _SHORTEST_PIECE
        latest = min(start + LONGEST_SENTENCE, end - _SHORTEST_PIECE)
        cut = latest
        for pause in _PAUSES:
            if found := [mark.end() for mark in pause.finditer(text, earliest, latest)]:
                cut = found[-1]
                break
        yield Span(start, cut)
        start = cut
    yield Span(start, end)
