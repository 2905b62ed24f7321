"""Opening hours, and the moments that people ask about."""

import re
from dataclasses import dataclass
from typing import NamedTuple

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
"""The days as profiles name them."""
DAY, WEEK = 24 * 60, 7 * 24 * 60  # in minutes
_MOMENT = re.compile(rf"(?:(?P<day>{'|'.join(DAYS)})\s*)?(?:(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d))?")


class Moment(NamedTuple):
    """A day of the week, from 0 for Monday, and a minute of that day. None means any."""

    day: int | None
    minute: int | None

    @classmethod
    def parse(cls, text: str) -> "Moment | None":
        """From a wish such as "sunday 13:00", "sunday" or "22:30"."""
        found = _MOMENT.fullmatch(text.strip().lower())
        if not found or not found[0]:
            return None
        day = DAYS.index(found["day"]) if found["day"] else None
        return cls(day, 60 * int(found["hour"]) + int(found["minute"]) if found["hour"] else None)


class Opening(NamedTuple):
    """In minutes from Monday midnight. It may close past the end of the week."""

    opens: int
    closes: int

    def holds(self, day: int, minute: int | None) -> bool:
        if minute is None:
            return self.opens // DAY == day
        return (day * DAY + minute - self.opens) % WEEK < self.closes - self.opens


@dataclass(frozen=True, slots=True)
class Hours:
    text: str
    """As the source wrote them."""
    openings: tuple[Opening, ...]
    """Empty if the text could not be read."""

    def is_open(self, moment: Moment) -> bool:
        days = range(len(DAYS)) if moment.day is None else [moment.day]
        return any(opening.holds(day, moment.minute) for opening in self.openings for day in days)
