"""Which items meet all that is asked for outright and, when none does, which wish is to blame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sentirank.ranking.conditions import FAILS, Condition
from sentirank.ranking.criteria import criterion_named
from sentirank.ranking.pool import Pool
from sentirank.records.profile import Profile


@dataclass(frozen=True)
class Impasse:
    """No one wish is to blame."""

    conditions: Sequence[Condition]


@dataclass(frozen=True)
class WayOut:
    """The wish that emptied the list, and how many items would fit if it were stretched or, failing that, dropped."""

    condition: Condition
    count: int
    stretch: float | None = None


def conditions_of(pool: Pool, profile: Profile) -> Iterator[Condition]:
    for name, wish in profile.wishes.items():
        yield from criterion_named(pool.domain, name).conditions(pool, profile, wish)


def meeting_all(conditions: Sequence[Condition], count: int) -> NDArray[np.bool_]:
    met = np.ones(count, bool)
    for condition in conditions:
        met &= condition.met
    return met


def why_empty(conditions: Sequence[Condition], count: int) -> Impasse | WayOut:
    ways = [_way_out(condition, conditions, count) for condition in reversed(conditions)]
    if not any(way.count for way in ways):
        return Impasse([condition for condition in conditions if not condition.met.any()] or conditions)
    # Stretch a limit before dropping a wish, and never offer up a diet while anything else will do.
    return min(
        (way for way in ways if way.count), key=lambda way: (way.condition.firm, way.condition.shortfall is None)
    )


def _way_out(condition: Condition, conditions: Sequence[Condition], count: int) -> WayOut:
    otherwise_fit = meeting_all([other for other in conditions if other is not condition], count)
    near = otherwise_fit & (condition.verdicts == FAILS)
    if condition.kind in ("limit", "standard") and condition.shortfall is not None and near.any():
        least = float(condition.shortfall[near].min())
        return WayOut(condition, int((condition.shortfall[near] == least).sum()), least)
    return WayOut(condition, int(otherwise_fit.sum()))
