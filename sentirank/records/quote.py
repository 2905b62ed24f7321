"""A review sentence, to show as evidence."""

import datetime
from dataclasses import dataclass

QUOTABLE_LENGTHS = range(30, 130)  # characters: a whole thought that fits two lines


@dataclass(frozen=True)
class Quote:
    text: str
    aspect: str
    polarity: str
    date: datetime.date | None = None
    review: str | None = None
    """The review's id, if its file gave one."""
    language: str = "en"
