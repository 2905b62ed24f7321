"""Criteria that plugins add."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sentirank.domain.domain import Domain
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.column import Column, Scale
from sentirank.ranking.criteria.base import Criterion
from sentirank.ranking.pool import Pool
from sentirank.records.profile import Profile
from sentirank.scoring.scores import Floats
from sentirank.support import registry


@dataclass(frozen=True)
class CriterionKind:
    """A criterion, as a plugin describes it."""

    values: Callable[[Snapshot], Mapping[str, float]]
    """A number per item id; an item that is left out is unknown. Called once per revision."""
    maximise: bool = True
    phrases: Sequence[str] = ()
    """Words that ask for it in the chat."""


class PluggedCriterion(Criterion):
    PLACE = 80

    def __init__(self, domain: Domain, name: str) -> None:
        super().__init__(domain, name)
        self._kind: CriterionKind = registry.offered("criteria")[name]
        self.less_is_better = not self._kind.maximise

    @classmethod
    def names(cls, domain: Domain) -> Iterable[str]:
        return registry.offered("criteria")

    @classmethod
    def offered(cls, pool: Pool, profile: Profile) -> Iterable[Criterion]:
        return [cls(pool.domain, name) for name in cls.names(pool.domain) if name in profile.weights]

    def ranks(self, pool: Pool, profile: Profile) -> bool:
        return self.name in profile.weights

    def measures(self, pool: Pool, profile: Profile) -> Floats:
        def for_catalogue() -> Floats:
            values = self._kind.values(pool.snapshot)
            return np.array([values.get(item.id, np.nan) for item in pool.snapshot.items], float)

        return pool.snapshot.remember(("criterion", self.name), for_catalogue)[pool.positions]

    def column(self, pool: Pool, profile: Profile) -> Column:
        return Column.from_spread(self, Scale.UTILITY, self.measures(pool, profile), maximise=self._kind.maximise)
