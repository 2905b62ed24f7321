"""Dates. Whether 3/4/2024 is in March or April is settled by the whole column, never guessed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from sentirank.ingest.cells import as_text, repaired
from sentirank.ingest.months import months_named
from sentirank.ingest.vocabulary import pattern, say
from sentirank.support.errors import SentiRankError

Order = Literal["day-first", "month-first"]

_LONGEST_CELL = 120
_MOST_MONTH_NAMES = 100  # in a column; past that, they are not months
_YEARS = range(1971, 2200)
_CENTURY_TURNS = 70  # '69 is 2069
_SPREADSHEET_DAY_ZERO, _SPREADSHEET_DAYS = datetime(1899, 12, 30), range(20_000, 80_000)
_EPOCH, _EPOCH_SECONDS = datetime(1970, 1, 1), range(700_000_000, 7_000_000_000)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?![^T ])|(?:19|20)\d{6}$")
_CLOCK = re.compile(
    r"(?<![\d:])(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?"
    r"(?:\s*(?P<half>[ap])\.?\s?m\b\.?)?(?:\s*(?:utc|gmt))?(?: ?[+-]\d\d:?\d\d)?"
)
_EITHER_WAY = re.compile(
    r"(?<![\d:./-])(?P<first>\d\d?)(?P<mark>[/-]|\. ?| )(?P<second>\d\d?)(?:(?P=mark)|, )(?P<year>\d{4}|\d\d)(?![\d:])"
)
_YEAR, _DAY, _NAME = r"(?P<year>(?:19|20)\d\d)(?!\d)", r"(?P<day>\d\d?)(?!\d)", r"(?P<month>[^\s\d,.:;/()'-]{3,})\.?"
_OF, _ORDINAL = pattern("date_joiner").pattern, pattern("ordinal").pattern
_SHAPES = [
    re.compile(rf"(?<!\d){shape}")
    for shape in (
        rf"{_YEAR} ?[/.年년-] ?(?P<month>\d\d?)(?!\d)(?: ?[/.月월-] ?{_DAY})?",
        rf"{_DAY} {pattern('numbered_month').pattern} (?P<month>\d\d?){_OF}{_YEAR}",
        rf"{_DAY}{_ORDINAL}(?:{_OF})?{_NAME}(?:{_OF})?{_YEAR}",
        rf"{_NAME}[ /-]{_DAY}{_ORDINAL}{_OF}{_YEAR}",
        rf"{_DAY}[ /-]{_NAME}[ /-]'?(?P<year>\d\d)\s*$",
        rf"{_YEAR}\.?[ -]{_NAME}[ -]{_DAY}",
        rf"{_NAME}{_OF}{_YEAR}",
        rf"(?<![/.-])(?P<month>\d\d?)/{_YEAR}",
    )
]


class _Written(NamedTuple):
    """A date's parts. A month alone stands for its first day."""

    year: int
    month: str
    day: int
    clock: time
    either_way: bool = False
    """Day and month may be the other way round."""
    dotted: bool = False


