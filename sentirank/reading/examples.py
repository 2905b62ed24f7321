"""Learn from a few labelled sentences in a moment, with no torch.

The model stays as it is. A linear correction to its logits is fitted on what a sentence means, on
its words, and on the other aspects heard in it, under a prior that keeps the correction small.
"""

from collections.abc import Callable, Sequence
from zlib import crc32

import numpy as np

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import singular
from sentirank.reading.model import Array, Prediction
from sentirank.reading.wordclasses import is_function_word, words_of
from sentirank.records.polarity import POLARITIES

# Prior variances, in logits, of what each kind of evidence may add.
OFFSET, MEANING, WORD_VECTORS, WORDS, OTHER_ASPECTS = 0.3, 2.0, 6.0, 8.0, 1.4
POLARITY_CAUTION = 0.15  # polarity carries over between domains far better than detection does
TEMPERING = 0.7  # in a domain that it never saw, the model is surer than it should be
LEAN = 0.8  # toward a mention: F1 is best below even odds
WORD_BUCKETS = 2048
STEPS = 250


def sharpened(hear: Callable[[Sequence[str]], Prediction], domain: Domain) -> Callable[[Sequence[str]], Array]:
    rows, aspects = domain.examples, list(domain.aspects)
    texts = [row.text for row in rows]
    seen = hear(texts)
    # A few examples say little of where the middle is.
    centres = [vectors.sum(axis=0) / (len(rows) + 1) for vectors in (seen.meanings, seen.words)]

    def evidence(sentences: Sequence[str], heard: Prediction) -> Array:
        parts = [
            (OFFSET, np.ones((len(sentences), 1), np.float32)),
            (MEANING, _unit(heard.meanings - centres[0])),
            (WORD_VECTORS, _unit(heard.words - centres[1])),
            (WORDS, _unit(_word_bags(sentences))),
            (OTHER_ASPECTS, _sigmoid(heard.logits[..., 0])),
        ]
        return np.concatenate([variance**0.5 * values for variance, values in parts], axis=1)

    x = evidence(texts, seen)
    labels = np.array([[row.labels.get(aspect, "") for aspect in aspects] for row in rows])
    judged = np.array([[aspect not in row.unjudged for aspect in aspects] for row in rows])
    truth = np.stack([labels != "", *(labels == polarity for polarity in POLARITIES)], axis=-1)
    counted = np.stack([judged, *[POLARITY_CAUTION * (labels != "")] * len(POLARITIES)], axis=-1)
    tempering = np.array([TEMPERING, 1, 1, 1, 1], np.float32)
    weights = _fit(x, seen.logits * tempering, truth.astype(np.float32), counted.astype(np.float32))

    def corrected(sentences: Sequence[str]) -> Array:
        heard = hear(sentences)
        logits: Array = heard.logits * tempering + np.tensordot(evidence(sentences, heard), weights, 1)
        logits[..., 0] += LEAN
        return logits

    return corrected


def probabilities(logits: Array) -> Array:
    """The chance of a mention, then of each polarity."""
    odds = np.exp(logits[..., 1:] - logits[..., 1:].max(axis=-1, keepdims=True))
    return np.concatenate([_sigmoid(logits[..., :1]), odds / odds.sum(-1, keepdims=True)], axis=-1)


def _fit(x: Array, logits: Array, truth: Array, counted: Array) -> Array:
    """Ridge logistic regression on top of `logits`, by Nesterov's accelerated descent."""
    curvature = 1 + 0.5 * float(np.linalg.norm(x, 2)) ** 2
    momentum = (curvature**0.5 - 1) / (curvature**0.5 + 1)
    weights: Array = np.zeros((x.shape[1], *logits.shape[1:]), np.float32)
    ahead: Array = weights
    for _ in range(STEPS):
        errors = counted * (probabilities(logits + np.tensordot(x, ahead, 1)) - truth)
        stepped: Array = ahead - (np.tensordot(x.T, errors, 1) + ahead) / curvature
        weights, ahead = stepped, stepped + momentum * (stepped - weights)
    return weights


def _word_bags(sentences: Sequence[str]) -> Array:
    bags = np.zeros((len(sentences), WORD_BUCKETS), np.float32)
    for bag, sentence in zip(bags, sentences, strict=True):
        for word in filter(str.isalpha, words_of(sentence)):
            bag[crc32(singular(word).encode()) % WORD_BUCKETS] = 0.4 if is_function_word(word) else 1
    return bags


def _unit(vectors: Array) -> Array:
    unit: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return unit


def _sigmoid(logits: Array) -> Array:
    chances: Array = np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)
    return chances
