"""From tallies of votes to a score from 0 to 100, with its interval.

Thin evidence is shrunk toward what the item's other aspects predict, and those toward the
catalogue. How hard is fitted to the catalogue, by the method of moments.

A tone runs from -1 (all blame) to 1 (all praise), `n` is a count of mentions, and a gap is a tone less
the catalogue's usual one. benchmarks/agreement.py measures the whole, with the constants below.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

LEAST_STRENGTH = 5.0  # a prior is always worth this many mentions
GREATEST_STRENGTH = 100.0  # however alike the items seem
Z = 1.96  # intervals hold 95%

# An item's weight in what is fitted to the catalogue levels off, and is half its most at this many mentions.
HALF_TRUSTED_MENTIONS = 20
# Likewise an aspect's weight in the view of the item as a whole.
HALF_WEIGHT_MENTIONS = 50

SLOPE_PRIOR = 0.05  # added above and below the slope's fraction, so that with no data it is 1
STEEPEST_SLOPE = 2.0
STRONGEST_PRIOR_TONE = 0.95  # short of 1, where an interval would have no width

GREATEST_IMPLIED_SHARE = 0.8  # of a score, that silent reviewers may decide
SILENCE_FADING = 4  # a high power, so that the silent keep their share until most reviewers have spoken

VOTE_VARIANCE = 0.6  # assumed of a vote until the catalogue shows its own; about that of four praises to one blame
VOTE_VARIANCE_WORTH = 20  # in mentions
SPREAD_PRIOR_WORTH = 0.5  # in fully trusted items

PROOF_STANDARD_ERRORS = 2  # a gap beyond this many is no accident
PROOF_DAMPING = 5  # one part in this many of a proven gap's excess widens the prior for its item
WITNESSES_PER_MENTION = 1.5  # most reviewers behind the other aspects, for each further mention of the commonest

MIDDLE_STARS = 3  # of 1 to 5, which are the tones -1 to 1
STARS_PER_TONE = 2
RATING_VARIANCE = 0.35  # of one rating as a tone: a standard deviation of 1.2 stars

# Floors for divisors, where there are no votes.
_NO_WEIGHT = 1e-12
_TINY = 1e-9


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
        return self.total / np.maximum(self.weight, _NO_WEIGHT)


@dataclass(frozen=True)
class Scores:
    """Where `counts.mentions` is 0, `score` is the prior: to rank by, never to show."""

    counts: Counts
    score: Floats
    low: Floats
    high: Floats


def shrunk_scores(counts: Counts, implied: Sequence[bool]) -> Scores:
    """`implied` marks the aspects on which a silent reviewer agrees with their view of the rest."""
    n = counts.mentions
    mean = counts.mean
    noise = _noise(counts)
    usual = _usual(n, mean)
    gap = np.where(n > 0, mean - usual, 0.0)
    others, doubt = _other_aspects(n, gap, noise)
    slope = _slope(n, gap, others)
    prior = _short_of_certain(usual + slope * others)
    strength = _strength(n, mean - prior, noise)
    silent = _silent_mentions(n, strength, implied)
    prior = (strength * prior + silent * _short_of_certain(usual + others)) / (strength + silent)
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
    n = count[:, None]
    mean = np.where(rated, stars - MIDDLE_STARS, 0)[:, None] / STARS_PER_TONE
    usual = _usual(n, mean)
    strength = _strength(n, mean - usual, np.array([RATING_VARIANCE]))
    shrunk = (n * mean + strength * usual) / (n + strength)
    return np.where(rated, MIDDLE_STARS + STARS_PER_TONE * shrunk.ravel(), np.nan)


def _trust(n: Floats) -> Floats:
    return n / (n + HALF_TRUSTED_MENTIONS)


def _levelled(n: Floats, most: float) -> Floats:
    """About `n` while that is small, and never over `most`."""
    return most * n / (n + most)


def _short_of_certain(tone: Floats) -> Floats:
    return np.clip(tone, -STRONGEST_PRIOR_TONE, STRONGEST_PRIOR_TONE)


def _slope(n: Floats, gap: Floats, others: Floats) -> Floats:
    """How closely each aspect follows the item's others: location hardly does, service closely."""
    trust = _trust(n)
    slope: Floats = ((trust * gap * others).sum(0) + SLOPE_PRIOR) / ((trust * others**2).sum(0) + SLOPE_PRIOR)
    return np.clip(slope, 0.0, STEEPEST_SLOPE)


