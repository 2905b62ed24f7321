"""What the layouts' `derive` functions share. A row may come from JSON, or as text from a CSV of it."""

from collections.abc import Iterable, Mapping
from typing import Any

Row = Mapping[str, Any]

DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def entries(cell: Any) -> list[dict[str, Any]]:
    return [entry for entry in cell if isinstance(entry, dict)] if isinstance(cell, list) else []


def first_filled(row: Row, *columns: str) -> Any:
    return next((row[column] for column in columns if row.get(column)), None)


def dollar_signs(level: Any) -> str | None:
    """From a level of 1 to 4."""
    digit = str(level).removesuffix(".0")
    return "$" * int(digit) if digit in ("1", "2", "3", "4") else None


def hours_text(openings: Iterable[tuple[int, int, int]]) -> str:
    """From the day, with 0 for Monday, and the minutes of that day at which it opens and closes."""

    def clock(minute: int) -> str:
        return "{:02}:{:02}".format(*divmod(minute % (24 * 60), 60))

    return ", ".join(f"{DAYS[day % 7]} {clock(opens)}-{clock(closes)}" for day, opens, closes in openings)


def minutes(hhmm: Any) -> int:
    hour, minute = divmod(int(hhmm), 100)
    return 60 * hour + minute
