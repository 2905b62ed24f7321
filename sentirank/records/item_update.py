"""What a file or a program says of an item."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class ItemUpdate:
    """None clears a stored value; a key that is left out keeps it."""

    id: str
    name: str | None = None
    attributes: dict[str, Any] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)
    rest: dict[str, Any] = field(default_factory=dict)
    implied: bool = False  # known only from reviews, so it yields to what is stored
    nulls: set[str] = field(default_factory=set)
    """The attributes and details whose cell was None itself, and not just empty."""
