"""Times at which an item is open."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sentirank.domain.domain import Domain
from sentirank.ranking.conditions import Condition
from sentirank.ranking.criteria.base import Caveat
from sentirank.ranking.criteria.listed import Has, ListedCriterion
from sentirank.ranking.pool import Pool
from sentirank.records.criteria import OPEN
from sentirank.records.hours import Hours, Moment
from sentirank.records.item import Item
from sentirank.records.profile import Profile, Wish
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import say


class OpeningCriterion(ListedCriterion):
    PLACE = 30
    wording = "open"

    @classmethod
    def names(cls, domain: Domain) -> Iterable[str]:
        return [OPEN]

    def recorded_by(self, pool: Pool) -> NDArray[np.bool_]:
        return pool.each("hours", lambda item: bool(item.hours and item.hours.openings), bool)

    def test_for(self, pool: Pool, value: str) -> Has:
        moment = moment_of(value)
        return lambda item: item.hours is not None and bool(item.hours.openings) and item.hours.is_open(moment)

    def fact(self, item: Item) -> Hours | None:
        return item.hours

    def spelled(self, value: str) -> str:
        moment_of(value)
        return value

    def conditions(self, pool: Pool, profile: Profile, wish: Wish) -> Iterator[Condition]:
        if pool.snapshot.facts.has_hours:
            yield from super().conditions(pool, profile, wish)

    def caveats(self, pool: Pool, profile: Profile, wish: Wish) -> Iterator[Caveat]:
        if not pool.snapshot.facts.has_hours:
            yield Caveat("no_hours", self)


@lru_cache
def moment_of(time: str) -> Moment:
    if (moment := Moment.parse(time)) is None:
        raise SentiRankError(say("faults.no_time", text=time))
    return moment
