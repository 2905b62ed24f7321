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

FITS, MAY_FIT, REVIEWERS_SAY, UNKNOWN, FAILS = range(5)
GREATEST_MISS = 0.25  # of a limit

# What a missed wish adds to an item's distance from fitting.
_MISSED, _UNRECORDED = 1.0, 0.9
_NEAREST_MISS, _FARTHER_MISS = 0.5, 0.3  # a limit costs the first, and up to the second more


@dataclass(frozen=True)
class Condition:
    criterion: "Criterion"
    kind: Literal["wanted", "refused", "limit", "range", "standard"]
    wish: Wish
    """The part of the wish that it checks."""
    verdicts: NDArray[np.int64]
    shortfall: Floats | None = None
    """How far each item misses a limit or a term."""
    firm: bool = False
    """A diet or an exclusion: never broken by a near miss."""
    missed_limit: Floats | float = 0.0
    """The end that each item's shortfall is measured from."""

    @property
    def met(self) -> NDArray[np.bool_]:
        return self.verdicts <= REVIEWERS_SAY

    @property
    def tolerable(self) -> NDArray[np.bool_]:
        """Whether each item may be shown as a near miss."""
        if self.firm:
            return self.met
        if self.kind == "limit" and self.shortfall is not None:
            return ~(self.shortfall > GREATEST_MISS * np.abs(self.missed_limit))
        return np.ones(len(self.verdicts), bool)


def within_limits(criterion: "Criterion", wish: Wish, low: Floats, high: Floats) -> Condition:
    """Each item spans `low` to `high`, which are NaN where its value is unknown."""
    least = -np.inf if wish.min is None else wish.min
    most = np.inf if wish.max is None else wish.max
    with np.errstate(invalid="ignore"):
        shortfall = np.fmax(np.fmax(least - high, low - most), 0)
    wholly_inside = (low >= least) & (high <= most)
    verdicts = np.select([np.isnan(low), shortfall > 0, wholly_inside], [UNKNOWN, FAILS, FITS], MAY_FIT)
    shortfall = np.where(np.isnan(low), np.nan, shortfall)
    return Condition(criterion, "limit", wish, verdicts, shortfall, missed_limit=np.where(low > most, most, least))


def distance_from_fitting(conditions: Sequence[Condition]) -> Floats:
    """Per item: about one for each wish missed, and less for a near thing."""
    total: Floats = np.zeros(len(conditions[0].verdicts))
    for condition in conditions:
        cost = np.where(condition.verdicts == UNKNOWN, _UNRECORDED, _MISSED)
        failing = condition.verdicts == FAILS
        if condition.shortfall is not None and failing.any():
            sizes = condition.shortfall[failing]
            cost[failing] = _NEAREST_MISS + _FARTHER_MISS * np.searchsorted(np.sort(sizes), sizes) / len(sizes)
        total += ~condition.met * cost
    return total
