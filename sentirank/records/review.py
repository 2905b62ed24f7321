"""One person's text about one item."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sentirank.records.identity import UNNAMED

LONGEST_REVIEW = 100_000  # characters
STORED_FIELDS = ("text", "key", "source_id", "original", "date", "stars", "votes", "total_votes", "source")


@dataclass
class Review:
    item: str
    text: str
    key: str = ""
    source_id: str | None = None
    original: str | None = None  # only where `text` is a repair of it
    date: datetime | None = None
    stars: float | None = None
    votes: int = 0
    total_votes: int | None = None
    source: str = UNNAMED
    votes_given: bool = field(default=True, compare=False)
    """False where the row has no votes that can be read, so that stored ones are kept."""

    def stored_fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in STORED_FIELDS}
