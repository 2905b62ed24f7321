"""What is shown of an item but is no attribute: its address, link, hours and rating, and whether it has closed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sentirank.ingest.amounts import count
from sentirank.ingest.cells import Unread, as_text, decoded, missing, repaired, yes_or_no
from sentirank.ingest.contents import is_link, share
from sentirank.ingest.datasets import Row
from sentirank.ingest.hours import read_hours
from sentirank.ingest.ratings import out_of_five, rating_in, top_of_scale
from sentirank.ingest.vocabulary import pattern, say

_MOST_SHUT = 1 / 3  # where more of a file say just "Closed", it was made at night


class Detail(NamedTuple):
    key: str
    """As it is stored."""
    field: str
    """The one whose cell it is counted under, if any."""
    value: Any


class DetailReader:
    def __init__(self, rows: Sequence[Row], columns: Mapping[str, str]) -> None:
        """`rows` hold their cells by field."""
        ratings = (rating_in(row.get("rating")) for row in rows)
        self._top = top_of_scale(
            Counter(each.value for each in ratings if each and not each.top), columns.get("rating", "")
        )
        statuses = [as_text(row["status"]) for row in rows if not missing(row.get("status"))]
        self._closed_is_shut = share(statuses, pattern("just_closed").fullmatch) <= _MOST_SHUT and not any(
            map(pattern("time_of_day").search, statuses)
        )

    def details(self, row: Row) -> Iterator[Detail]:
        if "address" in row:
            yield Detail("address", "address", _address(row["address"]))
        if "link" in row:
            link = repaired(as_text(row["link"]))
            yield Detail("link", "link", link if is_link(link) else None)
        if "hours" in row:
            yield from _hours(row)
        if "rating" in row:
            yield Detail("rating", "rating", out_of_five(row["rating"], self._top))
        if "rating_count" in row:
            ratings = count(row["rating_count"])
            unread = ratings is None and not missing(row["rating_count"])
            yield Detail("rating_count", "rating_count", Unread() if unread else float(ratings or 0) or None)
        if signs := list(self._signs_of_closing(row)):
            yield max(signs, key=lambda sign: (sign.value is True, sign.value is False))

    def _signs_of_closing(self, row: Row) -> Iterator[Detail]:
        for field in ("closed", "temporarily_closed", "is_open"):
            if field in row:
                flag = yes_or_no(row[field])
                if flag is None:
                    yield Detail("closed", field, _status(row[field]))
                else:
                    yield Detail("closed", field, flag != (field == "is_open"))
        if "status" in row:
            just_closed = self._closed_is_shut and pattern("just_closed").fullmatch(as_text(row["status"]))
            yield Detail("closed", "status", True if just_closed else _status(row["status"]))
        if isinstance(row.get("hours"), str) and pattern("shut").search(row["hours"]):
            yield Detail("closed", "hours", True)


def _status(cell: Any) -> bool | Unread | None:
    """Whether it says that the place has closed."""
    if missing(cell):
        return None
    if pattern("shut").search(text := as_text(cell)):
        return True
    return False if pattern("trading").fullmatch(text) or pattern("time_of_day").search(text) else Unread()


def _address(cell: Any) -> str | None:
    lines = decoded(cell)
    if isinstance(lines, list):
        cell = ", ".join(as_text(line) for line in lines if not missing(line))
    return None if missing(cell) else " ".join(repaired(as_text(cell)).split())


def _hours(row: Row) -> Iterator[Detail]:
    if missing(row["hours"]) or not (hours := read_hours(row["hours"])).text:
        yield from (Detail("schedule", "hours", None), Detail("hours", "", None))
        return
    if not missing(row.get("days_off")) and yes_or_no(row["days_off"]) is not False:
        hours = read_hours(say("hours.days_off", hours=hours.text, days=as_text(row["days_off"])))
    yield Detail("schedule", "hours", hours if hours.openings else Unread())
    yield Detail("hours", "", hours.text)
