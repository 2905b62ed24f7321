"""Attributes: the facts about an item that its domain describes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from sentirank.domain import utilities
from sentirank.domain.domain import Domain
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.column import Column, Scale
from sentirank.ranking.conditions import FAILS, FITS, MAY_FIT, UNKNOWN, Condition, within_limits
from sentirank.ranking.criteria.base import Caveat, Criterion
from sentirank.ranking.criteria.listed import Has, ListedCriterion
from sentirank.ranking.pool import Pool
from sentirank.records.item import Item, Value, value_to_json
from sentirank.records.price import amount_of, ends_of
from sentirank.records.profile import Profile, Wish
from sentirank.records.thresholds import Thresholds
from sentirank.scoring.scores import Floats
from sentirank.support.errors import SentiRankError, unknown
from sentirank.support.wording import say

LEAST_CLEAR_SHARE = 0.3  # of the usual amount: nobody calls 10% dearer a clear difference
CLEAR_TERMS_APART = 2.0
_MOST_TERMS = 2**15  # so that two places make one number


class AttributeCriterion(Criterion):
    PLACE = 10

    def __init__(self, domain: Domain, name: str) -> None:
        super().__init__(domain, name)
        self.attribute = domain.attributes[name]
        self.unit = next(iter(self.attribute.units), "")
        self.money = self.attribute.money
        self.less_is_better = self.attribute.goal == "min"

    @classmethod
    def names(cls, domain: Domain) -> Iterable[str]:
        return [name for name, attribute in domain.attributes.items() if attribute.kind != "location"]

    @classmethod
    def named(cls, domain: Domain, name: str) -> Criterion | None:
        attribute = domain.attributes.get(name)
        if attribute is None or attribute.kind == "location":
            return None
        return MeasuredCriterion(domain, name) if attribute.measured else CategoricalCriterion(domain, name)

    @property
    def thresholds(self) -> Thresholds:
        return self.attribute.thresholds

    def fact(self, item: Item) -> Value | None:
        return item.attributes.get(self.name)

    def utility_column(self, pool: Pool, profile: Profile, function: str) -> Column:
        """By the domain's own Python."""
        utility, wish = self.domain.functions[function], profile.wishes.get(self.name)

        def worth(item: Item) -> Any:
            return None if (value := self.fact(item)) is None else utility(value_to_json(value), wish)

        try:
            found = pool.each(("utility", self.name, wish and wish.model_dump_json()), worth, float)
            return Column.from_spread(self, Scale.UTILITY, found)
        except (TypeError, ValueError) as error:
            raise SentiRankError(say("faults.utility", name=self.name)) from error


class CategoricalCriterion(AttributeCriterion, ListedCriterion):
    def recorded_by(self, pool: Pool) -> NDArray[np.bool_]:
        return pool.has(self.name)

    def test_for(self, pool: Pool, value: str) -> Has:
        covers = cache(lambda own: value in self.attribute.lexicon.lineage(own))
        return lambda item: any(map(covers, self.attribute.listed(item.attributes.get(self.name))))

    def spelled(self, value: str) -> str:
        return self.attribute.lexicon.canonical(value)

    def always_narrows(self, value: str) -> bool:
        return self.attribute.covers(self.attribute.narrows, value)

    def narrows_unless_softened(self, value: str) -> bool:
        return self.always_narrows(value)

    def left_to_reviews(self, pool: Pool, value: str) -> bool:
        return (
            self.attribute.covers(self.attribute.ask_reviews, value)
            and not self.always_narrows(value)
            and not self._recorded(pool, value)
        )

    def affirmed(self, pool: Pool, profile: Profile, value: str) -> NDArray[np.bool_]:
        is_boolean = self.attribute.kind == "boolean"
        # Lists of diets and access are seldom whole, so one that leaves a value out does not deny it.
        may_be_left_out = not is_boolean and (self.always_narrows(value) or not self._recorded(pool, value))
        silent = ~pool.has(self.name) | (may_be_left_out & ~self.having(pool, [value]))
        if not ((self.attribute.tags or is_boolean) and profile.social and silent.any()):
            return super().affirmed(pool, profile, value)
        counts = pool.snapshot.evidence.topic(value, profile).scores.counts
        return np.asarray(silent & (counts.positive > counts.negative)[pool.positions, 0])

    def ranks(self, pool: Pool, profile: Profile) -> bool:
        weighed = self.attribute.utility is not None and self.name in profile.weights
        return (weighed or super().ranks(pool, profile)) and pool.records(self.name)

    def column(self, pool: Pool, profile: Profile) -> Column:
        if self.attribute.utility:
            return self.utility_column(pool, profile, self.attribute.utility)
        return super().column(pool, profile)

    def caveats(self, pool: Pool, profile: Profile, wish: Wish) -> Iterator[Caveat]:
        for value in (*wish.any, *wish.all, *wish.prefer, *wish.not_):
            if not self._recorded(pool, value):
                looked_up = value not in wish.not_ and profile.social and self.left_to_reviews(pool, value)
                spoken_of = looked_up and pool.snapshot.evidence.topic(value, profile).mentions
                yield Caveat("reviewers_say" if spoken_of else "no_value", self, value)

    def _recorded(self, pool: Pool, value: str) -> bool:
        return self.name in pool.supplied or value in pool.snapshot.facts.values(self.name)


