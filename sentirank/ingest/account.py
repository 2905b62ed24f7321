"""What an import made of each column of a file, as data and as lines to print."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, NamedTuple

from sentirank.ingest.cells import as_text, missing
from sentirank.ingest.datasets import Dataset
from sentirank.ingest.vocabulary import say
from sentirank.records.price import Band
from sentirank.support.text import printable, storable
from sentirank.support.wording import figure

MOST_PROBLEMS = 100
_LONGEST_SAMPLE = 48
_MOST_UNUSED_SHOWN = 25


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
        self.consulted: set[str] = set()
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
        """Count a cell by its value. One that holds something and gave None was not understood."""
        cells = self._cells[field, column]
        if value is not None:
            if cells.read is None:
                cells.written, cells.read = _shown(cell), _shown(value)
        elif missing(cell):
            cells.empty += 1
        else:
            self.unread(line, field, column, cell, say("unread.value"))

    def unread(self, line: int, field: str, column: str, cell: Any, reason: str) -> None:
        cells = self._cells[field, column]
        cells.unread[reason] += 1
        if reason not in cells.examples:
            cells.examples[reason] = _shown(cell)
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append(Problem(line, field, _shown(cell), reason))

    def to_json(self) -> dict[str, Any]:
        used = {column for _, column in self._used} | self.consulted
        unused = [column for column in self._dataset.columns if column not in used and self._first_cell(column)]
        return {
            "file": self._dataset.name,
            "columns": [self._column_json(field, column) for field, column in self._used],
            "unused": [{"column": storable(column), "field": self.hints.get(column)} for column in unused],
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
    yield from map(_column_line, account["columns"])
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
    names = [named(**each) for each in hinted_first[:_MOST_UNUSED_SHOWN]]
    if len(unused) > len(names):
        names.append(say("account.more", count=len(unused) - len(names)))
    return say("account.unused", columns=", ".join(names)) + say("account.how_to_map")


def _shown(value: Any) -> str:
    text = " ".join(printable(storable(_as_words(value)[: 4 * _LONGEST_SAMPLE])).split())
    return text if len(text) <= _LONGEST_SAMPLE else text[: _LONGEST_SAMPLE - 1] + "…"


def _as_words(value: Any) -> str:
    match value:
        case Band(low, high):
            return "–".join("…" if end is None else _as_words(end) for end in (low, high))
        case datetime():
            return value.date().isoformat()
        case float() if abs(value) < 1e15:
            return figure(value)
        case list():
            return ", ".join(map(_as_words, value))
    return as_text(value)
