"""From a pool and a profile to an outcome: narrow, build the table, and outrank."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from sentirank.electre.outranking import check_size
from sentirank.ranking.caveats import caveats_of
from sentirank.ranking.checking import checked
from sentirank.ranking.compromise import Concession, concessions
from sentirank.ranking.conditions import Condition
from sentirank.ranking.criteria.base import Caveat
from sentirank.ranking.methods import ELECTRE, other_method
from sentirank.ranking.narrowing import (
    Impasse,
    WayOut,
    conditions_of,
    meeting_all,
    nearest_misses,
    only_by_hearsay,
    why_empty,
)
from sentirank.ranking.pool import Pool
from sentirank.ranking.standings import Standings
from sentirank.ranking.table import group_columns, require_some_weight
from sentirank.ranking.workload import check_columns, check_searches, check_values
from sentirank.records.profile import Profile

SPEAKER = "you"  # in a group, whoever typed the wishes
_NEAR_MISS_POOL = 200


@dataclass(frozen=True)
class Outcome:
    standings: Standings
    """Of the items that fit or, if none does, of the nearest misses."""
    considered: int
    conditions: list[Condition]
    """With a verdict for each row of the standings."""
    caveats: list[Caveat]
    emptiness: Impasse | WayOut | None
    concessions: list[Concession]
    method: str

    @property
    def screened(self) -> int | None:
        """If there were too many to rank in full, how many were."""
        return self.standings.outranking.kept


def rank(
    pool: Pool, profile: Profile, group: Mapping[str, Profile] | None = None, method: str = ELECTRE, exact: bool = False
) -> Outcome:
    """With a `group`, everyone's musts hold and everyone has an equal say. Unless `exact`, a long list is screened."""
    ranker = other_method(method)
    check_values([profile, *(group or {}).values()])
    profile = checked(pool.domain, profile)
    members = _members(pool, profile, group or {})
    speaks = profile.wishes or profile.weights or profile.topics or not members
    people = members | {SPEAKER: profile} if speaks else members
    check_searches(pool.domain, people.values())
    pool = pool.without(key for person in (profile, *members.values()) for key in person.exclude)
    for person in people.values():
        require_some_weight(pool, person)

    conditions = [condition for person in people.values() for condition in conditions_of(pool, person)]
    rows = np.flatnonzero(meeting_all(conditions, len(pool)))
    considered = len(rows)
    if exact := exact or ranker is not None:
        check_size(considered)
    tiers, emptiness = only_by_hearsay(conditions, rows), None
    if len(pool) and not considered:
        emptiness = why_empty(conditions, len(pool))
        rows, tiers = nearest_misses(conditions, _NEAR_MISS_POOL)

    kept = pool.subset(rows)
    columns = group_columns(kept, people) if len(kept) else []
    if members:
        check_columns(len(columns))
    standings = Standings(kept, profile, columns, tiers, ranker, exact)
    return Outcome(
        standings=standings,
        considered=considered,
        conditions=[replace(condition, verdicts=condition.verdicts[rows]) for condition in conditions],
        caveats=[caveat for person in people.values() for caveat in caveats_of(pool, person)],
        emptiness=emptiness,
        concessions=list(concessions(standings, members)) if considered else [],
        method=method.lower(),
    )


def _members(pool: Pool, profile: Profile, group: Mapping[str, Profile]) -> dict[str, Profile]:
    """A group sets out from one place, and heeds the reviews or not as one."""
    shared = {"social": profile.social} | ({"origin": profile.origin} if profile.origin else {})
    return {name: checked(pool.domain, member).model_copy(update=shared) for name, member in group.items()}
