"""The performance table: attributes seen through the wishes, beside the review scores."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from sentirank.ranking.column import Column
from sentirank.ranking.criteria import kinds
from sentirank.ranking.criteria.base import Criterion
from sentirank.ranking.pool import Pool
from sentirank.records.profile import Profile
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import joined, say


def ranked_by(pool: Pool, profile: Profile) -> list[Criterion]:
    """The criteria that have a column. A weight of 0 removes one, veto and all."""
    offered = (criterion for kind in kinds() for criterion in kind.offered(pool, profile))
    return [each for each in offered if each.weight(profile) > 0 and each.ranks(pool, profile)]


def require_some_weight(pool: Pool, profile: Profile) -> None:
    if 0 not in profile.weights.values() or ranked_by(pool, profile):
        return
    if removed := ranked_by(pool, profile.model_copy(update={"weights": {}})):
        raise SentiRankError(say("faults.no_weight", labels=joined([each.label for each in removed], "or")))


def build_columns(pool: Pool, profile: Profile) -> list[Column]:
    columns = []
    for criterion in ranked_by(pool, profile):
        column = criterion.column(pool, profile).with_thresholds(criterion.thresholds)
        column = column.with_thresholds(profile.thresholds.get(criterion.name))
        columns.append(replace(column, weight=criterion.weight(profile)))
    return columns


def group_columns(pool: Pool, people: Mapping[str, Profile]) -> list[Column]:
    """Each person's weights add up to the same. People share a column where its values are the same for them."""
    if len(people) == 1:
        return build_columns(pool, *people.values())
    merged: dict[str, Column] = {}
    for person, profile in people.items():
        own = build_columns(pool, profile)
        total = sum(column.weight for column in own)
        for column in own:
            share, earlier = column.weight / total, merged.get(column.name)
            if earlier and np.array_equal(earlier.values, column.values):
                merged[earlier.name] = replace(earlier, weight=earlier.weight + share)
            else:
                added = replace(column, weight=share, person=person if earlier else None)
                merged[added.name] = added
    return list(merged.values())
