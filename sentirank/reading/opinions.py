"""From review texts to opinions: language, sentences, the analyser, and one vote per aspect."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from sentirank.domain.domain import Domain
from sentirank.reading.analyser import Analyser
from sentirank.reading.language import language_of
from sentirank.reading.meaning import Vectors, shipped_head
from sentirank.reading.model import MENTION, OUTPUTS, POLARITY, Array
from sentirank.reading.sentences import split_sentences
from sentirank.reading.transformer import Transformer
from sentirank.records.meaning import VECTOR_SIZE, Meanings
from sentirank.records.opinion import ENGLISH, Analysis, Opinion
from sentirank.records.polarity import POLARITIES
from sentirank.support.wording import Wording

say = Wording("reading")

T = TypeVar("T")

THRESHOLD = 0.5  # the chance of a mention at which there is an opinion
BATCH_CHARACTERS = 400_000  # holds many sentences of each length, and takes seconds to read
_CHARACTERS_PER_REVIEW = 100  # what a review costs a batch beyond its text, so that empty ones fill it too
_LEAST_MENTION = 1e-9  # where an analyser is sure of no mention, its polarities still give a guess
_CONJUNCTIONS = "|".join(say["words"]["conjunctions"].split())
_CLAUSE_END = re.compile(rf"([,;:()]|\s-\s|\s(?=(?:{_CONJUNCTIONS})\s))", re.I)
_NOTHING = "(?!)"  # a pattern that never matches


class _Verdict(NamedTuple):
    """An opinion, whichever review its sentence stands in."""

    aspect: str
    polarity: str
    confidence: float


def analyse(analyser: Analyser, domain: Domain, texts: Sequence[str]) -> list[Analysis]:
    aspects = list(domain.aspects)
    off_topic = off_topic_pattern(domain)
    analyses = [Analysis(language_of(text)) for text in texts]
    distinct: dict[str, int] = {}  # each sentence's row, so that one that repeats is read once
    rows_by_review: list[dict[int, int]] = []  # by the sentence's number in its review
    for text, analysis in zip(texts, analyses, strict=True):
        analysis.sentences = split_sentences(text) if analysis.language == ENGLISH else []
        kept = (on_topic(text[start:end], off_topic) for start, end in analysis.sentences)
        rows_by_review.append(
            {number: distinct.setdefault(sentence, len(distinct)) for number, sentence in enumerate(kept) if sentence}
        )
    chances, vectors = _read(analyser, list(distinct), len(aspects))
    verdicts = _verdicts(chances, aspects)
    joint = chances[..., POLARITY] * (chances[..., MENTION, None] + _LEAST_MENTION)
    for analysis, rows in zip(analyses, rows_by_review, strict=True):
        analysis.opinions = [Opinion(number, *verdict) for number, row in rows.items() for verdict in verdicts[row]]
        guesses = joint[list(rows.values())].sum(axis=0).argmax(axis=1).tolist()
        analysis.guesses = {
            aspect: POLARITIES[guess] if rows else "neutral" for aspect, guess in zip(aspects, guesses, strict=True)
        }
        if vectors is not None and analysis.sentences:
            own = np.zeros((len(analysis.sentences), VECTOR_SIZE), np.int8)  # an off-topic sentence means nothing
            own[list(rows)] = vectors[list(rows.values())]
            analysis.meanings = Meanings(shipped_head().id, own.tobytes())
    return analyses


def _read(analyser: Analyser, sentences: list[str], aspect_count: int) -> tuple[Array, Vectors | None]:
    if not sentences:
        return np.zeros((0, aspect_count, OUTPUTS), np.float32), np.zeros((0, VECTOR_SIZE), np.int8)
    return analyser.read(sentences) if isinstance(analyser, Transformer) else (analyser(sentences), None)


def _verdicts(chances: Array, aspects: list[str]) -> list[list[_Verdict]]:
    """For each sentence, a verdict on each aspect that it mentions."""
    verdicts: list[list[_Verdict]] = [[] for _ in range(len(chances))]
    rows, columns = np.nonzero(chances[..., MENTION] >= THRESHOLD)
    mentions = chances[rows, columns]
    confidences = (mentions[:, MENTION] * mentions[:, POLARITY].max(axis=1)).tolist()
    likeliest = mentions[:, POLARITY].argmax(axis=1).tolist()
    for row, column, polarity, confidence in zip(rows, columns, likeliest, confidences, strict=True):
        verdicts[row].append(_Verdict(aspects[column], POLARITIES[polarity], round(confidence, 3)))
    return verdicts


def off_topic_pattern(domain: Domain) -> re.Pattern[str]:
    return re.compile("|".join(domain.definition.off_topic) or _NOTHING, re.I)


def on_topic(sentence: str, off_topic: re.Pattern[str]) -> str:
    """The sentence without its clauses about the courier, the seller and the like."""
    if not off_topic.search(sentence):
        return sentence
    parts = _CLAUSE_END.split(sentence)  # a clause, a joint, a clause and so on
    clauses = zip(["", *parts[1::2]], parts[::2], strict=True)
    kept = "".join(joint + clause for joint, clause in clauses if not off_topic.search(clause))
    return kept.strip(" ,;:()-") if re.search(r"\w", kept) else ""


def in_batches(reviews: Iterable[T], text_of: Callable[[T], str]) -> Iterator[list[T]]:
    batch: list[T] = []
    size = 0
    for review in reviews:
        batch.append(review)
        size += len(text_of(review)) + _CHARACTERS_PER_REVIEW
        if size >= BATCH_CHARACTERS:
            yield batch
            batch = []
            size = 0
    if batch:
        yield batch
