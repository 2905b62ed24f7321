"""Criteria that are scored from the reviews, from 0 to 100."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.column import P_OVER_Q, Column, Scale
from sentirank.ranking.conditions import FAILS, FITS, Condition
from sentirank.ranking.criteria.base import Caveat, Criterion
from sentirank.ranking.pool import Pool
from sentirank.records.profile import Profile, Wish
from sentirank.scoring.scores import Floats, Scores

LEAST_VETO = 40.0  # points, as in the paper's Table 8
V_OVER_P = 2.5
INTERVAL_OVER_Q = 8
INDIFFERENCE = 50.0
WORST_SHARE = 0.25
MUST_WEIGHT = 2.0


class Scored(NamedTuple):
    """One criterion's scores and counts, for each item of the catalogue."""

    score: Floats
    low: Floats
    high: Floats
    mentions: Floats
    positive: Floats
    negative: Floats

    @classmethod
    def column_of(cls, scores: Scores, index: int) -> "Scored":
        counts = scores.counts
        parts = (scores.score, scores.low, scores.high, counts.mentions, counts.positive, counts.negative)
        return cls(*(part[:, index] for part in parts))

    @property
    def usual_interval(self) -> float:
        return float(np.median((self.high - self.low)[self.mentions > 0]))


class ScoredCriterion(Criterion):
    from_reviews = True

    @abstractmethod
    def scored(self, snapshot: Snapshot, profile: Profile) -> Scored: ...

    @abstractmethod
    def clear_gap(self, scored: Scored) -> float:
        """Its threshold p."""

    def usual(self, scored: Scored) -> float:
        return float(np.median(scored.score[scored.mentions > 0]))

    def weight(self, profile: Profile) -> float:
        must = self.name in profile.wishes and profile.wishes[self.name].must
        return profile.weights.get(self.name, self.raised(MUST_WEIGHT) if must else self.usual_weight)

    def must_be_good(self, pool: Pool, profile: Profile, measures: Floats) -> Condition:
        """It removes only what reviewers give reason to doubt: a poor score, with a complaint behind it."""
        scored = self.scored(pool.snapshot, profile)
        known = scored.score[scored.mentions > 0]
        bar = max(float(np.quantile(known, WORST_SHARE)), INDIFFERENCE) if len(known) else INDIFFERENCE
        doubted = (measures < bar) & (scored.negative[pool.positions] > 0)
        return Condition(self, "standard", Wish(must=True), np.where(doubted, FAILS, FITS), bar - measures)

    def ranks(self, pool: Pool, profile: Profile) -> bool:
        return profile.social and bool(self.scored(pool.snapshot, profile).mentions.any())

    def measures(self, pool: Pool, profile: Profile) -> Floats | None:
        if not profile.social:
            return None
        scored = self.scored(pool.snapshot, profile)
        return np.where(scored.mentions > 0, scored.score, np.nan)[pool.positions]

    def column(self, pool: Pool, profile: Profile) -> Column:
        snapshot, rows = pool.snapshot, pool.positions
        scored = self.scored(snapshot, profile)

        def thresholds() -> tuple[float, float, float]:
            p = self.clear_gap(scored)
            q = min(scored.usual_interval / INTERVAL_OVER_Q, p / P_OVER_Q)
            return round(q, 2), round(p, 2), round(max(LEAST_VETO, V_OVER_P * p), 2)

        key = (self.name, profile.index, snapshot.tallies.recency(profile))
        usual, (q, p, v) = snapshot.remember(key, lambda: (self.usual(scored), thresholds()))
        return Column(
            self,
            Scale.SCORE,
            values=scored.score[rows],
            known=scored.mentions[rows] > 0,
            usual=usual,
            q=q,
            p=p,
            v=v,
            low=scored.low[rows],
            high=scored.high[rows],
            mentions=scored.mentions[rows],
        )

    def caveats(self, pool: Pool, profile: Profile, wish: Wish) -> Iterator[Caveat]:
        if not profile.social:
            yield Caveat("not_social", self)
