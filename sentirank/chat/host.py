"""What a chat needs of whoever starts it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from sentirank.explaining.results import Ranking
from sentirank.keeping.snapshot import Snapshot
from sentirank.records.profile import Profile


class Shelf(Protocol):
    """Profiles by name."""

    def names(self) -> list[str]: ...
    def load(self, name: str) -> Profile: ...
    def save(self, name: str, profile: Profile) -> None: ...


@dataclass(frozen=True)
class Host:
    snapshot: Callable[[], Snapshot]
    """The catalogue as it is now."""
    notices: Callable[[Ranking, str | None], list[str]]
    """The plugins' lines on a ranking, or on one item."""
    shelf: Shelf | None
    """None where a chat may not touch files."""
