"""From review texts to opinions: language, sentences, the analyser, and one vote per aspect."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from sentirank.domain.domain import Domain
from sentirank.reading.analyser import Analyser
from sentirank.reading.language import language_of
from sentirank.reading.sentences import split_sentences
from sentirank.records.opinion import ENGLISH, Analysis, Opinion
from sentirank.records.polarity import POLARITIES

T = TypeVar("T")

THRESHOLD = 0.5
BATCH_CHARACTERS = 400_000  # holds many sentences of each length, and takes seconds to read
_CLAUSE_END = re.compile(r"([,;:()]|\s-\s|\s(?=(?:but|and|though|although|however|yet)\s))", re.I)


def analyse(analyser: Analyser, domain: Domain, texts: Sequence[str]) -> list[Analysis]:
    aspects = list(domain.aspects)
    off_topic = re.compile("|".join(domain.definition.off_topic) or "(?!)", re.I)
    analyses = [Analysis(language_of(text)) for text in texts]
    distinct: dict[str, int] = {}
    read: list[list[tuple[int, int]]] = []  # per review: (its sentence, the distinct text)
    for text, analysis in zip(texts, analyses, strict=True):
        analysis.sentences = split_sentences(text) if analysis.language == ENGLISH else []
        kept = (_on_topic(text[start:end], off_topic) for start, end in analysis.sentences)
        read.append([(n, distinct.setdefault(s, len(distinct))) for n, s in enumerate(kept) if s])
    chances = analyser(list(distinct)) if distinct else np.zeros((0, len(aspects), 5))
    found: list[list[tuple[str, str, float]]] = [[] for _ in distinct]
    rows, columns = np.nonzero(chances[..., 0] >= THRESHOLD)
    heard = chances[rows, columns]
    sureness = (heard[:, 0] * heard[:, 1:].max(axis=1)).tolist()
    likeliest = heard[:, 1:].argmax(axis=1).tolist()
    for row, column, polarity, sure in zip(rows, columns, likeliest, sureness, strict=True):
        found[row].append((aspects[column], POLARITIES[polarity], round(sure, 3)))
    joint = chances[..., 1:] * (chances[..., :1] + 1e-9)
    for analysis, pairs in zip(analyses, read, strict=True):
        analysis.opinions = [Opinion(n, *opinion) for n, row in pairs for opinion in found[row]]
        guesses = joint[[row for _, row in pairs]].sum(axis=0).argmax(axis=1).tolist()
        analysis.guesses = {
            aspect: POLARITIES[guess] if pairs else "neutral" for aspect, guess in zip(aspects, guesses, strict=True)
        }
    return analyses


def _on_topic(sentence: str, off_topic: re.Pattern[str]) -> str:
    """The sentence without its clauses about the courier, the seller and the like."""
    if not off_topic.search(sentence):
        return sentence
    parts = _CLAUSE_END.split(sentence)
    clauses = zip(["", *parts[1::2]], parts[::2], strict=True)
    kept = "".join(joint + clause for joint, clause in clauses if not off_topic.search(clause))
    return kept.strip(" ,;:()-") if re.search(r"\w", kept) else ""


def in_batches(reviews: Iterable[T], text_of: Callable[[T], str]) -> Iterator[list[T]]:
    batch: list[T] = []
    size = 0
    for review in reviews:
        batch.append(review)
        size += len(text_of(review)) + 100
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
