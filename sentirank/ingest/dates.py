"""Dates. Whether 3/4/2024 is in March or April is settled by the whole column, never guessed."""

import re
import unicodedata
from collections import defaultdict
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any, Literal

from sentirank.ingest.cells import as_text
from sentirank.ingest.vocabulary import say
from sentirank.support.errors import SentiRankError

Order = Literal["day-first", "month-first"]

_NUMERIC = re.compile(r"(?<![\d:./-])(\d{1,2})([/.-]| )(\d{1,2})(?:\2|, )(\d{4}|\d{2})(?![\d:])")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[- ][A-Za-z]{3}[- ]\d\d$")
_MONTH = re.compile(r"(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|^\d{4}[/.-]\d|^\d\d?/\d{4}$")
_SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30)
_EPOCH = datetime(1970, 1, 1)


def order_shown(cell: Any) -> Order | Literal["either"] | None:
    """What one cell says of its column's order: "either" if it reads differently in each."""
    if not isinstance(cell, str) or not (found := _NUMERIC.search(cell)):
        return None
    first, second = int(found[1]), int(found[3])
    if first == second or min(first, second) > 12:
        return None
    if first > 12 or (found[2] == "." and second <= 12):
        return "day-first"
    return "month-first" if second > 12 else "either"


def parse_date(cell: Any, order: Order | None = None) -> datetime | None:
    """The moment as written, without its time zone; None for "3 days ago" and the like."""
    if not (text := as_text(cell)[:80]):
        return None
    if isinstance(cell, date):
        return _parse(cell.isoformat(), False)
    return _parse(text, order == "day-first")


@lru_cache(maxsize=20_000)
def _parse(text: str, day_first: bool) -> datetime | None:
    try:
        moment = _moment(unicodedata.normalize("NFKC", text), day_first)
    except (ValueError, OverflowError, ArithmeticError):
        return None
    return moment.replace(tzinfo=None, microsecond=0) if moment and 1971 <= moment.year < 2200 else None


def _moment(text: str, day_first: bool) -> datetime | None:
    if re.match(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?(?:\.\d+)?Z?)?$|(?:19|20)\d{6}$", text):
        return datetime.fromisoformat(text)
    if re.fullmatch(r"\d+(?:\.\d+)?", text):
        count = float(text)
        if 20_000 < count < 80_000:
            return _SPREADSHEET_DAY_ZERO + timedelta(seconds=round(count * 86_400))
        return _EPOCH + timedelta(seconds=count / 1000 if count > 1e11 else count)
    numeric = bool(_NUMERIC.search(text))
    if not numeric and not (_YEAR.search(text) and _MONTH.search(text)):
        return None
    from dateutil import parser

    start = datetime(2000, 1, 1)
    return parser.parse(text, default=start, dayfirst=day_first and numeric, fuzzy=True, ignoretz=True)


class DateOrders:
    """The order of a column's dates. In files that were pasted together, it may differ by item."""

    def __init__(self, source: str, stated: Order | None) -> None:
        self._source, self._stated = source, stated
        self._shown: dict[str, set[Order]] = defaultdict(set)
        self._doubtful: dict[str, tuple[int, str]] = {}

    def see(self, line: int, cell: Any, item: str) -> None:
        shown = None if self._stated else order_shown(cell)
        if shown == "either":
            self._doubtful.setdefault(item, (line, cell.strip()))
        elif shown:
            self._shown[item].add(shown)

    def settle(self) -> None:
        overall = set[Order]().union(*self._shown.values())
        self._stated = self._stated or (min(overall) if len(overall) == 1 else None)
        for item, (line, value) in () if self._stated else self._doubtful.items():
            if len(self._shown[item]) != 1:
                raise SentiRankError(
                    say(
                        "rows.dates_disagree" if overall else "rows.dates_unsettled",
                        path=self._source,
                        line=line,
                        cell=value,
                    )
                )

    def of(self, item: str) -> Order | None:
        return self._stated or min(self._shown.get(item, ()), default=None)
