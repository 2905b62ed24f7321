"""What every kind of criterion knows: its name, its column with its thresholds, and how it narrows."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from sentirank.domain.domain import Domain
from sentirank.ranking.column import Column
from sentirank.ranking.conditions import Condition, within_limits
from sentirank.ranking.pool import Pool
from sentirank.records.hours import Hours
from sentirank.records.item import Item, Value
from sentirank.records.profile import Profile, Wish
from sentirank.records.quote import Quote
from sentirank.records.thresholds import Thresholds
from sentirank.scoring.scores import Floats
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import say


@dataclass(frozen=True)
class Caveat:
    """Something that a person must be told of a wish. `kind` names its sentence among the notes."""

    kind: str
    criterion: "Criterion | None" = None
    value: str | float | None = None


class Criterion(ABC):
    PLACE: ClassVar[int]
    """Where the kind's columns stand in the table."""
    wording: ClassVar[str] = "values"
    """The sentence that says which of its values are wished for."""
    unit = ""
    decimals = 2
    """Of an amount, as it is shown."""
    general = False
    """It judges the item as a whole, which says less than any particular does."""
    from_reviews = False
    money = False
    less_is_better = False
    usual_weight = 1.0

    def __init__(self, domain: Domain, name: str) -> None:
        self.domain, self.name = domain, name

    @classmethod
    @abstractmethod
    def names(cls, domain: Domain) -> Iterable[str]:
        """Those of this kind that the domain has."""

    @classmethod
    def named(cls, domain: Domain, name: str) -> "Criterion | None":
        return cls(domain, name) if name in cls.names(domain) else None

    @classmethod
    def offered(cls, pool: Pool, profile: Profile) -> Iterable["Criterion"]:
        """Those of this kind that might rank for the profile."""
        return filter(None, (cls.named(pool.domain, name) for name in cls.names(pool.domain)))

    @property
    def label(self) -> str:
        return self.name.rpartition(".")[2].replace("_", " ")

    @property
    def thresholds(self) -> Thresholds | None:
        """Those that the domain states."""
        return None

    @abstractmethod
    def ranks(self, pool: Pool, profile: Profile) -> bool:
        """Whether it has a column, unless its weight is 0."""

    @abstractmethod
    def column(self, pool: Pool, profile: Profile) -> Column:
        """With the thresholds that come from the catalogue."""

    def measures(self, pool: Pool, profile: Profile) -> Floats | None:
        """The number that limits apply to, for each item: NaN where unknown. None if it cannot apply."""
        return None

    def median(self, pool: Pool, profile: Profile) -> float | None:
        """Over the whole catalogue."""
        measures = self.measures(Pool.whole(pool.snapshot), profile)
        if measures is None or np.isnan(measures).all():
            return None
        return round(float(np.nanmedian(measures)), 2)

    def conditions(self, pool: Pool, profile: Profile, wish: Wish) -> Iterator[Condition]:
        """How a wish narrows the pool."""
        measures = self.measures(pool, profile) if wish.limited or wish.must else None
        if measures is None:
            return
        if wish.limited:
            yield within_limits(self, wish, measures, measures)
        else:
            yield self.must_be_good(pool, profile, measures)

    def must_be_good(self, pool: Pool, profile: Profile, measures: Floats) -> Condition:
        """A must with no limit of its own."""
        return within_limits(self, Wish(min=self.median(pool, profile)), measures, measures)

    def raised(self, weight: float) -> float:
        """A weight that would stand out from the usual 1, for this criterion."""
        return weight * max(self.usual_weight, 1)

    def weight(self, profile: Profile) -> float:
        return profile.weights.get(self.name, self.usual_weight)

    def caveats(self, pool: Pool, profile: Profile, wish: Wish) -> Iterator[Caveat]:
        """Where the wish cannot be met as it was meant."""
        yield from ()

    def unranked(self, pool: Pool, profile: Profile) -> Caveat | None:
        """Why it has no column, though it was given weight."""
        return Caveat("cannot_rank", self)

    def check(self, wish: Wish) -> None:
        """Refuse a wish that does not suit it, and put one that does in the domain's spelling."""
        if wish.any or wish.all or wish.prefer or wish.not_:
            raise SentiRankError(say("faults.takes_no_list", name=self.name))
        if wish.terms:
            raise SentiRankError(say("faults.takes_no_term", name=self.name))

    def fact(self, item: Item) -> Value | Hours | None:
        """The item's value as it was given, where that says more than its number in the column."""
        return None

    def quotes(self, pool: Pool, profile: Profile, item_id: str, polarity: str, most: int) -> list[Quote]:
        return []
