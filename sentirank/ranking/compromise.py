"""Who in a group gives up what, against their own first choice among the items that suit everyone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from sentirank.ranking.column import Column
from sentirank.ranking.standings import Standings
from sentirank.records.profile import Profile

_GREATEST_LOSS = 2  # in multiples of p, so that weights still decide between two large losses
_SHORTLIST = 300  # outranking is quadratic, and here it runs once for each person


@dataclass(frozen=True)
class Concession:
    person: str
    lost: Column | None
    """Where the group's choice falls furthest short of theirs; None if nowhere."""
    theirs: int
    """The row of their own first choice."""


def concessions(standings: Standings, members: Mapping[str, Profile]) -> Iterator[Concession]:
    for person, profile in members.items():
        own = Standings.of(standings.pool, profile)
        (chosen,), theirs = standings.order(1), _first_choice(own)
        losses = [
            (column.weight * min(column.in_steps(gap), _GREATEST_LOSS), column)
            for column in own.columns
            if (gap := column.lead(theirs, chosen) or 0) > column.q
        ]
        _, lost = max(losses, key=lambda loss: loss[0], default=(0, None))
        yield Concession(person, lost, theirs)


def _first_choice(own: Standings) -> int:
    """In a long list, it is sought among the best by a weighted sum."""
    if len(own.pool) <= _SHORTLIST or not own.columns:
        return own.order(1)[0]
    merits = np.sum([column.weight * column.in_steps(column.gains) for column in own.columns], axis=0)
    rows = np.sort(np.argsort(-merits, kind="stable")[:_SHORTLIST])
    (first,) = Standings.of(own.pool.subset(rows), own.profile).order(1)
    return int(rows[first])