class MeasuredCriterion(AttributeCriterion):
    """A numeric or a linguistic attribute. Either may hold amounts, terms and bands."""

    def accepted(self, term: str) -> range:
        """The places of the terms that meet a wish for this one: "cheap" is also met by anything cheaper."""
        terms = self.attribute.terms
        place, middle = terms.index(term), (len(terms) - 1) / 2
        return range(0 if place < middle else place, len(terms) if place > middle else place + 1)

    def ranks(self, pool: Pool, profile: Profile) -> bool:
        attribute = self.attribute
        asked = self.name in profile.wishes and profile.wishes[self.name].near is not None
        # A price in terms ranks only when asked about: most diners are not after the cheapest.
        by_default = attribute.kind == "numeric" or not attribute.money or self.name in profile.weights
        has_direction = bool(attribute.goal or attribute.utility)
        return (asked or (has_direction and by_default)) and pool.records(self.name)

    def measures(self, pool: Pool, profile: Profile) -> Floats:
        return pool.each(("amount", self.name), lambda item: amount_of(self.fact(item)), float)

    def column(self, pool: Pool, profile: Profile) -> Column:
        attribute = self.attribute
        if attribute.utility:
            return self.utility_column(pool, profile, attribute.utility)
        near = profile.wishes[self.name].near if self.name in profile.wishes else None
        amounts = self.measures(pool, profile)
        all_amounts = np.isfinite(amounts).sum() == pool.has(self.name).sum()
        if attribute.terms and not (all_amounts and self._follows_goal(near)):
            return self._terms_column(pool, profile, near or attribute.terms[self._best_place])
        catalogue = None if self.name in pool.supplied else self._stored_amounts(pool.snapshot)
        maximise = attribute.goal == "max"
        return Column.from_spread(
            self, Scale.AMOUNT, amounts, catalogue, maximise=maximise, least_share=LEAST_CLEAR_SHARE
        )

    def conditions(self, pool: Pool, profile: Profile, wish: Wish) -> Iterator[Condition]:
        if wish.near and wish.must:
            yield self._on_terms(pool, "wanted", Wish(near=wish.near), set(self.accepted(wish.near)))
        if wish.at_least or wish.at_most:
            terms = self.attribute.terms
            between = range(terms.index(wish.at_least or terms[0]), terms.index(wish.at_most or terms[-1]) + 1)
            yield self._on_terms(pool, "range", wish, set(between))
        if wish.not_:
            refused = {place for term in wish.not_ for place in self.accepted(term)}
            yield self._on_terms(pool, "refused", wish, set(self._places) - refused)
        if wish.limited:
            low, high = pool.each(("ends", self.name), lambda item: _amount_ends(self.fact(item)), float, 2).T
            yield within_limits(self, wish, low, high)

    def caveats(self, pool: Pool, profile: Profile, wish: Wish) -> Iterator[Caveat]:
        if not pool.records(self.name):
            yield Caveat("no_attribute", self)
        elif wish.limited and self.name not in pool.supplied and not pool.snapshot.facts.spread(self.name).amounts:
            yield Caveat("only_levels", self)

    def check(self, wish: Wish) -> None:
        terms, canonical = self.attribute.terms, self.attribute.lexicon.canonical
        if wish.any or wish.all or wish.prefer or (wish.not_ and not terms):
            raise SentiRankError(say("faults.takes_no_list", name=self.name))
        wish.not_[:] = dict.fromkeys(filter(None, map(canonical, wish.not_)))
        wish.near, wish.at_least, wish.at_most = (
            term and canonical(term) for term in (wish.near, wish.at_least, wish.at_most)
        )
        for term in (*wish.terms, *wish.not_):
            if term not in terms:
                raise SentiRankError(f"wishes.{self.name}: {unknown('term', term, terms)}")

    @property
    def _places(self) -> range:
        return range(len(self.attribute.terms))

    @property
    def _best_place(self) -> int:
        return 0 if self.attribute.goal == "min" else len(self.attribute.terms) - 1

    def _stored_amounts(self, snapshot: Snapshot) -> Floats:
        return snapshot.remember(("amounts", self.name), lambda: np.array(snapshot.facts.spread(self.name).amounts))

    def _follows_goal(self, near: str | None) -> bool:
        """Whether more of the same is always better, as it is for "cheap" but not for "mid-range"."""
        return near is None or (self.attribute.kind == "numeric" and self._best_place in self.accepted(near))

    def _terms_column(self, pool: Pool, profile: Profile, preferred: str) -> Column:
        terms = self.attribute.terms
        as_good = () if profile.index == "paper" else self.accepted(preferred)
        merits = [
            utilities.linguistic(preferred if place in as_good else term, preferred, terms)
            for place, term in enumerate(terms)
        ]
        found = np.array([*merits, np.nan])[pool.term_places(self.name)].mean(axis=1)
        return replace(Column.from_spread(self, Scale.UTILITY, found), q=0.0, p=CLEAR_TERMS_APART)

    def _on_terms(
        self, pool: Pool, kind: Literal["wanted", "refused", "range"], wish: Wish, accepted: set[int]
    ) -> Condition:
        ends, rows = np.unique(pool.term_places(self.name) @ (_MOST_TERMS, 1), return_inverse=True)
        verdicts, steps = [], []
        for span in (
            range(end // _MOST_TERMS, end % _MOST_TERMS + 1) if end >= 0 else range(0) for end in ends.tolist()
        ):
            if not span:  # nothing says that an unknown value is the one refused
                verdicts.append(FITS if kind == "refused" else UNKNOWN)
            elif accepted.issuperset(span):
                verdicts.append(FITS)
            else:
                verdicts.append(FAILS if accepted.isdisjoint(span) else MAY_FIT)
            steps.append(min((abs(place - other) for place in span for other in accepted), default=np.nan))
        return Condition(self, kind, wish, np.array(verdicts, int)[rows], np.array(steps, float)[rows])


def _amount_ends(value: Value | None) -> tuple[float, float]:
    low, high = ends_of(value)
    if isinstance(low, str) or isinstance(high, str) or (low is None and high is None):
        return np.nan, np.nan  # a level is never an amount
    return 0.0 if low is None else low, np.inf if high is None else high
