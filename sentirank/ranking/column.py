"""A column of the performance table: one criterion's values for a pool, with its thresholds and weight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sentirank.electre.outranking import Outranking, electre3
from sentirank.records.profile import Wish
from sentirank.records.thresholds import Thresholds
from sentirank.scoring.scores import Floats

if TYPE_CHECKING:
    from sentirank.ranking.criteria.base import Criterion

# p, in standard deviations of the catalogue. With a narrower p most gaps count in full, and an item
# may then lead although its rival is the better of the two.
CLEAR_GAP = 1.5
P_OVER_Q = 12  # a small q, so that many small gaps in one direction still add up
_QUARTILES_APART = 1.35  # in standard deviations of a normal distribution


class Scale(Enum):
    """What a column's numbers are, which decides how they are shown."""

    SCORE = auto()  # from the reviews, 0 to 100
    STARS = auto()
    AMOUNT = auto()  # in the criterion's own unit
    MATCH = auto()  # the share of the wished values that an item has
    UTILITY = auto()  # good only for ordering


@dataclass(frozen=True)
class Column:
    criterion: "Criterion"
    scale: Scale
    values: Floats  # stand-ins included
    known: NDArray[np.bool_]
    usual: float  # the catalogue's middle
    q: float
    p: float
    v: float | None = None
    maximise: bool = True
    weight: float = 1.0
    wished: Wish | None = None  # what a MATCH is of
    person: str | None = None  # in a group, whose column it is if another's differs
    low: Floats | None = None  # a score's interval
    high: Floats | None = None
    mentions: Floats | None = None

    @classmethod
    def from_spread(
        cls,
        criterion: "Criterion",
        scale: Scale,
        found: Any,
        catalogue_values: Floats | None = None,
        *,
        maximise: bool = True,
        least_p: float = 0.0,
        least_share: float = 0.0,
    ) -> "Column":
        """The catalogue's spread sets q and p, and its median stands in for unknown values.

        p is at least `least_p`, and at least `least_share` of that median.
        """
        values = np.array(found, float)
        known = np.isfinite(values)
        usual = values if catalogue_values is None else catalogue_values
        usual = usual[np.isfinite(usual)] if np.isfinite(usual).any() else np.zeros(1)
        lower, median, upper = np.percentile(usual, [25, 50, 75])
        by_quartiles = (upper - lower) / _QUARTILES_APART or np.inf  # they ignore one palace
        deviation = min(by_quartiles, np.sort(usual).std())  # sorted, so that row order cannot show
        p = float(f"{max(CLEAR_GAP * deviation, least_p, least_share * abs(median)):.3g}")
        return cls(criterion, scale, np.where(known, values, median), known, median, p / P_OVER_Q, p, maximise=maximise)

    @property
    def name(self) -> str:
        return self.criterion.name if self.person is None else f"{self.criterion.name} ({self.person})"

    @property
    def gains(self) -> Floats:
        """The values, signed so that higher is better."""
        return self.values if self.maximise else -self.values

    @property
    def above_usual(self) -> Floats:
        return self.values - self.usual if self.maximise else self.usual - self.values

    def lead(self, first: int, second: int) -> float | None:
        """How far one row is ahead of another. None if either is unknown."""
        if not (self.known[first] and self.known[second]):
            return None
        gap = float(self.values[first] - self.values[second])
        return gap if self.maximise else 0.0 - gap  # never -0.0

    def in_steps(self, gap: Any) -> Any:
        """A gap in multiples of p, which makes the columns comparable."""
        return gap / (self.p or 1)

    def with_thresholds(self, stated: Thresholds | None) -> "Column":
        """Stated thresholds hold, and the derived ones move to stay in order around them."""
        if stated is None or not stated.model_fields_set:
            return self
        ceiling = stated.v if isinstance(stated.v, float) else np.inf
        p = min(max(self.p, stated.q or 0), ceiling) if stated.p is None else stated.p
        q = min(self.q, p) if stated.q is None else stated.q
        if "v" in stated.model_fields_set:
            v = stated.v if isinstance(stated.v, float) else None
        else:
            v = self.v and max(self.v, p)
        return replace(self, q=q, p=p, v=v)


def outrank(columns: Sequence[Column], table: Floats, weights: Sequence[float] | Floats | None = None) -> Outranking:
    """ELECTRE-III on `table`, which has the values of `columns`. With none, all tie."""
    if not columns:
        return electre3(np.zeros((len(table), 1)), 1, 0, 0)
    return electre3(
        table,
        [column.weight for column in columns] if weights is None else weights,
        q=[column.q for column in columns],
        p=[column.p for column in columns],
        v=[column.v for column in columns],
        maximise=[column.maximise for column in columns],
        names=[column.name for column in columns],
    )
