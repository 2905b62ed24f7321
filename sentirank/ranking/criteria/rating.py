"""Reviewers' stars. They rank shrunk by their count, and limits apply to their plain mean."""

from collections.abc import Iterable, Iterator

import numpy as np

from sentirank.domain.domain import Domain
from sentirank.ranking.column import Column, Scale
from sentirank.ranking.criteria.base import Caveat, Criterion
from sentirank.ranking.pool import Pool
from sentirank.records.criteria import RATING
from sentirank.records.profile import Profile, Wish
from sentirank.scoring.scores import Floats

LEAST_CLEAR_STARS = 0.3


class RatingCriterion(Criterion):
    PLACE = 50
    general = True

    @classmethod
    def names(cls, domain: Domain) -> Iterable[str]:
        return [] if RATING in domain.attributes else [RATING]

    def ranks(self, pool: Pool, profile: Profile) -> bool:
        return not np.isnan(pool.snapshot.tallies.ratings(profile).plain).all()

    def measures(self, pool: Pool, profile: Profile) -> Floats:
        return pool.snapshot.tallies.ratings(profile).plain[pool.positions]

    def column(self, pool: Pool, profile: Profile) -> Column:
        shrunk = pool.snapshot.tallies.ratings(profile).shrunk
        return Column.from_spread(self, Scale.STARS, shrunk[pool.positions], shrunk, least_p=LEAST_CLEAR_STARS)

    def caveats(self, pool: Pool, profile: Profile, wish: Wish) -> Iterator[Caveat]:
        if not self.ranks(pool, profile):
            yield Caveat("cannot_rank", self)
