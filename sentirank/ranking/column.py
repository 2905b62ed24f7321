"""A column of the performance table: one criterion's values for a pool, with its thresholds and weight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sentirank.electre.kernel import Problem
from sentirank.electre.outranking import Linear, Threshold, problem_of
from sentirank.records.profile import Wish
from sentirank.records.thresholds import Thresholds
from sentirank.scoring.scores import Floats
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import say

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
    proportional: bool = False  # q, p and v are as at `usual`, and grow with the value
    curve: Floats | None = None  # what each whole score is worth, by the domain's utility function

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

    def worth_of(self, values: Any) -> Any:
        return values if self.curve is None else np.interp(values, np.arange(len(self.curve)), self.curve)

    @cached_property
    def worths(self) -> Floats:
        """The values as they are compared."""
        return np.asarray(self.worth_of(self.values))

    @property
    def gains(self) -> Floats:
        """Signed so that higher is better."""
        return self.worths if self.maximise else -self.worths

    @property
    def above_usual(self) -> Floats:
        return self.values - self.usual if self.maximise else self.usual - self.values

    def lead(self, first: int, second: int) -> float | None:
        """How far one row is ahead of another. None if either is unknown."""
        if not (self.known[first] and self.known[second]):
            return None
        gap = float(self.worths[first] - self.worths[second])
        return gap if self.maximise else 0.0 - gap  # never -0.0

    def in_steps(self, gap: Any) -> Any:
        """A gap in multiples of p, which makes the columns comparable."""
        return gap / (self.p or 1)

    def with_thresholds(self, stated: Thresholds | None) -> "Column":
        """Stated thresholds hold, and the derived ones move to stay in order around them."""
        if stated is None or not stated.model_fields_set:
            return self
        proportional = stated.proportional or (self.proportional and stated.at(1.0) == (None, None, None))
        if proportional and (self.usual <= 0 or (self.values < 0).any()):
            raise SentiRankError(say("faults.not_proportional", name=self.name))
        stated_q, stated_p, stated_v = stated.at(self.usual)
        ceiling = np.inf if stated_v is None else stated_v
        p = min(max(self.p, stated_q or 0), ceiling) if stated_p is None else stated_p
        q = min(self.q, p) if stated_q is None else stated_q
        v = stated_v if "v" in stated.model_fields_set else self.v and max(self.v, p)
        return replace(self, q=q, p=p, v=v, proportional=proportional)

    def between(self, first: int, second: int) -> "Column":
        """With the thresholds that hold between two rows."""
        if not self.proportional:
            return self
        scale = float((min if self.maximise else max)(self.worths[[first, second]])) / self.usual
        return replace(self, q=self.q * scale, p=self.p * scale, v=self.v and self.v * scale, proportional=False)

    def for_electre(self, threshold: float | None) -> Threshold:
        return Linear(threshold / self.usual, 0.0) if self.proportional and threshold is not None else threshold


def problem_with(columns: Sequence[Column], table: Floats, weights: Floats) -> Problem:
    """`table` has values of `columns`. With no columns, all rows tie."""
    if not columns:
        return problem_of(np.zeros((len(table), 1)), 1, 0, 0)
    return problem_of(
        worths_in(columns, table),
        weights,
        q=[column.for_electre(column.q) for column in columns],
        p=[column.for_electre(column.p) for column in columns],
        v=[column.for_electre(column.v) for column in columns],
        maximise=[column.maximise for column in columns],
        names=[column.name for column in columns],
    )


def worths_in(columns: Sequence[Column], table: Floats) -> Floats:
    if all(column.curve is None for column in columns):
        return table
    return np.array([column.worth_of(values) for column, values in zip(columns, table.T, strict=True)]).T
