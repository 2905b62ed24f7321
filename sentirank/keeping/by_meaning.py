"""Evidence by meaning: the sentences' vectors in memory, joined with the index of their words."""

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from sentirank.keeping.found import Found, Ints
from sentirank.reading.meaning import Vectors
from sentirank.records.meaning import STANCE, SUBJECT, VECTOR_SIZE, Asked
from sentirank.store import sentences

_LEAST_WORD_WEIGHT = 0.15  # a lighter word is not worth looking up
# How often an unrelated sentence scores over 0, and how fast that falls with the score; seen on real reviews.
_CHANCE_OF_PASSING = 0.01
_CHANCE_DECAY = 0.85
_FEWEST_SENTENCES = 120  # even among fewer, a lone weak match is no answer
_MOST_BY_CHANCE = 0.33  # of the sentences that are counted
_SURE_OF_SIDE = 0.25  # in logits
_ROWS_AT_ONCE = 2048  # as floats, they stay in the processor's cache
_LEVELS = 1000  # of a question's numbers: sums of whole numbers under 2**24 are exact, so row order cannot show


class SentenceIndex:
    """The sentences of some reviews, by id."""

    def __init__(self, connection: Connection, scope: sentences.Scope) -> None:
        packed, pages = bytearray(), [np.zeros((0, 6), np.int64)]
        for page in sentences.vectors(connection, scope):
            *columns, blobs = zip(*page, strict=True)
            pages.append(np.array([*columns, [len(blob) // VECTOR_SIZE for blob in blobs]], np.int64).T)
            packed += b"".join(blobs)
        reviews = np.concatenate(pages)
        self._reviews = reviews[:, :4]
        self._first_sentence, self._lengths = reviews[:, 4], reviews[:, 5]
        self._first_row = np.cumsum(self._lengths) - self._lengths
        self._by_sentence = np.argsort(self._first_sentence)
        self.vectors: Vectors = np.frombuffer(packed, np.int8).reshape(-1, VECTOR_SIZE)

    def find(self, connection: Connection, asked: Asked, phrase: str | None = None) -> Found:
        """A sentence that holds `phrase` bears on the question, whatever its vector says."""
        bearing = _products(self.vectors[:, SUBJECT], asked.subject) + np.float32(asked.bias)
        for word, weight in asked.words.items():
            if weight >= _LEAST_WORD_WEIGHT:
                bearing[self._holding(connection, word)] += weight
        chosen = bearing >= _least_bearing(bearing)
        if phrase:
            chosen[self._holding(connection, phrase)] = True
        rows = np.flatnonzero(chosen)
        rows = rows[self.vectors[rows].any(axis=1)]
        stance = _products(self.vectors[rows, STANCE], asked.stance)
        side = np.sign(stance).astype(np.int64) * (abs(stance) >= _SURE_OF_SIDE)
        ids, owners = self.ids_of(rows)
        return Found._make([ids, *self._reviews[owners].T, side, bearing[rows].astype(float)])

    def ids_of(self, rows: Ints) -> tuple[Ints, Ints]:
        """The sentences in these rows, and the place of each one's review."""
        owners = np.searchsorted(self._first_row, rows, side="right") - 1
        return self._first_sentence[owners] + rows - self._first_row[owners], owners

    def rows_of(self, ids: Ints) -> Ints:
        """Of those among the sentences that are here."""
        owners = self._by_sentence[np.searchsorted(self._first_sentence, ids, "right", self._by_sentence) - 1]
        within = ids - self._first_sentence[owners]
        rows: Ints = (self._first_row[owners] + within)[(within >= 0) & (within < self._lengths[owners])]
        return rows

    def _holding(self, connection: Connection, phrase: str) -> Ints:
        if not len(self.vectors):
            return np.zeros(0, np.int64)
        first, last = int(self._first_sentence.min()), int((self._first_sentence + self._lengths).max())
        return self.rows_of(np.array(sentences.ids_holding(connection, phrase, first, last), np.int64))


def _least_bearing(bearing: NDArray[np.float32]) -> float:
    """Among many sentences some pass by chance, so the bar rises until those are few beside the rest."""
    passing = -np.sort(-bearing[bearing > 0])
    by_chance = max(len(bearing), _FEWEST_SENTENCES) * _CHANCE_OF_PASSING * np.exp(-_CHANCE_DECAY * passing)
    sound = passing[by_chance <= _MOST_BY_CHANCE * np.arange(1, len(passing) + 1)]
    return float(sound[-1]) if len(sound) else np.inf


def _products(vectors: Vectors, question: NDArray[np.float32]) -> NDArray[np.float32]:
    step = abs(question).max() / _LEVELS
    whole = (question / step).round()
    products = np.empty(len(vectors), np.float32)
    for start in range(0, len(vectors), _ROWS_AT_ONCE):
        some = slice(start, start + _ROWS_AT_ONCE)
        products[some] = vectors[some].astype(np.float32) @ whole
    products *= step
    return products
