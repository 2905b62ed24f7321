"""Ranking the same table by a plugin's method, in place of ELECTRE-III."""

from collections.abc import Callable, Sequence
from statistics import correlation
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentirank.ranking.column import Column, worths_in
from sentirank.scoring.scores import Floats
from sentirank.support import registry

ELECTRE = "electre"
Ranker = Callable[[Floats, Floats, Floats, Floats], Any]
Levels = NDArray[np.int64]
"""A number for each item, from 1 for the best with no gaps. Items that share one are tied or incomparable."""


def other_method(name: str) -> Ranker | None:
    """None for ELECTRE-III itself."""
    ranker: Ranker | None = registry.choose("ranker", name.lower(), dict.fromkeys((ELECTRE, "electre3", "electre-iii")))
    return ranker


def levels_by(ranker: Ranker, columns: Sequence[Column], table: Floats, weights: Floats) -> Levels:
    gains = worths_in(columns, table) * [1 if column.maximise else -1 for column in columns]
    q, p = np.array([(column.q, column.p) for column in columns]).T
    merits = np.asarray(ranker(gains, weights / weights.sum(), q, p), float)
    return as_levels(-merits.round(10))


def as_levels(keys: NDArray[Any]) -> Levels:
    """The lowest key is level 1."""
    return np.unique(keys, return_inverse=True)[1] + 1


def spearman(first: Levels, second: Levels) -> float | None:
    if min(first.max(initial=0), second.max(initial=0)) < 2:
        return None
    return round(correlation(_mid_places(first), _mid_places(second)), 3)


def _mid_places(levels: Levels) -> list[float]:
    """Tied items each get the middle of the places that they share."""
    ordered = np.sort(levels)
    return list((np.searchsorted(ordered, levels) + np.searchsorted(ordered, levels, "right")) / 2)
