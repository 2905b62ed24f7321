"""What a model is told of a domain's aspects."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

import numpy as np

from sentirank.domain.domain import Domain
from sentirank.reading.examples import probabilities
from sentirank.reading.model import MENTION, Prediction, Predictor

PART_BREAK = re.compile(r"[:,] ")
MOST_SYNONYMS = 8  # in a description, as in training
MOST_PARTS = 6  # of one aspect; each costs a little time on every sentence
RIVALRY = 1.0  # in logits: what a mention loses where another aspect surely explains the sentence


class Described(Protocol):
    @property
    def description(self) -> str: ...
    @property
    def synonyms(self) -> Sequence[str]: ...


def full_description(name: str, aspect: Described) -> str:
    """The text that the model reads to learn what an aspect means."""
    described = f"{name.replace('_', ' ')}: {aspect.description}"
    synonyms = [word for word in aspect.synonyms if word not in described]
    return ", ".join([described, *synonyms[:MOST_SYNONYMS]])


def full_descriptions(domain: Domain) -> list[str]:
    return [full_description(name, aspect) for name, aspect in domain.aspects.items()]


def by_parts(predictor_for: Callable[[Sequence[str]], Predictor], aspects: Mapping[str, Described]) -> Predictor:
    """An aspect is mentioned if any part of its description is.

    Told all of an aspect that it never saw, a model hears what the parts have in common, and misses the odd one.
    """
    described = [_part_descriptions(name, aspect) for name, aspect in aspects.items()]
    predict = predictor_for([text for own in described for text in own])
    starts = np.cumsum([len(own) for own in described[:-1]], dtype=int)

    def combined(sentences: Sequence[str]) -> Prediction:
        prediction = predict(sentences)
        rows, by_aspect = np.arange(len(sentences)), np.split(prediction.logits, starts, axis=1)
        logits = np.stack([own[rows, own[..., MENTION].argmax(axis=1)] for own in by_aspect], axis=1)
        others = probabilities(logits)[:, None, :, MENTION] * ~np.eye(len(described), dtype=bool)
        logits[..., MENTION] -= RIVALRY * others.max(axis=-1)
        return prediction._replace(logits=logits)

    return combined


def _part_descriptions(name: str, aspect: Described) -> list[str]:
    label, *parts = PART_BREAK.split(full_description(name, aspect))
    groups = (parts[start::MOST_PARTS] for start in range(min(len(parts), MOST_PARTS)))
    return [f"{label}: {', '.join(group)}" for group in groups]