def _silent_mentions(n: Floats, strength: Floats, implied: Sequence[bool]) -> Floats:
    """What the silent majority is worth. It fades as more reviewers speak, so "overpriced" from all still shows."""
    spoken = n / np.maximum(n.max(1, keepdims=True), 1)
    share = np.where(implied, np.minimum(1 - spoken**SILENCE_FADING, GREATEST_IMPLIED_SHARE), 0.0)
    silent: Floats = (n + strength) * share / (1 - share)
    return silent


def _noise(counts: Counts) -> Floats:
    """The variance of one vote around its item's mean, per aspect."""
    within = counts.squares / np.maximum(counts.weight, _NO_WEIGHT) - counts.mean**2
    freedom = np.maximum(counts.mentions - 1, 0).sum(0)
    assumed = VOTE_VARIANCE * VOTE_VARIANCE_WORTH
    noise: Floats = ((within * counts.mentions).sum(0) + assumed) / (freedom + VOTE_VARIANCE_WORTH)
    return noise


def _usual(n: Floats, mean: Floats) -> Floats:
    """Each aspect's tone over the catalogue, where no one much-reviewed item dominates."""
    weight = _levelled(n, HALF_TRUSTED_MENTIONS)
    usual: Floats = (weight * mean).sum(0) / (weight.sum(0) + LEAST_STRENGTH)
    return usual


def _spread(n: Floats, gap: Floats, noise: Floats) -> Floats:
    """How much items truly differ: the variance of their gaps, less what chance explains."""
    trust = _trust(n) ** 2
    excess = (trust * (gap**2 - noise / np.maximum(n, _TINY))).sum(0)
    # A small catalogue cannot show that its items are alike, so it starts from "they differ".
    spread: Floats = (excess + SPREAD_PRIOR_WORTH * noise / LEAST_STRENGTH) / (trust.sum(0) + SPREAD_PRIOR_WORTH)
    return np.maximum(spread, noise / GREATEST_STRENGTH)


def _strength(n: Floats, gap: Floats, noise: Floats) -> Floats:
    """The prior's worth in mentions. It gives way to an item whose gap is plainly no accident."""
    spread = _spread(n, gap, noise)
    proven = gap**2 - PROOF_STANDARD_ERRORS**2 * noise / np.maximum(n, _TINY)
    strength: Floats = np.maximum(noise / (spread + np.maximum(proven - spread, 0) / PROOF_DAMPING), LEAST_STRENGTH)
    return strength


def _other_aspects(n: Floats, gap: Floats, noise: Floats) -> tuple[Floats, Floats]:
    """Per item and aspect: the shrunk mean gap of the item's other aspects, and its variance."""
    # An aspect's weight levels off, so that a much-discussed one cannot speak for all.
    weight = _levelled(n, HALF_WEIGHT_MENTIONS)
    others = weight.sum(1, keepdims=True) - weight
    mean = ((weight * gap).sum(1, keepdims=True) - weight * gap) / np.maximum(others, _TINY)
    # One review that praises four aspects is one witness, not four.
    witnesses = np.stack([np.delete(n, a, axis=1).max(1, initial=0) for a in range(n.shape[1])], 1)
    most_witnesses = WITNESSES_PER_MENTION * witnesses - (WITNESSES_PER_MENTION - 1)
    others = np.minimum(others, np.maximum(most_witnesses, witnesses))
    shared_noise = np.full(n.shape[1], noise.mean())
    strength = np.maximum(shared_noise / _spread(others, mean, shared_noise), LEAST_STRENGTH)
    return mean * others / (others + strength), shared_noise / (others + strength)


def _scores(counts: Counts, prior: Floats | float, strength: Floats | float, doubt: Floats | float) -> Scores:
    n = counts.mentions
    share = ((n * counts.mean + strength * prior) / (n + strength) + 1) / 2
    binomial = share * (1 - share)
    doubt_as_share = doubt / 2**2  # a share spans half of what a tone does
    variance = binomial / (n + strength) + (strength / (n + strength)) ** 2 * doubt_as_share
    # Wilson's interval, for the number of votes that would give this variance.
    pull = Z**2 * variance / np.maximum(binomial, _TINY)
    centre = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(Z**2 * variance + pull**2 / 4) / (1 + pull)
    return Scores(counts, *(np.round(100 * x, 1) for x in (share, centre - reach, centre + reach)))
