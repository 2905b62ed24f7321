"""What is asked for outright, and how each item of a pool meets it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from sentirank.records.profile import Wish
from sentirank.scoring.scores import Floats

if TYPE_CHECKING:
    from sentirank.ranking.criteria.base import Criterion

FITS, MAY_FIT, UNKNOWN, FAILS = range(4)

# What a missed wish adds to an item's distance from fitting.
_MISSED, _UNRECORDED = 1.0, 0.9
_NEAREST_MISS, _FARTHER_MISS = 0.5, 0.3  # a limit costs the first, and up to the second more
_FIRMNESS = 3


@dataclass(frozen=True)
class Condition:
    criterion: "Criterion"
    kind: Literal["wanted", "refused", "limit", "standard"]
    wish: Wish
    """The part of the wish that it checks."""
    verdicts: NDArray[np.int64]
    shortfall: Floats | None = None
    """How far each item misses a limit or a term."""
    firm: bool = False
    """A diet or an exclusion: the last thing to give up."""

    @property
    def met(self) -> NDArray[np.bool_]:
        return self.verdicts <= MAY_FIT


def within_limits(criterion: "Criterion", wish: Wish, low: Floats, high: Floats) -> Condition:
    """Each item spans `low` to `high`, which are NaN where its value is unknown."""
    least = -np.inf if wish.min is None else wish.min
    most = np.inf if wish.max is None else wish.max
    with np.errstate(invalid="ignore"):
        shortfall = np.fmax(np.fmax(least - high, low - most), 0)
    wholly_inside = (low >= least) & (high <= most)
    verdicts = np.select([np.isnan(low), shortfall > 0, wholly_inside], [UNKNOWN, FAILS, FITS], MAY_FIT)
    return Condition(criterion, "limit", wish, verdicts, np.where(np.isnan(low), np.nan, shortfall))


def distance_from_fitting(conditions: Sequence[Condition]) -> Floats:
    """Per item: about one for each wish missed, less for a near thing, more for a firm wish."""
    total: Floats = np.zeros(len(conditions[0].verdicts))
    for condition in conditions:
        cost = np.where(condition.verdicts == UNKNOWN, _UNRECORDED, _MISSED)
        failing = condition.verdicts == FAILS
        if condition.shortfall is not None and failing.any():
            sizes = condition.shortfall[failing]
            cost[failing] = _NEAREST_MISS + _FARTHER_MISS * np.searchsorted(np.sort(sizes), sizes) / len(sizes)
        total += ~condition.met * cost * (_FIRMNESS if condition.firm else 1)
    return total
