"""Who in a group gives up what, against their own first choice among the items that suit everyone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from sentirank.ranking.column import Column
from sentirank.ranking.standings import Standings
from sentirank.records.profile import Profile

_GREATEST_LOSS = 2  # in multiples of p, so that weights still decide between two large losses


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
        (chosen,), (theirs,) = standings.order(1), own.order(1)
        losses = [
            (column.weight * min(column.in_steps(gap), _GREATEST_LOSS), column)
            for column in own.columns
            if (gap := column.lead(theirs, chosen) or 0) > column.q
        ]
        _, lost = max(losses, key=lambda loss: loss[0], default=(0, None))
        yield Concession(person, lost, theirs)
