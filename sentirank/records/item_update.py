"""What a file or a program says of an item."""

from dataclasses import dataclass, field
from typing import Any

from sentirank.records.identity import Identity


@dataclass
class ItemUpdate:
    """A value of None was empty or unreadable, and a key that is left out had no cell. Both keep what is stored."""

    id: str
    name: str | None = None
    attributes: dict[str, Any] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)
    rest: dict[str, Any] = field(default_factory=dict)
    implied: bool = False  # known only from reviews, so it yields to what is stored
    nulls: set[str] = field(default_factory=set)
    """The attributes and details whose cell was None itself, and not just empty."""
    identity: Identity | None = None
    """Only an export has this."""
