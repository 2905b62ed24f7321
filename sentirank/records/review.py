"""One person's text about one item."""

from dataclasses import dataclass
from datetime import datetime

LONGEST_REVIEW = 100_000  # characters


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
