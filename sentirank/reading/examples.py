"""Learn from a few labelled sentences in a moment, with no torch.

The model stays as it is. A linear correction to its logits is fitted on what a sentence means, on
its words, and on the other aspects found in it, under a prior that keeps the correction small.
"""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import singular
from sentirank.reading.model import MENTION, OUTPUTS, POLARITY, Array, Prediction, Predictor
from sentirank.reading.wordclasses import is_function_word, words_of
from sentirank.records.polarity import POLARITIES

# Prior variances, in logits, of what each kind of feature may add.
OFFSET = 0.3
MEANING = 3.0
CUES = 2.0
WORDS = 5.0
OTHER_ASPECTS = 1.0

POLARITY_CAUTION = 0.15  # polarity carries over between domains far better than detection does
TEMPERING = 0.7  # in a domain that it never saw, the model is surer than it should be
FUNCTION_WORD_WEIGHT = 0.4  # in a bag of words, where any other word is 1
WORD_BUCKETS = 2048
STEPS = 250

FEWEST_MEASURED, SURE_TO_PAY = 10, 200  # examples
_MOST_MEASURED = 500
_FOLDS = 5
_MARGIN_OF_ONE = 40  # on laptops, the gain that 50 examples show is mostly within 6 points of the true one


class Gain(NamedTuple):
    """Percentages, from the descriptions alone and with examples other than the one that is being read."""

    count: int  # type: ignore[assignment]
    f1_before: float
    f1_after: float
    polarity_before: float
    polarity_after: float

    @property
    def margin(self) -> float:
        """The points by which so few examples may mislead."""
        return float(_MARGIN_OF_ONE / self.count**0.5)

    @property
    def pays(self) -> bool:
        """Examples nearly always help, so it takes a clear loss to set them aside."""
        gained = self.f1_after - self.f1_before + self.polarity_after - self.polarity_before
        return self.count > SURE_TO_PAY or gained >= -self.margin


class Lesson:
    """What a domain's examples teach a model."""

    def __init__(self, predict: Predictor, domain: Domain) -> None:
        self._predict = predict
        texts = [example.text for example in domain.examples]
        read = predict(texts)
        # A few examples say little of where the middle is, so it is shrunk toward zero.
        self._middle_meaning = read.meanings.sum(axis=0) / (len(texts) + 1)
        self._middle_cues = read.cues.sum(axis=0) / (len(texts) + 1)
        self._x, self._logits = self._features(texts, read), read.logits
        self._truth, self._counted = _targets(domain)

    def corrected(self) -> Predictor:
        weights = _fit(self._x, _tempered(self._logits), self._truth, self._counted)

        def predict(sentences: Sequence[str]) -> Prediction:
            prediction = self._predict(sentences)
            correction = np.tensordot(self._features(sentences, prediction), weights, 1)
            return prediction._replace(logits=_tempered(prediction.logits) + correction)

        return predict

    def gain(self, lean_before: float, lean_after: float) -> Gain | None:
        """By cross-validation. None if the examples are too few for that."""
        if len(self._x) < FEWEST_MEASURED:
            return None
        some = slice(None, None, 1 + len(self._x) // _MOST_MEASURED)
        before, truth, counted = self._logits[some], self._truth[some], self._counted[some]
        x = np.linalg.qr(self._x[some].T).R.T  # the same products of rows, in far fewer columns
        after = _tempered(before)
        for fold in range(_FOLDS):
            out = np.arange(len(x)) % _FOLDS == fold
            weights = _fit(x[~out], _tempered(before[~out]), truth[~out], counted[~out])
            after[out] += np.tensordot(x[out], weights, 1)
        judged, mentioned = counted[..., MENTION] > 0, truth[..., MENTION] > 0

        def f1(logits: Array, lean: float) -> float:
            found = judged & (logits[..., MENTION] + lean >= 0)
            return float(200 * (found & mentioned).sum() / max(found.sum() + mentioned.sum(), 1))

        def polarity(logits: Array) -> float:
            right = logits[..., POLARITY].argmax(axis=-1) == truth[..., POLARITY].argmax(axis=-1)
            return float(100 * (right & mentioned).sum() / max(mentioned.sum(), 1))

        return Gain(len(self._x), f1(before, lean_before), f1(after, lean_after), polarity(before), polarity(after))

    def _features(self, sentences: Sequence[str], prediction: Prediction) -> Array:
        parts = [
            (OFFSET, np.ones((len(sentences), 1), np.float32)),
            (MEANING, unit_vectors(prediction.meanings - self._middle_meaning)),
            (CUES, unit_vectors(prediction.cues - self._middle_cues)),
            (WORDS, unit_vectors(_word_bags(sentences))),
            (OTHER_ASPECTS, _sigmoid(prediction.logits[..., MENTION])),
        ]
        return np.concatenate([variance**0.5 * values for variance, values in parts], axis=1)


def _tempered(logits: Array) -> Array:
    tempered = logits.copy()
    tempered[..., MENTION] *= TEMPERING
    return tempered


def probabilities(logits: Array) -> Array:
    """The chance of a mention, then of each polarity."""
    odds = np.exp(logits[..., POLARITY] - logits[..., POLARITY].max(axis=-1, keepdims=True))
    return np.concatenate([_sigmoid(logits[..., MENTION, None]), odds / odds.sum(-1, keepdims=True)], axis=-1)


def _targets(domain: Domain) -> tuple[Array, Array]:
    """What each output should be for each example and aspect, and how much an error there counts."""
    labels = np.array([[example.labels.get(aspect, "") for aspect in domain.aspects] for example in domain.examples])
    mentioned = labels != ""
    truth = np.empty((*labels.shape, OUTPUTS), np.float32)
    truth[..., MENTION] = mentioned
    truth[..., POLARITY] = labels[..., None] == np.array(POLARITIES)
    counted = np.empty_like(truth)
    counted[..., MENTION] = [[aspect not in each.unjudged for aspect in domain.aspects] for each in domain.examples]
    counted[..., POLARITY] = POLARITY_CAUTION * mentioned[..., None]
    return truth, counted


def _fit(x: Array, logits: Array, truth: Array, counted: Array) -> Array:
    """Ridge logistic regression on top of `logits`, by Nesterov's accelerated descent."""
    curvature = 1 + 0.5 * float(np.linalg.norm(x, 2)) ** 2  # the ridge's, and Böhning's bound on the softmax's
    momentum = (curvature**0.5 - 1) / (curvature**0.5 + 1)
    weights: Array = np.zeros((x.shape[1], *logits.shape[1:]), np.float32)
    ahead: Array = weights
    for _ in range(STEPS):
        errors = counted * (probabilities(logits + np.tensordot(x, ahead, 1)) - truth)
        stepped: Array = ahead - (np.tensordot(x.T, errors, 1) + ahead) / curvature
        ahead = stepped + momentum * (stepped - weights)
        weights = stepped
    return weights


def _word_bags(sentences: Sequence[str]) -> Array:
    bags = np.zeros((len(sentences), WORD_BUCKETS), np.float32)
    for bag, sentence in zip(bags, sentences, strict=True):
        for word in filter(str.isalpha, words_of(sentence)):
            bag[crc32(singular(word).encode()) % WORD_BUCKETS] = FUNCTION_WORD_WEIGHT if is_function_word(word) else 1
    return bags


def unit_vectors(vectors: Array) -> Array:
    unit: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return unit


def _sigmoid(logits: Array) -> Array:
    chances: Array = np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)
    return chances
