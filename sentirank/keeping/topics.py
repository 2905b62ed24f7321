"""A topic: any phrase, scored by the reviews that affirm it and those that deny it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from sentirank.keeping.found import Found, Ints
from sentirank.scoring.scores import Counts, Floats, Scores, topic_scores
from sentirank.store.tallies import vote_weight


@dataclass(frozen=True)
class Topic:
    scores: Scores
    found: Found
    """The sentences that count."""

    @property
    def mentions(self) -> int:
        return int(np.ceil(self.scores.counts.mentions.sum()))


def gather_topic(found: Found, positions: Mapping[int, int], fading: Callable[[Floats], Floats]) -> Topic:
    """`positions` has each item's by its row."""
    counted = np.isin(found.item_row, list(positions)) & (fading(found.month.astype(float)) > 0)
    found = Found._make(column[counted] for column in found)
    _, firsts, owners = np.unique(found.review, return_index=True, return_inverse=True)
    affirming, denying = (np.bincount(owners, found.side == side, len(firsts)) for side in (1, -1))
    tone = (affirming - denying) / np.maximum(affirming + denying, 1)
    weight = _each(vote_weight, found.votes[firsts])
    votes = (1, tone == 1, tone == -1, weight, weight * tone, weight * tone**2)  # what each review adds to `Counts`
    places = _each(positions.__getitem__, found.item_row[firsts]).astype(int)
    fades = fading(found.month[firsts].astype(float))
    sums = (np.bincount(places, fades * vote, len(positions)).astype(float)[:, None] for vote in votes)
    return Topic(topic_scores(Counts(*sums)), found)


def _each(function: Callable[[int], float], values: Ints) -> Floats:
    distinct, places = np.unique(values, return_inverse=True)
    return np.array([function(value) for value in distinct.tolist()], float)[places]
