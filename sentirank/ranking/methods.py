"""Ranking the same table by a plugin's method, in place of ELECTRE-III."""

from collections.abc import Callable
from dataclasses import replace
from statistics import correlation
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentirank.ranking.standings import Standings
from sentirank.scoring.scores import Floats
from sentirank.support import registry

ELECTRE = "electre"
Ranker = Callable[[Floats, Floats, Floats, Floats], Any]


def other_method(name: str) -> Ranker | None:
    """None for ELECTRE-III itself."""
    ranker: Ranker | None = registry.choose("ranker", name.lower(), dict.fromkeys((ELECTRE, "electre3", "electre-iii")))
    return ranker


def second_opinion(standings: Standings, ranker: Ranker) -> tuple[Standings, float | None]:
    """The standings by that method, and Spearman's correlation of its ranks with ELECTRE-III's."""
    columns = standings.columns
    gains = np.array([column.gains for column in columns]).T
    q, p = np.array([(column.q, column.p) for column in columns]).T
    merits = np.asarray(ranker(gains, standings.weights / standings.weights.sum(), q, p), float).round(10)
    ranks = np.unique(-merits, return_inverse=True)[1] + 1
    places = [_mid_places(ranks).tolist(), _mid_places(standings.ranks).tolist()]
    varied = all(len(set(each)) > 1 for each in places)
    return replace(standings, other_ranks=ranks), round(correlation(*places), 3) if varied else None


def _mid_places(ranks: NDArray[np.int64]) -> Floats:
    """Tied items each get the middle of the places that they share."""
    ordered = np.sort(ranks)
    return np.asarray((np.searchsorted(ordered, ranks) + np.searchsorted(ordered, ranks, "right")) / 2)
