"""Evidence by meaning: the sentences' vectors, joined with the index of their words."""

from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from sentirank.domain.domain import Domain
from sentirank.keeping.found import Found, Ints
from sentirank.keeping.packed import Packed
from sentirank.keeping.praise import praise_in
from sentirank.reading.meaning import WORD, Vectors, is_telling
from sentirank.reading.model import Array, shipped_model
from sentirank.reading.opinions import off_topic_pattern, on_topic
from sentirank.reading.reranking import reranked
from sentirank.reading.things import dishes_asked_about
from sentirank.records.meaning import STANCE, SUBJECT, VECTOR_SIZE, Asked
from sentirank.store import sentences

_LEAST_WORD_WEIGHT = 0.15  # a lighter word is not worth looking up
_FOR_NO_WORDS = np.float32(0.7)  # to a sentence in another language, which cannot hold the question's words
_FOR_ANOTHER_DISH = 2.0  # from a sentence without the word, which may yet be on a kind of it: a ribeye, for steak
# How often an unrelated sentence scores over 0, and how fast that falls with the score.
_CHANCE_OF_PASSING = 0.003
_CHANCE_DECAY = 0.85
_FEWEST_SENTENCES = 120  # even among fewer, a lone weak match is no answer
_MOST_BY_CHANCE = 0.33  # of the sentences that are counted
_MOST_IN_DOUBT = 48  # where more sentences are found, no few of them decide the answer
_RERANKED = 12
_HOPELESS = -7.0  # a logit that no second look can save
_RERANKERS_SHARE, _RERANKERS_BIAS = 0.7, -1.0
_SURE_OF_SIDE = 0.1  # in logits
_MOST_LOOKED_UP = 10_000  # sentences whose opinions are fetched; among more, a few wrong sides cancel out
_LEVELS = 1000  # of a question's numbers: sums of whole numbers under 2**24 are exact, so row order cannot show


