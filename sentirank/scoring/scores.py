"""The social table: from tallies of votes to a score from 0 to 100, with its interval.

Thin evidence is shrunk toward what the item's other aspects predict, and those toward the
catalogue. How hard is fitted to the catalogue, by the method of moments.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

LEAST_STRENGTH = 5.0  # a prior is always worth this many mentions
GREATEST_STRENGTH = 100.0
GREATEST_IMPLIED_SHARE = 0.8
Z = 1.96  # intervals hold 95%


class Counts(NamedTuple):
    """Sums of votes, each of shape (items, aspects)."""

    mentions: Floats
    positive: Floats
    negative: Floats
    weight: Floats
    total: Floats
    squares: Floats

    @property
    def mean(self) -> Floats:
        return self.total / np.maximum(self.weight, 1e-12)


@dataclass(frozen=True)
class Scores:
    """Where `counts.mentions` is 0, `score` is the prior: to rank by, never to show."""

    counts: Counts
    score: Floats
    low: Floats
    high: Floats


def shrunk_scores(counts: Counts, implied: Sequence[bool]) -> Scores:
    """`implied` marks the aspects on which a silent reviewer agrees with their view of the rest."""
    n, mean = counts.mentions, counts.mean
    noise = _noise(counts)
    usual = _usual(n, mean)
    gap = (mean - usual) * (n > 0)
    others, doubt = _other_aspects(n, gap, noise)
    # Each aspect follows the others by its own slope: location hardly does, service closely.
    trust = n / (n + 20)
    slope = ((trust * gap * others).sum(0) + 0.05) / ((trust * others**2).sum(0) + 0.05)
    slope = np.clip(slope, 0.0, 2.0)
    prior = np.clip(usual + slope * others, -0.95, 0.95)
    strength = _strength(n, mean - prior, noise)
    # The silent majority's say fades as more reviewers speak, so "overpriced" from all still shows.
    spoken = n / np.maximum(n.max(1, keepdims=True), 1)
    say = np.asarray(implied) * np.minimum(1 - spoken**4, GREATEST_IMPLIED_SHARE)
    silent = (n + strength) * say / (1 - say)
    prior = (strength * prior + silent * np.clip(usual + others, -0.95, 0.95)) / (strength + silent)
    slope = (strength * slope + silent) / (strength + silent)
    return _scores(counts, prior, strength + silent, slope**2 * doubt)


def topic_scores(counts: Counts) -> Scores:
    """Shrunk toward indifference, as an item of which nobody says "biryani" may well have none."""
    return _scores(counts, 0.0, LEAST_STRENGTH, 0.0)


def paper_scores(counts: Counts) -> Scores:
    """The paper's polarity index, which gives one kind word 100."""
    index = (counts.positive - counts.negative) / np.maximum(np.maximum(counts.positive, counts.negative), 1)
    score = 50 * (1 + index)
    return Scores(counts, score, score, score)


def shrunk_ratings(stars: Floats, count: Floats) -> Floats:
    """Mean stars, shrunk toward the catalogue's by their count. NaN where there are none."""
    rated = count > 0
    if not rated.any():
        return np.full(len(stars), np.nan)
    n, mean = count[:, None], np.where(rated, stars - 3, 0)[:, None] / 2
    usual = _usual(n, mean)
    strength = _strength(n, mean - usual, np.array([0.35]))
    shrunk = (n * mean + strength * usual) / (n + strength)
    return np.where(rated, 3 + 2 * shrunk[:, 0], np.nan)


def _noise(counts: Counts) -> Floats:
    """The variance of one vote around its item's mean, per aspect."""
    within = counts.squares / np.maximum(counts.weight, 1e-12) - counts.mean**2
    freedom = np.maximum(counts.mentions - 1, 0).sum(0)
    noise: Floats = ((within * counts.mentions).sum(0) + 0.6 * 20) / (freedom + 20)
    return noise


def _usual(n: Floats, mean: Floats) -> Floats:
    """Each aspect's tone over the catalogue, where no one much-reviewed item dominates."""
    say = 20 * n / (n + 20)
    usual: Floats = (say * mean).sum(0) / (say.sum(0) + LEAST_STRENGTH)
    return usual


def _spread(n: Floats, gap: Floats, noise: Floats) -> Floats:
    """How much items truly differ: the variance of their gaps, less what chance explains."""
    trust = (n / (n + 20)) ** 2
    excess = (trust * (gap**2 - noise / np.maximum(n, 1e-9))).sum(0)
    # A small catalogue cannot show that its items are alike, so it starts from "they differ".
    spread: Floats = (excess + 0.5 * noise / LEAST_STRENGTH) / (trust.sum(0) + 0.5)
    return np.maximum(spread, noise / GREATEST_STRENGTH)


def _strength(n: Floats, gap: Floats, noise: Floats) -> Floats:
    """The prior's worth in mentions. It gives way to an item whose gap is plainly no accident."""
    spread = _spread(n, gap, noise)
    proven = gap**2 - 4 * noise / np.maximum(n, 1e-9)
    strength: Floats = np.maximum(noise / (spread + np.maximum(proven - spread, 0) / 5), LEAST_STRENGTH)
    return strength


def _other_aspects(n: Floats, gap: Floats, noise: Floats) -> tuple[Floats, Floats]:
    """Per item and aspect: the shrunk mean gap of the item's other aspects, and its variance."""
    # An aspect's say levels off, so that a much-discussed one cannot speak for all.
    say = 50 * n / (n + 50)
    others = say.sum(1, keepdims=True) - say
    mean = ((say * gap).sum(1, keepdims=True) - say * gap) / np.maximum(others, 1e-9)
    # One review that praises four aspects is one witness, not four.
    witnesses = np.stack([np.delete(n, a, axis=1).max(1, initial=0) for a in range(n.shape[1])], 1)
    others = np.minimum(others, np.maximum(1.5 * witnesses - 0.5, witnesses))
    shared_noise = np.full(n.shape[1], noise.mean())
    strength = np.maximum(shared_noise / _spread(others, mean, shared_noise), LEAST_STRENGTH)
    return mean * others / (others + strength), shared_noise / (others + strength)


def _scores(counts: Counts, prior: Floats | float, strength: Floats | float, doubt: Floats | float) -> Scores:
    n = counts.mentions
    share = ((n * counts.mean + strength * prior) / (n + strength) + 1) / 2
    binomial = share * (1 - share)
    variance = binomial / (n + strength) + (strength / (n + strength)) ** 2 * doubt / 4
    # Wilson's interval, for the number of votes that would give this variance.
    pull = Z**2 * variance / np.maximum(binomial, 1e-9)
    centre = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(Z**2 * variance + pull**2 / 4) / (1 + pull)
    return Scores(counts, *(np.round(100 * x, 1) for x in (share, centre - reach, centre + reach)))
