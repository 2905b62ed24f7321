"""Opening hours, as the openings of an ordinary week."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from sentirank.ingest.cells import as_text, decoded, missing, repaired
from sentirank.ingest.hour_rules import in_osm_syntax
from sentirank.ingest.vocabulary import pattern
from sentirank.ingest.weekdays import is_weekday
from sentirank.records.hours import DAY, WEEK, Hours, Opening

_LONGEST_TEXT = 2000
_A_MONDAY = datetime(2024, 1, 1)  # any year would do, but the result must not depend on today
_FORTNIGHTS = range(0, 52, 2)
_NO_FIXED_TIME = re.compile(r'["+]|sun(?:rise|set)|dawn|dusk|unknown|\d{4}')  # comments, open ends, one year only


def read_hours(cell: Any) -> Hours:
    """From text, or from a list or a table of days. It has no openings if any part could not be read."""
    text = repaired(_as_text(decoded(cell)))
    return Hours(text, _openings(text) if len(text) <= _LONGEST_TEXT else ())


def _as_text(cell: Any) -> str:
    if isinstance(cell, Mapping):
        days = {key: hours for key, hours in cell.items() if is_weekday(str(key))}
        if days:
            return "; ".join(f"{day} {_as_text(hours)}" for day, hours in days.items() if not missing(hours or None))
        return _entry(cell)
    if isinstance(cell, list | tuple):
        return ", ".join(filter(None, map(_as_text, cell)))
    return "" if isinstance(cell, bool) or missing(cell) else as_text(cell)


def _entry(entry: Mapping[Any, Any]) -> str:
    """Such as {"day": "Monday", "opens": "11:00", "closes": "22:00"}, or with the hours in one piece."""
    parts = {str(key): text for key, cell in entry.items() if not str(key).startswith("@") and (text := _as_text(cell))}
    days, opens, closes = (
        [parts.pop(key) for key in list(parts) if pattern(role).search(key)]
        for role in ("day_key", "opens_key", "closes_key")
    )
    names = [re.sub(r"https?://schema\.org/", "", day) for day in days]
    return " ".join([*names, " - ".join(opens + closes), *parts.values()]).replace("  ", " ").strip()


@lru_cache(maxsize=10_000)
def _openings(text: str) -> tuple[Opening, ...]:
    from opening_hours import validate

    is_osm = validate(text)
    if rewritten := in_osm_syntax(text, strictly_ordered=is_osm):
        return _week_of(rewritten, _A_MONDAY)
    if is_osm and ":" in text and not _NO_FIXED_TIME.search(text):
        return _all_year(text)
    return ()


def _all_year(rules: str) -> tuple[Opening, ...]:
    """The openings that every season shares. A week unlike any other is a holiday."""
    weeks = Counter(_week_of(rules, _A_MONDAY + timedelta(weeks=week)) for week in _FORTNIGHTS)
    seasons = [week for week, times in weeks.items() if times > 1] or list(weeks)
    shared = seasons.pop()
    for season in seasons:
        overlaps = (Opening(max(a.opens, b.opens), min(a.closes, b.closes)) for a in shared for b in season)
        shared = tuple(opening for opening in overlaps if opening.opens < opening.closes)
    return shared


def _week_of(rules: str, monday: datetime) -> tuple[Opening, ...]:
    from opening_hours import OpeningHours, State

    def minutes(moment: datetime) -> int:
        return (moment - monday) // timedelta(minutes=1)

    # From the day before to the day after, to see the nights at each end whole.
    intervals = OpeningHours(rules).intervals(monday - timedelta(days=1), monday + timedelta(days=9))
    stretches = [
        Opening(minutes(start), minutes(end)) for start, end, state, _ in intervals if end and state == State.OPEN
    ]
    return tuple(opening for stretch in stretches for opening in _by_day(stretch) if 0 <= opening.opens < WEEK)


def _by_day(stretch: Opening) -> Iterator[Opening]:
    """A place that stays open for days opens on each of them."""
    opens, closes = stretch
    if closes - opens <= DAY:
        yield stretch
        return
    while opens < closes:
        midnight = (opens // DAY + 1) * DAY
        yield Opening(opens, min(midnight, closes))
        opens = midnight