class SentenceIndex:
    """The sentences of some reviews, by id."""

    def __init__(self, packed: Packed, domain: Domain) -> None:
        self._packed, self._domain, reviews = packed, domain, packed.reviews
        self._reviews = reviews[:, :4]
        self._is_english, self._first_sentence, self._lengths = reviews[:, 4:].T
        self._first_row = np.cumsum(self._lengths) - self._lengths
        self._by_sentence = np.argsort(self._first_sentence)

    @cached_property
    def vectors(self) -> Vectors:
        return self._packed.vectors(0, len(self._packed))

    def find(self, connection: Connection, question: str, literally: bool = False) -> Found:
        """Taken `literally`, it is also borne on by any English sentence that holds it, whatever its vector says."""
        asked = shipped_model().asked(question)
        subject, stance = _products(self._packed, asked)
        is_on_topic = (subject != 0) | (stance != 0)  # an off-topic sentence's vector is all zeros
        bearing = subject + np.float32(asked.bias)
        is_foreign = np.repeat(self._is_english == 0, self._lengths)
        bearing += _FOR_NO_WORDS * is_foreign
        for word, weight in asked.words.items():
            if weight >= _LEAST_WORD_WEIGHT:
                bearing[self._holding(connection, word)] += weight
        unlikeness = np.where(is_foreign, 0, self._unlikeness_of_dish(connection, question))
        is_on_topic &= np.isfinite(unlikeness)
        bearing[~is_on_topic] = -np.inf
        if (bearing >= _least_bearing(bearing)).sum() <= _MOST_IN_DOUBT:
            self._look_again(connection, question, bearing, stance)
        bearing -= unlikeness
        chosen = bearing >= _least_bearing(bearing)
        if literally:
            chosen[self._holding(connection, question)] = True
        rows = np.flatnonzero(chosen & is_on_topic)
        ids, owners = self.ids_of(rows)
        if len(rows) <= _MOST_LOOKED_UP:
            stance[rows] += asked.valence * praise_in(connection, ids.tolist())
        side = np.sign(stance[rows]).astype(np.int64) * (abs(stance[rows]) >= _SURE_OF_SIDE)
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

    def _look_again(self, connection: Connection, question: str, bearing: Array, stance: Array) -> None:
        """Correct both logits in place, by reranking the best few sentences."""
        best = _best_few(bearing)
        ids, _ = self.ids_of(best)
        rows = sentences.texts(connection, ids.tolist())
        if not rows:
            return
        is_stored = np.isin(ids, list(rows))  # a review may have been erased since these vectors were loaded
        best, stored = best[is_stored], [rows[each] for each in ids[is_stored].tolist()]
        said = [(on_topic(row.text, off_topic_pattern(self._domain)), row.language) for row in stored]
        own_bearing, own_stance = reranked(question, said)
        corrected = bearing[best] + _RERANKERS_SHARE * (own_bearing + _RERANKERS_BIAS - bearing[best])
        # The vectors overrate the sentences that were not read again as much as the weaker half of those that were.
        is_weaker = bearing[best] <= np.median(bearing[best])
        bearing -= max(np.mean((bearing[best] - corrected)[is_weaker]), 0)
        bearing[best] = corrected
        stance[best] += _RERANKERS_SHARE * (own_stance - stance[best])

    def _unlikeness_of_dish(self, connection: Connection, question: str) -> Array:
        """Dishes are all alike in meaning. One of several words needs them all: a Sunday roast is no roast duck."""
        names = [[*filter(is_telling, WORD.findall(name))] for name in dishes_asked_about(question, self._domain)]
        if not (names := [words for words in names if words]):
            return np.zeros(len(self._packed), np.float32)
        is_one_word = min(map(len, names)) == 1
        unlikeness = np.full(len(self._packed), _FOR_ANOTHER_DISH if is_one_word else np.inf, np.float32)
        for words in names:
            unlikeness[reduce(np.intersect1d, (self._holding(connection, word) for word in words))] = 0
        return unlikeness

    def _holding(self, connection: Connection, phrase: str) -> Ints:
        if not len(self._packed):
            return np.zeros(0, np.int64)
        first, last = int(self._first_sentence.min()), int((self._first_sentence + self._lengths).max())
        rows = self.rows_of(sentences.ids_holding(connection, phrase, first, last))
        return np.extract(self._is_english[self.ids_of(rows)[1]], rows)  # in French, "pain" is bread


def _best_few(bearing: Array) -> Ints:
    """With any that tie, so that row order cannot show."""
    likely = np.flatnonzero(bearing > _HOPELESS)
    return np.extract(bearing[likely] >= np.sort(bearing[likely])[-_RERANKED:].min(initial=np.inf), likely)


def _least_bearing(bearing: NDArray[np.float32]) -> float:
    """Among many sentences some pass by chance, so the bar rises until those are few beside the rest."""
    passing = -np.sort(-bearing[bearing > 0])
    by_chance = max(len(bearing), _FEWEST_SENTENCES) * _CHANCE_OF_PASSING * np.exp(-_CHANCE_DECAY * passing)
    sound = passing[by_chance <= _MOST_BY_CHANCE * np.arange(1, len(passing) + 1)]
    return float(sound[-1]) if len(sound) else np.inf


def _products(packed: Packed, asked: Asked) -> NDArray[np.float32]:
    """(2, sentences): of the subjects, and of the stances."""
    question = np.zeros((2, VECTOR_SIZE), np.float32)
    question[0, SUBJECT], question[1, STANCE] = asked.subject, asked.stance
    steps = abs(question).max(axis=1, keepdims=True) / _LEVELS
    whole = (question / steps).round()
    products = [np.zeros((2, 0), np.float32), *(whole @ some.astype(np.float32).T for some in packed.pieces())]
    return np.asarray(np.concatenate(products, axis=1) * steps)
