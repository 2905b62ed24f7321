"""What an import made of each column of a file, as data and as lines to print."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, NamedTuple

from sentirank.ingest.cells import Unread, as_text
from sentirank.ingest.datasets import OWNER_ROW, Dataset
from sentirank.ingest.vocabulary import say
from sentirank.records.hours import DAY, DAYS, Hours, Opening
from sentirank.records.price import Band
from sentirank.support.text import printable, storable

MOST_PROBLEMS = 100
_LONGEST_SAMPLE = 48
_MOST_NAMED = 25  # columns in a line


class Problem(NamedTuple):
    """A cell that could not be read."""

    line: int
    field: str
    cell: str
    reason: str


@dataclass
class _Cells:
    """What became of one column's cells."""

    written: str | None = None
    read: str | None = None
    empty: int = 0
    unread: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)


class Account:
    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._cells: dict[tuple[str, str], _Cells] = defaultdict(_Cells)
        self._used: dict[tuple[str, str], None] = {}
        self.consulted = set(dataset.consulted)
        """Columns that were read, though no one field stands for them: tags, flags and a layout's own."""
        self.hints: dict[str, str] = {}
        """The field that a column might serve."""
        self.notes = list(dataset.notes)
        self.problems: list[Problem] = []
        """The first cells that could not be read."""
        self.currencies = Counter[str]()
        """How many prices show each currency."""
        self.currency: str | None = None
        """The one in which the prices were read, if the file shows any."""

    def use(self, columns: Mapping[str, str]) -> None:
        self._used |= dict.fromkeys(columns.items())

    def record(self, line: int, field: str, column: str, cell: Any, value: Any) -> None:
        """Count a cell by its value, which is None for an empty one."""
        cells = self._cells[field, column]
        if value is None:
            cells.empty += 1
        elif isinstance(value, Unread):
            self._unread(line, field, cells, cell, value.reason)
        elif cells.read is None:
            cells.written, cells.read = _shown(cell), _shown(_state(value) if isinstance(value, bool) else value)

    def _unread(self, line: int, field: str, cells: _Cells, cell: Any, reason: str) -> None:
        cells.unread[reason] += 1
        if reason not in cells.examples:
            cells.examples[reason] = _shown(cell)
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append(Problem(line, field, _shown(cell), reason))

    def to_json(self) -> dict[str, Any]:
        matched = {column for _, column in self._used}
        used = matched | self.consulted | self._dataset.made | {OWNER_ROW}
        unused = [
            column
            for column in self._dataset.columns
            if used.isdisjoint((column, column.partition(".")[0])) and self._first_cell(column)
        ]
        return {
            "file": self._dataset.name,
            "columns": [self._column_json(field, column) for field, column in self._used],
            "unused": [{"column": storable(column), "field": self.hints.get(column)} for column in unused],
            "consulted": sorted(
                storable(column) for column in self.consulted - matched - self._dataset.made if self._first_cell(column)
            ),
            "notes": self.notes,
            "problems": [problem._asdict() for problem in self.problems],
        }

    def _column_json(self, field: str, column: str) -> dict[str, Any]:
        cells = self._cells.get((field, column))
        if cells is None:  # it is taken as it stands
            sample = self._first_cell(column)
            cells = _Cells(sample, sample)
        return {"field": field, "column": storable(column), **vars(cells), "unread": dict(cells.unread)}

    def _first_cell(self, column: str) -> str | None:
        return next(map(_shown, self._dataset.filled(column)), None)


def account_lines(account: Mapping[str, Any], kind: Literal["items", "reviews"]) -> Iterator[str]:
    """For a terminal, from `Account.to_json`."""
    yield say(f"account.{kind}", file=account["file"])
    yield from (_column_line(column) for column in account["columns"] if column["read"] or column["unread"])
    if account["consulted"]:
        yield say("account.consulted", columns=_some_of(account["consulted"]))
    if account["unused"]:
        yield _unused_line(account["unused"])
    yield from account["notes"]


def _column_line(column: Mapping[str, Any]) -> str:
    line = say("account.column", **column)
    if column["read"] is not None:
        line += say("account.sample" if column["read"] == column["written"] else "account.converted", **column)
    for reason, count in column["unread"].items():
        line += say("account.unread", count=count, reason=reason, cell=column["examples"][reason])
    return line


def _unused_line(unused: list[Mapping[str, Any]]) -> str:
    def named(column: str, field: str | None) -> str:
        if field is None:
            return column
        return say("account.hinted", column=column, option=f"--map {shlex.quote(f'{field}={column}')}")

    hinted_first = sorted(unused, key=lambda each: each["field"] is None)
    return say("account.unused", columns=_some_of([named(**each) for each in hinted_first]))


def _some_of(names: list[str]) -> str:
    others = len(names) - _MOST_NAMED
    return ", ".join(names if others <= 0 else [*names[:_MOST_NAMED], say("account.more", count=others)])


def _state(closed: bool) -> str:
    return say("account.closed" if closed else "account.open")


def _shown(value: Any) -> str:
    text = " ".join(printable(storable(_as_words(value)[: 4 * _LONGEST_SAMPLE])).split())
    return text if len(text) <= _LONGEST_SAMPLE else text[: _LONGEST_SAMPLE - 1] + "…"


def _as_words(value: Any) -> str:
    match value:
        case Band(low, high):
            return "–".join("…" if end is None else _as_words(end) for end in (low, high))
        case datetime():
            return value.date().isoformat()
        case float():
            return f"{value:.10g}"
        case Hours():
            return ", ".join(map(_opening_in_words, value.openings))
        case dict():
            return ", ".join(_as_words(part) for part in value.values() if part is not None)
        case list():
            return ", ".join(map(_as_words, value))
    return as_text(value)


def _opening_in_words(opening: Opening) -> str:
    opens, closes = ("{:02}:{:02}".format(*divmod(minute % DAY, 60)) for minute in opening)
    return f"{DAYS[opening.opens // DAY][:3].title()} {opens}–{closes}"
