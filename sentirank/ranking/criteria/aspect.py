"""Aspects: what reviewers talk about, as the domain describes it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from sentirank.domain.domain import Domain
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.column import CLEAR_GAP, Column
from sentirank.ranking.criteria.base import Caveat, Criterion
from sentirank.ranking.criteria.scored import Scored, ScoredCriterion
from sentirank.ranking.pool import Pool
from sentirank.records.criteria import ASPECT_PREFIX, aspect_criterion
from sentirank.records.profile import Profile, Wish
from sentirank.records.quote import Quote
from sentirank.records.thresholds import Thresholds
from sentirank.scoring.scores import Floats
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import say

LEAST_CLEAR_POINTS = 3.0
INTERVAL_OVER_P = 4  # no gap is clear while it is small beside the scores' own doubt


class AspectCriterion(ScoredCriterion):
    PLACE = 60

    def __init__(self, domain: Domain, name: str) -> None:
        super().__init__(domain, name)
        self.key = name.removeprefix(ASPECT_PREFIX)
        self.aspect = domain.aspects[self.key]
        self.general = self.aspect.overall
        self.usual_weight = self.aspect.weight

    @classmethod
    def names(cls, domain: Domain) -> Iterable[str]:
        return [aspect_criterion(key) for key in domain.aspects]

    @classmethod
    def named(cls, domain: Domain, name: str) -> Criterion | None:
        """A bare "service" will do, where no attribute has that name."""
        key = name.removeprefix(ASPECT_PREFIX)
        return cls(domain, aspect_criterion(key)) if key in domain.aspects else None

    @classmethod
    def offered(cls, pool: Pool, profile: Profile) -> list["AspectCriterion"]:
        return [cls(pool.domain, name) for name in cls.names(pool.domain)]

    @property
    def label(self) -> str:
        return self.aspect.label or self.key.replace("_", " ")

    @property
    def thresholds(self) -> Thresholds:
        return self.aspect.thresholds

    def scored(self, snapshot: Snapshot, profile: Profile) -> Scored:
        return Scored.column_of(snapshot.tallies.scores(profile), list(self.domain.aspects).index(self.key))

    def column(self, pool: Pool, profile: Profile) -> Column:
        column = super().column(pool, profile)
        if self.aspect.utility is None:
            return column
        return replace(column, curve=self._curve(self.domain.functions[self.aspect.utility], profile))

    def _curve(self, utility: Callable[..., Any], profile: Profile) -> Floats:
        """Stretched to run from 0 to 100, so that thresholds in points still suit it."""
        try:
            worths = np.array([utility(float(score), profile.wishes.get(self.name)) for score in range(101)], float)
        except (TypeError, ValueError) as error:
            raise SentiRankError(say("faults.utility", name=self.name)) from error
        if not (np.isfinite(worths).all() and np.ptp(worths)):
            raise SentiRankError(say("faults.flat_utility", name=self.name))
        return np.asarray(100 * (worths - worths.min()) / np.ptp(worths))

    def clear_gap(self, scored: Scored) -> float:
        deviation = float(scored.score[scored.mentions > 0].std())
        return max(CLEAR_GAP * deviation, scored.usual_interval / INTERVAL_OVER_P, LEAST_CLEAR_POINTS)

    def caveats(self, pool: Pool, profile: Profile, wish: Wish) -> Iterator[Caveat]:
        if not profile.social:
            yield from super().caveats(pool, profile, wish)
        elif not self.ranks(pool, profile):
            yield Caveat("cannot_rank", self)

    def unranked(self, pool: Pool, profile: Profile) -> Caveat | None:
        return super().unranked(pool, profile) if profile.social else None

    def quotes(self, pool: Pool, profile: Profile, item_id: str, polarity: str, most: int) -> list[Quote]:
        since = pool.snapshot.tallies.first_month(profile)
        return pool.snapshot.evidence.quotes(item_id, self.key, polarity, most, (since, None))
