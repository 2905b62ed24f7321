"""Learn from a few labelled sentences in a moment, with no torch.

The model stays as it is. A linear correction to its logits is fitted on what a sentence means, on
its words, and on the other aspects found in it, under a prior that keeps the correction small.
"""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import singular
from sentirank.reading.model import MENTION, OUTPUTS, POLARITY, Array, Prediction, Predictor
from sentirank.reading.wordclasses import is_function_word, words_of
from sentirank.records.polarity import POLARITIES

# Prior variances, in logits, of what each kind of feature may add.
OFFSET = 0.3
MEANING = 2.0
CUES = 6.0
WORDS = 8.0
OTHER_ASPECTS = 1.4

POLARITY_CAUTION = 0.15  # polarity carries over between domains far better than detection does
TEMPERING = 0.7  # in a domain that it never saw, the model is surer than it should be
FUNCTION_WORD_WEIGHT = 0.4  # in a bag of words, where any other word is 1
WORD_BUCKETS = 2048
STEPS = 250


def sharpened(predict: Predictor, domain: Domain) -> Predictor:
    """`predict`, with its logits corrected by the domain's examples."""
    texts = [example.text for example in domain.examples]
    taught = predict(texts)
    # A few examples say little of where the middle is, so it is shrunk toward zero.
    middle_meaning = taught.meanings.sum(axis=0) / (len(texts) + 1)
    middle_cues = taught.cues.sum(axis=0) / (len(texts) + 1)

    def features(sentences: Sequence[str], prediction: Prediction) -> Array:
        parts = [
            (OFFSET, np.ones((len(sentences), 1), np.float32)),
            (MEANING, _unit(prediction.meanings - middle_meaning)),
            (CUES, _unit(prediction.cues - middle_cues)),
            (WORDS, _unit(_word_bags(sentences))),
            (OTHER_ASPECTS, _sigmoid(prediction.logits[..., MENTION])),
        ]
        return np.concatenate([variance**0.5 * values for variance, values in parts], axis=1)

    tempering = np.ones(OUTPUTS, np.float32)
    tempering[MENTION] = TEMPERING
    weights = _fit(features(texts, taught), taught.logits * tempering, *_targets(domain))

    def corrected(sentences: Sequence[str]) -> Prediction:
        prediction = predict(sentences)
        correction = np.tensordot(features(sentences, prediction), weights, 1)
        return prediction._replace(logits=prediction.logits * tempering + correction)

    return corrected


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


def _unit(vectors: Array) -> Array:
    unit: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return unit


def _sigmoid(logits: Array) -> Array:
    chances: Array = np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)
    return chances
