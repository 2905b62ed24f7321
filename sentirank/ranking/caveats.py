"""What a person must be told beside a ranking: no wish is ever dropped in silence."""

from collections.abc import Iterator

from sentirank.ranking.criteria import criterion_named
from sentirank.ranking.criteria.base import Caveat
from sentirank.ranking.criteria.distance import DistanceCriterion
from sentirank.ranking.criteria.topic import TopicCriterion
from sentirank.ranking.pool import Pool
from sentirank.records.criteria import DISTANCE
from sentirank.records.profile import Profile


def caveats_of(pool: Pool, profile: Profile) -> Iterator[Caveat]:
    for name, wish in profile.wishes.items():
        yield from criterion_named(pool.domain, name).caveats(pool, profile, wish)
    if profile.social:
        unmentioned = (topic for topic in TopicCriterion.offered(pool, profile) if not topic.ranks(pool, profile))
        yield from (Caveat("unmentioned", topic) for topic in unmentioned)
    for name, weight in profile.weights.items():
        if weight > 1 and name not in profile.wishes:
            criterion = criterion_named(pool.domain, name)
            if not criterion.ranks(pool, profile) and (caveat := criterion.unranked(pool, profile)):
                yield caveat
    if far := DistanceCriterion(pool.domain, DISTANCE).out_of_reach(pool, profile):
        yield far
    yield from _on_recency(pool, profile)


def _on_recency(pool: Pool, profile: Profile) -> Iterator[Caveat]:
    tallies = pool.snapshot.tallies
    if (profile.recent_months or profile.half_life_months) and not tallies.newest_month:
        yield Caveat("undated")
    elif first := tallies.first_month(profile):
        year, month = divmod(first, 12)
        yield Caveat("since", value=f"{year}-{month + 1:02}")
