"""What a line is understood against."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sentirank.keeping.snapshot import Snapshot
from sentirank.records.profile import Profile


@dataclass(frozen=True)
class Situation:
    snapshot: Snapshot
    profile: Profile = field(default_factory=Profile)
    """The wishes so far."""
    shown: Sequence[str] = ()
    """The ids of the items on the screen."""
    offset: int = 0
    """An item's number on the screen is offset + its index in `shown` + 1."""
    earlier: Sequence[str] = ()
    """The ids on the pages before, which keep their numbers."""
    focus: str | None = None
    """The item in hand."""
    asking: str | None = None
    """The chat's open question: "origin", "tradeoff", "attribute" or "confirm"."""
    about: Sequence[str] = ()
    """That question's criterion, or its items' ids."""
    supplied: frozenset[str] = frozenset()
    """Attributes that the request gives values for."""

    def records(self, attribute: str) -> bool:
        return attribute in self.supplied or self.snapshot.facts.records(attribute)
