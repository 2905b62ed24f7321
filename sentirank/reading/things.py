"""The names of dishes, or of features, that the evidence head marked in sentences."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from sentirank.domain.domain import Domain
from sentirank.reading.meaning import WORD, Vectors
from sentirank.reading.model import shipped_model
from sentirank.reading.opinions import off_topic_pattern, on_topic
from sentirank.reading.respelling import respelled
from sentirank.reading.wordclasses import is_function_word
from sentirank.records.meaning import MARKED_TOKENS, MARKS, THING_KINDS
from sentirank.support.wording import Wording

_LIST_MARK = re.compile(r"[,;:.!?()/]")
_WORD_WITH_ENDING = re.compile(rf"{WORD.pattern}(?:['’-]{WORD.pattern})*")


def marks_in(vectors: Vectors, domain: Domain) -> NDArray[np.bool_]:
    """(sentences, tokens), for the domain's kind of thing."""
    bits = np.unpackbits(vectors[:, MARKS].view(np.uint8), axis=1).reshape(-1, len(THING_KINDS), MARKED_TOKENS)
    return bits[:, THING_KINDS.index(domain.definition.things)].astype(bool)


def names_in(sentences: Sequence[str], vectors: Vectors, domain: Domain) -> list[list[str]]:
    off_topic = off_topic_pattern(domain)
    read = [respelled(on_topic(sentence, off_topic)) for sentence in sentences]
    each = zip(read, shipped_model().offsets(read), marks_in(vectors, domain).tolist(), strict=True)
    return [
        _names(text, {start for (start, stop), marked in zip(offsets, marks, strict=False) if marked and stop > start})
        for text, offsets, marks in each
    ]


def _names(text: str, marked: set[int]) -> list[str]:
    """The runs of words that begin at a marked offset."""
    cuts = [mark.start() for mark in _LIST_MARK.finditer(text)]
    names = []
    words = _WORD_WITH_ENDING.finditer(text)
    for (is_marked, _), run in groupby(words, lambda word: (word.start() in marked, bisect(cuts, word.start()))):
        if is_marked and (telling := [word for word in run if not is_function_word(word[0].lower())]):
            names.append(text[telling[0].start() : telling[-1].end()])
    return names


def dishes_asked_about(question: str, domain: Domain) -> list[str]:
    if domain.definition.things != "dishes":
        return []
    # The tagger learned from sentences, so a bare phrase is set in one.
    is_bare = not is_function_word(next(iter(question.lower().split()), ""))
    sentence = Wording("evidence")("dishes.as_sentence", phrase=question) if is_bare else question
    model = shipped_model()
    assert model.head
    return names_in([sentence], model.head.vectors(model.states([sentence])[0][None]), domain)[0]