class DateColumn:
    """Show it every cell with `see`, then `settle`, then `read`. Pasted files may differ in order by item."""

    def __init__(self, source: str = "", stated: Order | None = None) -> None:
        self._source, self._order = source, stated
        self._shown: dict[str, set[Order]] = defaultdict(set)
        self._doubtful: dict[str, tuple[int, str]] = {}
        self._names: set[str] = set()
        self._months: Mapping[str, int] = {}

    def see(self, line: int, cell: Any, item: str = "") -> None:
        parts = _parts(cell)
        if not isinstance(parts, _Written):
            return
        if not parts.month.isdigit() and len(self._names) < _MOST_MONTH_NAMES:
            self._names.add(parts.month)
        if parts.either_way and not self._order:
            first, second = int(parts.month), parts.day
            if first > 12 or (parts.dotted and second <= 12):
                self._shown[item].add("day-first")
            elif second > 12:
                self._shown[item].add("month-first")
            elif first != second:
                self._doubtful.setdefault(item, (line, as_text(cell)))

    def settle(self) -> None:
        self._months = months_named(self._names)
        overall = set[Order]().union(*self._shown.values())
        if not self._order and len(overall) == 1:
            (self._order,) = overall
        for item, (line, cell) in () if self._order else self._doubtful.items():
            if len(self._shown[item]) != 1:
                fault = "rows.dates_disagree" if overall else "rows.dates_unsettled"
                raise SentiRankError(say(fault, path=self._source, line=line, cell=cell))

    def read(self, cell: Any, item: str = "") -> datetime | None:
        """The moment as written, without its time zone; None for "3 days ago" and the like."""
        parts = _parts(cell)
        if not isinstance(parts, _Written):
            return parts
        month, day = int(parts.month) if parts.month.isdigit() else self._months.get(parts.month, 0), parts.day
        if parts.either_way and self._is_day_first(parts, item):
            month, day = day, month
        try:
            return _if_plausible(datetime.combine(date(parts.year, month, day), parts.clock))
        except ValueError:
            return None

    def _is_day_first(self, parts: _Written, item: str) -> bool:
        if max(int(parts.month), parts.day) > 12:
            return int(parts.month) > 12
        return (self._order or min(self._shown.get(item, ()), default=None)) == "day-first"


def read_dates(cells: Iterable[Any], order: Order) -> list[datetime | None]:
    column, cells = DateColumn(stated=order), list(cells)
    for cell in cells:
        column.see(0, cell)
    column.settle()
    return [column.read(cell) for cell in cells]


def _parts(cell: Any) -> datetime | _Written | None:
    text = cell.isoformat() if isinstance(cell, date) else as_text(cell)[:_LONGEST_CELL]
    if _ISO.match(text):
        with suppress(ValueError):
            return _if_plausible(datetime.fromisoformat(text))
    return _parsed(text) if text else None


@lru_cache(maxsize=20_000)
def _parsed(text: str) -> datetime | _Written | None:
    text = " ".join(unicodedata.normalize("NFKC", repaired(text)).lower().split())
    if re.fullmatch(r"\d+(?:\.\d+)?(?:e\+?\d\d)?", text):
        return _counted(float(text))
    clock = _CLOCK.search(text)
    text = " ".join(_CLOCK.sub(" ", text).split())
    if found := _EITHER_WAY.search(text):
        year, dotted = _in_full(found["year"]), found["mark"].startswith(".")
        return _Written(year, found["first"], int(found["second"]), _time(clock), either_way=True, dotted=dotted)
    for shape in _SHAPES:
        if found := shape.search(text):
            return _Written(
                _in_full(found["year"]), found["month"], int(found.groupdict().get("day") or 1), _time(clock)
            )
    return None


def _counted(count: float) -> datetime | None:
    """A spreadsheet's days, or Unix time in seconds or in thousandths of them, down to nanoseconds."""
    if int(count) in _SPREADSHEET_DAYS:
        return _if_plausible(
            _SPREADSHEET_DAY_ZERO + timedelta(seconds=round(count * timedelta(days=1).total_seconds()))
        )
    for per_second in (1, 10**3, 10**6, 10**9):
        if (seconds := int(count / per_second)) in _EPOCH_SECONDS:
            return _EPOCH + timedelta(seconds=seconds)
    return None


def _in_full(digits: str) -> int:
    year = int(digits)
    if len(digits) > 2:
        return year
    return year + (2000 if year < _CENTURY_TURNS else 1900)


def _time(clock: re.Match[str] | None) -> time:
    if clock is None:
        return time()
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    try:
        return time(hour, int(clock["minute"]), int(clock["second"] or 0))
    except ValueError:
        return time()


def _if_plausible(moment: datetime) -> datetime | None:
    return moment.replace(tzinfo=None, microsecond=0) if moment.year in _YEARS else None
