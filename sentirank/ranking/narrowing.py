"""Which items meet all that is asked for outright and, when none does, which wish is to blame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sentirank.ranking.conditions import FAILS, REVIEWERS_SAY, Condition, distance_from_fitting
from sentirank.ranking.criteria import criterion_named
from sentirank.ranking.pool import Pool
from sentirank.records.profile import Profile, Wish

_DECIMALS = 6  # undoes the rounding error of a difference


@dataclass(frozen=True)
class Impasse:
    """No one wish is to blame."""

    conditions: Sequence[Condition]


@dataclass(frozen=True)
class WayOut:
    """The wish that emptied the list, and how many items would fit if it were stretched or, failing that, dropped."""

    condition: Condition
    count: int
    stretched: Wish | None = None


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
    if condition.kind == "limit" and condition.shortfall is not None and near.any():
        misses = np.where(near, condition.shortfall, np.inf)
        nearest = int(misses.argmin())
        limit = np.broadcast_to(condition.missed_limit, count)[nearest]
        if limit == condition.wish.max:
            stretched = Wish(min=condition.wish.min, max=round(limit + misses[nearest], _DECIMALS))
        else:
            stretched = Wish(min=round(limit - misses[nearest], _DECIMALS), max=condition.wish.max)
        same_way = (misses == misses[nearest]) & (condition.missed_limit == limit)
        return WayOut(condition, int(same_way.sum()), stretched)
    return WayOut(condition, int(otherwise_fit.sum()))


def nearest_misses(conditions: Sequence[Condition], most: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The rows that come nearest to fitting, and a tier for each, the nearest lowest."""
    distance = distance_from_fitting(conditions)
    tolerable = np.flatnonzero(np.all([condition.tolerable for condition in conditions], axis=0))
    rows = np.sort(tolerable[np.argsort(distance[tolerable], kind="stable")[:most]])
    return rows, np.unique(distance[rows], return_inverse=True)[1]


def only_by_hearsay(conditions: Sequence[Condition], rows: NDArray[np.int64]) -> NDArray[np.int64]:
    """A tier for each row: those that fit on their reviewers' word follow those that record it all."""
    tiers = np.zeros(len(rows), np.int64)
    for condition in conditions:
        tiers[condition.verdicts[rows] == REVIEWERS_SAY] = 1
    return tiers
