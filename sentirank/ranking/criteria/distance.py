"""Kilometres from the profile's origin."""

from collections.abc import Iterable, Iterator

import numpy as np

from sentirank.domain.domain import Domain
from sentirank.domain.utilities import distances_km
from sentirank.ranking.column import Column, Scale
from sentirank.ranking.criteria.base import Caveat, Criterion
from sentirank.ranking.pool import Pool
from sentirank.records.criteria import DISTANCE
from sentirank.records.profile import Profile, Wish
from sentirank.scoring.scores import Floats

LEAST_CLEAR_KM = 1.0
OUT_OF_REACH_KM = 100.0  # from the nearest item: the catalogue does not cover the place


class DistanceCriterion(Criterion):
    PLACE = 40
    unit = "km"
    decimals = 1
    less_is_better = True

    @classmethod
    def names(cls, domain: Domain) -> Iterable[str]:
        return [DISTANCE]

    @classmethod
    def named(cls, domain: Domain, name: str) -> Criterion | None:
        return cls(domain, DISTANCE) if name in (DISTANCE, domain.location) else None

    def ranks(self, pool: Pool, profile: Profile) -> bool:
        return profile.origin is not None and pool.records(self.domain.location)

    def measures(self, pool: Pool, profile: Profile) -> Floats | None:
        if profile.origin is None:
            return None
        name, nowhere = self.domain.location or "", (np.nan, np.nan)
        points = pool.each("points", lambda item: item.attributes.get(name) or nowhere, float, 2)
        return distances_km(profile.origin, points).round(3)

    def column(self, pool: Pool, profile: Profile) -> Column:
        distances = self.measures(pool, profile)
        return Column.from_spread(self, Scale.AMOUNT, distances, least_p=LEAST_CLEAR_KM, maximise=False)

    def caveats(self, pool: Pool, profile: Profile, wish: Wish) -> Iterator[Caveat]:
        if profile.origin is None:
            yield Caveat("no_origin", self)
        elif not pool.records(self.domain.location):
            yield Caveat("no_location", self)

    def out_of_reach(self, pool: Pool, profile: Profile) -> Caveat | None:
        distances = self.measures(pool, profile)
        if distances is None or np.isnan(distances).all() or (nearest := np.nanmin(distances)) < OUT_OF_REACH_KM:
            return None
        return Caveat("out_of_reach", self, float(round(nearest)))

    def unranked(self, pool: Pool, profile: Profile) -> Caveat | None:
        return Caveat("no_origin", self) if pool.records(self.domain.location) else super().unranked(pool, profile)
