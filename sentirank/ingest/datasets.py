"""Numbered rows under named columns, from a file or from a program's records."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any

from sentirank.ingest.cells import missing
from sentirank.ingest.vocabulary import say
from sentirank.support.errors import SentiRankError

Row = dict[str, Any]
Rows = Iterator[tuple[int, Row]]

MALFORMED = "\0malformed"  # the only key of a row that could not be read
OWNER_ROW = "\0owner"  # in a nested review, the place of the row that held it
DEEPEST_NESTING = 32
SAMPLE_ROWS = 2000


@dataclass(eq=False)
class Dataset:
    """Rows with their line numbers. They can be read more than once."""

    name: str
    rows: Callable[[], Rows]
    notes: Sequence[str] = ()
    """What else the file holds, and was passed over."""
    made: frozenset[str] = frozenset()
    """Columns that a layout added, which the file does not have."""
    consulted: frozenset[str] = frozenset()
    """Those that it made them from."""

    @cached_property
    def sample(self) -> list[Row]:
        return [row for _, row in islice(self.rows(), SAMPLE_ROWS) if MALFORMED not in row]

    @cached_property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(chain.from_iterable(self.sample)))

    def changed(self, change: Callable[[Row], Row]) -> "Dataset":
        rows = self.rows  # and not the dataset itself, whose sample would stay in memory
        return replace(self, rows=lambda: ((line, row if MALFORMED in row else change(row)) for line, row in rows()))

    def filled(self, column: str) -> Iterator[Any]:
        """The sample's cells that hold something."""
        return (cell for row in self.sample if (cell := row.get(column)) is not None and not missing(cell))


def records(name: str, given: Any) -> Dataset:
    """A dataset from dicts, or from a pandas, Polars or Arrow frame."""
    if hasattr(given, "to_dicts") or hasattr(given, "to_pylist"):
        given = given.to_dicts() if hasattr(given, "to_dicts") else given.to_pylist()
    elif hasattr(given, "to_dict"):
        given = (given.reset_index() if given.index.name else given).to_dict("records")
    rows = [flat(row, name) for row in ([given] if isinstance(given, Mapping) else given)]
    return Dataset(name, lambda: enumerate(rows, 1))


def flat(record: Any, source: object, depth: int = 0) -> Row:
    """Nested objects become dotted columns."""
    if depth > DEEPEST_NESTING:
        raise SentiRankError(say("file.too_deep", path=source, limit=DEEPEST_NESTING))
    if not isinstance(record, dict | Mapping):
        return {MALFORMED: True}
    row: Row = {}
    for key, value in record.items():
        if type(value) is dict and len(value) == 1 and str(only := next(iter(value))).startswith("$"):
            row |= flat({key: value[only]}, source, depth + 1)  # MongoDB's {"$date": …}
        elif type(value) is dict:
            row |= {f"{key}.{k}": v for k, v in flat(value, source, depth + 1).items()}
        else:
            row[str(key)] = value
    return row
