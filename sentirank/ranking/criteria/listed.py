"""Criteria with values that an item has or lacks: a cuisine, a street, an hour at which it is open."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from sentirank.domain import utilities
from sentirank.domain.spelling import plain
from sentirank.ranking.column import Column, Scale
from sentirank.ranking.conditions import FAILS, FITS, REVIEWERS_SAY, UNKNOWN, Condition
from sentirank.ranking.criteria.base import Criterion
from sentirank.ranking.pool import Pool
from sentirank.records.item import Item
from sentirank.records.profile import Profile, Wish
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import say

Has = Callable[[Item], bool]


class ListedCriterion(Criterion):
    @abstractmethod
    def recorded_by(self, pool: Pool) -> NDArray[np.bool_]:
        """The items that record anything of the kind."""

    @abstractmethod
    def test_for(self, pool: Pool, value: str) -> Has:
        """A test of whether an item has the value."""

    def having(self, pool: Pool, choices: Sequence[str]) -> NDArray[np.bool_]:
        """The items that have any of these."""
        found = np.zeros(len(pool), bool)
        for value in choices:
            found |= pool.each(("has", self.name, value), self.test_for(pool, value), bool)
        return found

    def spelled(self, value: str) -> str:
        return plain(value)

    def always_narrows(self, value: str) -> bool:
        """As a diet does."""
        return False

    def narrows_unless_softened(self, value: str) -> bool:
        return True

    def left_to_reviews(self, pool: Pool, value: str) -> bool:
        """Whether only the reviews can tell of the value."""
        return False

    def affirmed(self, pool: Pool, profile: Profile, value: str) -> NDArray[np.bool_]:
        """The items whose record is silent on the value, and whose reviewers say that they have it."""
        return np.zeros(len(pool), bool)

    def firm_part(self, pool: Pool, wish: Wish) -> Wish:
        """The values that narrow."""

        def narrows(value: str) -> bool:
            return self.narrows_unless_softened(value) if wish.must is None else wish.must

        recorded = any(not self.left_to_reviews(pool, value) for value in wish.any)
        return Wish(
            any=wish.any if recorded and all(map(narrows, wish.any)) else [],
            all=[value for value in wish.all if narrows(value) and not self.left_to_reviews(pool, value)],
        )

    def soft_part(self, pool: Pool, wish: Wish) -> Wish:
        """The values that only rank."""
        firm = self.firm_part(pool, wish)

        def soft(values: list[str]) -> list[str]:
            return [each for each in values if each not in firm.any + firm.all and not self.left_to_reviews(pool, each)]

        return Wish(any=soft(wish.any), all=soft(wish.all + wish.prefer))

    def ranks(self, pool: Pool, profile: Profile) -> bool:
        if self.name not in profile.wishes:
            return False
        soft = self.soft_part(pool, profile.wishes[self.name])
        return bool(soft.any or soft.all)

    def column(self, pool: Pool, profile: Profile) -> Column:
        soft = self.soft_part(pool, profile.wishes[self.name])
        wanted = [*([value] for value in soft.all), *filter(None, [soft.any])]  # alternatives count as one value
        shares = np.where(
            self.recorded_by(pool), utilities.categorical([self.having(pool, each) for each in wanted]), np.nan
        )
        return replace(Column.from_spread(self, Scale.MATCH, shares), q=0.0, p=1 / len(wanted), wished=soft)

    def conditions(self, pool: Pool, profile: Profile, wish: Wish) -> Iterator[Condition]:
        firm = self.firm_part(pool, wish)
        if not (firm.any or firm.all or wish.not_):
            return
        for choices in filter(None, [firm.any, *([value] for value in firm.all)]):
            verdicts = np.select([self.having(pool, choices), self.recorded_by(pool)], [FITS, FAILS], UNKNOWN)
            for value in choices:
                verdicts[self.affirmed(pool, profile, value) & (verdicts != FITS)] = REVIEWERS_SAY
            yield Condition(self, "wanted", Wish(any=choices), verdicts, firm=self.always_narrows(choices[0]))
        if wish.not_:
            verdicts = np.where(self.having(pool, wish.not_), FAILS, FITS)
            yield Condition(self, "refused", wish, verdicts, firm=True)

    def check(self, wish: Wish) -> None:
        if wish.terms or wish.limited:
            raise SentiRankError(say("faults.has_no_order", name=self.name))
        for values in (wish.any, wish.all, wish.not_, wish.prefer):
            values[:] = dict.fromkeys(filter(None, map(self.spelled, values)))
