"""From review texts to opinions: language, sentences, the analyser, and one vote per aspect."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple, TypeVar

import numpy as np

from sentirank.domain.domain import Domain
from sentirank.reading.analyser import Analyser
from sentirank.reading.language import language_of, language_of_sentence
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


_Read = Callable[[Sequence[str]], tuple[Array, Vectors | None]]


class _Verdict(NamedTuple):
    """An opinion, whichever review its sentence stands in."""

    aspect: str
    polarity: str
    confidence: float


def analyse(analyser: Analyser, domain: Domain, texts: Sequence[str]) -> list[Analysis]:
    aspects = list(domain.aspects)
    off_topic = off_topic_pattern(domain)
    reader_of = cache(partial(_reader_of, analyser))
    analyses = [Analysis(language_of(text)) for text in texts]
    distinct: dict[tuple[_Read, str], int] = {}  # each sentence's row, so that one that repeats is read once
    rows_by_review: list[dict[int, int]] = []  # by the sentence's number in its review
    for text, analysis in zip(texts, analyses, strict=True):
        rows_by_review.append({})
        if not (reader := reader_of(analysis.language)):
            continue
        analysis.sentences = split_sentences(text, analysis.language)
        for number, (start, end) in enumerate(analysis.sentences):
            if sentence := on_topic(text[start:end], off_topic):
                own = reader_of(language_of_sentence(sentence, analysis.language)) or reader
                rows_by_review[-1][number] = distinct.setdefault((own, sentence), len(distinct))
    chances, vectors = _read(distinct, len(aspects))
    verdicts = _verdicts(chances, aspects)
    joint = chances[..., POLARITY] * (chances[..., MENTION, None] + _LEAST_MENTION)
    for analysis, rows in zip(analyses, rows_by_review, strict=True):
        analysis.opinions = [Opinion(number, *verdict) for number, row in rows.items() for verdict in verdicts[row]]
        guesses = joint[list(rows.values())].sum(axis=0).argmax(axis=1).tolist()
        analysis.guesses = {
            aspect: POLARITIES[guess] if rows else "neutral" for aspect, guess in zip(aspects, guesses, strict=True)
        }
        if vectors is not None and analysis.sentences:
            meanings = np.zeros((len(analysis.sentences), VECTOR_SIZE), np.int8)  # an off-topic sentence means nothing
            meanings[list(rows)] = vectors[list(rows.values())]
            analysis.meanings = Meanings(shipped_head().id, meanings.tobytes())
    return analyses


def _reader_of(analyser: Analyser, language: str) -> _Read | None:
    if isinstance(analyser, Transformer):
        return analyser.reader_of(language)
    return (lambda sentences: (analyser(sentences), None)) if language == ENGLISH else None


def _read(rows: Mapping[tuple[_Read, str], int], aspect_count: int) -> tuple[Array, Vectors | None]:
    """The sentences' chances and, if every reader gives them, their vectors."""
    by_reader: dict[_Read, dict[str, int]] = defaultdict(dict)
    for (reader, sentence), row in rows.items():
        by_reader[reader][sentence] = row
    chances = np.zeros((len(rows), aspect_count, OUTPUTS), np.float32)
    vectors: Vectors | None = np.zeros((len(rows), VECTOR_SIZE), np.int8)
    for reader, own in by_reader.items():
        chances[list(own.values())], own_vectors = reader(list(own))
        if vectors is None or own_vectors is None:
            vectors = None
        else:
            vectors[list(own.values())] = own_vectors
    return chances, vectors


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
