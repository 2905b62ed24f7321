"""What a domain's aspects hear in some reviews, and what they miss."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice, permutations
from statistics import StatisticsError, correlation
from typing import NamedTuple

import numpy as np

from sentirank.authoring.aspects import widest_first
from sentirank.authoring.candidates import Candidates
from sentirank.authoring.sampling import MOST_SENTENCES, Sample
from sentirank.domain.domain import Domain
from sentirank.domain.spelling import stems
from sentirank.reading.analyser import Choice, load_analyser
from sentirank.reading.model import MENTION, POLARITY, Array
from sentirank.reading.opinions import THRESHOLD
from sentirank.records.polarity import POLARITIES

_EXAMPLES = 3  # per aspect
_FAINTEST_EXAMPLE = 0.8  # of the way down an aspect's mentions; the last are all but coin tosses
_OVERLAP, _LEAST_OVERLAPPING = 0.7, 5  # the share of one aspect's mentions that another has too, and how many
_MOST_SUGGESTED = 3
_LEAST_RATED = 20  # reviews, for a correlation
_POSITIVE, _NEGATIVE = POLARITIES.index("positive"), POLARITIES.index("negative")


class Example(NamedTuple):
    polarity: str
    sentence: str


class Mentions(NamedTuple):
    total: int
    share: float  # of the reviews
    examples: list[Example]  # from clearest to faintest


class Overlap(NamedTuple):
    aspect: str
    other: str
    share: float


class Suggestion(NamedTuple):
    name: str
    description: str
    total: int
    example: str


class Agreement(NamedTuple):
    rated: str
    aspect: str | None  # None for the whole, and where no aspect has that name
    pearson: float | None
    reviews: int


class Survey:
    def __init__(self, domain: Domain, sample: Sample) -> None:
        self.domain, self.sample = domain, sample
        self._chances = load_analyser(domain, Choice())(sample.sentences)
        self._heard = self._chances[..., MENTION] >= THRESHOLD

    @cached_property
    def mentions(self) -> dict[str, Mentions]:
        return {aspect: self._mentions(column) for column, aspect in enumerate(self.domain.aspects)}

    @property
    def uncovered(self) -> float:
        """The share of the sentences with an opinion that no aspect hears."""
        opinionated = self._candidates.opinionated | self._covered
        return float((opinionated & ~self._covered).sum() / max(opinionated.sum(), 1))

    def suggestions(self) -> Iterator[Suggestion]:
        """Common aspects that would hear some of those."""
        candidates = self._candidates
        for column in islice(widest_first(candidates, self._covered.astype(np.float32)), _MOST_SUGGESTED):
            name, missed = list(candidates.described)[column], candidates.chances[:, column] * ~self._covered
            example = candidates.sentences[int(missed.argmax())]
            yield Suggestion(name, candidates.described[name], int((missed >= THRESHOLD).sum()), example)

    def overlaps(self) -> Iterator[Overlap]:
        totals, both = self._heard.sum(axis=0), self._heard.T.astype(int) @ self._heard
        for (column, aspect), (wider, other) in permutations(enumerate(self.domain.aspects), 2):
            is_narrower = (totals[column], column) < (totals[wider], wider)
            if is_narrower and both[column, wider] >= max(_OVERLAP * totals[column], _LEAST_OVERLAPPING):
                yield Overlap(aspect, other, float(both[column, wider] / totals[column]))

    def agreements(self) -> Iterator[Agreement]:
        """How each kind of stars goes with the balance of praise and blame, in the reviews that have both."""
        aspects, likeliest = list(self.domain.aspects), self._chances[..., POLARITY].argmax(axis=-1)
        tones = self._heard * ((likeliest == _POSITIVE).astype(int) - (likeliest == _NEGATIVE))
        for rated in dict.fromkeys(name for stars in self.sample.stars for name in stars):
            aspect = self.aspect_named(rated)
            columns = [aspects.index(aspect)] if aspect else list(range(len(aspects))) * (not rated)
            pairs = [
                (stars[rated], float(tones[rows][:, columns].sum() / heard))
                for rows, stars in zip(self.sample.reviews, self.sample.stars, strict=True)
                if rated in stars and (heard := self._heard[rows][:, columns].sum())
            ]
            yield Agreement(rated, aspect, _pearson(pairs), len(pairs))

    def aspect_named(self, rated: str) -> str | None:
        wanted = "".join(stems(rated))
        names = {
            word: name for name, aspect in self.domain.aspects.items() for word in (*aspect.synonyms, aspect.label)
        }
        names |= {name: name for name in self.domain.aspects}
        return next((name for word, name in reversed(names.items()) if word and "".join(stems(word)) == wanted), None)

    def _mentions(self, column: int) -> Mentions:
        chances, heard = self._chances[:, column], self._heard[:, column]
        rows = [int(row) for row in np.argsort(-chances[:, MENTION], kind="stable") if heard[row]]
        if not rows:
            return Mentions(0, 0, [])
        places = (round(n * _FAINTEST_EXAMPLE * (len(rows) - 1) / (_EXAMPLES - 1)) for n in range(_EXAMPLES))
        picked = dict.fromkeys(rows[place] for place in places)
        examples = [Example(likeliest_polarity(chances[row]), self.sample.sentences[row]) for row in picked]
        return Mentions(len(rows), float(np.mean([heard[own].any() for own in self.sample.reviews])), examples)

    @cached_property
    def _candidates(self) -> Candidates:
        return Candidates(self.sample.sentences[:MOST_SENTENCES], self.domain.noun)

    @cached_property
    def _covered(self) -> np.typing.NDArray[np.bool_]:
        return np.asarray(self._heard[:MOST_SENTENCES].any(axis=1))


def likeliest_polarity(outputs: Array) -> str:
    return POLARITIES[int(outputs[POLARITY].argmax())]


def _pearson(pairs: list[tuple[float, float]]) -> float | None:
    try:
        return correlation(*zip(*pairs, strict=True)) if len(pairs) >= _LEAST_RATED else None
    except StatisticsError:  # all gave the same stars, or all were read alike
        return None
