"""Any table as numbered rows: CSV, TSV, JSON, JSON Lines, Parquet, a spreadsheet or records."""

import csv
import glob
import gzip
import re
import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from sentirank.domain.spelling import column_words
from sentirank.ingest.streams import LONGEST_LINE, TextFile, check_expansion, open_bytes
from sentirank.support.errors import SentiRankError

Row = dict[str, Any]
Rows = Iterator[tuple[int, Row]]

MALFORMED = "\0malformed"  # the only key of a row that could not be read
DEEPEST_NESTING = 32
MOST_CELLS = 20_000_000
SAMPLE_ROWS = 2000
_HEADER_WITHIN = 30


@dataclass
class Table:
    """Rows with their line numbers. They can be read more than once."""

    name: str
    rows: Callable[[], Rows]

    @cached_property
    def sample(self) -> list[Row]:
        return [row for _, row in islice(self.rows(), SAMPLE_ROWS) if MALFORMED not in row]

    @cached_property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(chain.from_iterable(self.sample)))


def open_table(path: Path, familiar: Collection[str] = (), encoding: str | None = None) -> Table:
    """`familiar` column names, as `column_words` writes them, help to find a header under a title."""
    with open_bytes(path) as file:
        magic = file.read(4)
    if magic == b"PAR1":
        return Table(str(path), partial(_parquet, path))
    if magic in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        cells = _sheet(path, familiar)
        return Table(str(path), lambda: _under_header(enumerate(cells, 1), familiar))
    text = TextFile(path, encoding)
    start = text.start().lstrip()
    suffixes = {suffix.lower() for suffix in path.suffixes}
    named_lines = suffixes & {".jsonl", ".ndjson"} and not start.startswith(("[", "{\n"))
    if named_lines or re.match(r"\{.+\n\s*\{", start):
        return Table(str(path), partial(_json_lines, text))
    if ".json" in suffixes or re.match(r'\{|\[\s*[]{["]', start):
        return records(str(path), _json_records(path, text.whole()))
    delimiter = _delimiter(start, familiar)
    return Table(str(path), lambda: _under_header(_delimited(text, delimiter), familiar))


def records(name: str, given: Any) -> Table:
    """A table from dicts, or from a pandas, Polars or Arrow frame."""
    if hasattr(given, "to_dicts") or hasattr(given, "to_pylist"):
        given = given.to_dicts() if hasattr(given, "to_dicts") else given.to_pylist()
    elif hasattr(given, "to_dict"):
        given = (given.reset_index() if given.index.name else given).to_dict("records")
    rows = [_flat(row, name) for row in ([given] if isinstance(given, Mapping) else given)]
    return Table(name, lambda: enumerate(rows, 1))


def _flat(record: Any, source: object, depth: int = 0) -> Row:
    """Nested objects become dotted columns."""
    if depth > DEEPEST_NESTING:
        raise SentiRankError(f"{source} is nested more than {DEEPEST_NESTING} deep, the limit.")
    if not isinstance(record, dict | Mapping):
        return {MALFORMED: True}
    row: Row = {}
    for key, value in record.items():
        if type(value) is dict:
            row |= {f"{key}.{k}": v for k, v in _flat(value, source, depth + 1).items()}
        else:
            row[str(key)] = value
    return row


def _json_lines(text: TextFile) -> Rows:
    for number, line in enumerate(text.lines(), 1):
        if not (line.isspace() or line.startswith("```")):
            try:
                record = from_json(line, cache_strings="keys")
            except ValueError as error:
                if "recursion" in str(error):
                    raise SentiRankError(f"{text.path}, line {number}: nested too deeply.") from error
                record = None
            yield number, _flat(record, text.path)


def _json_records(path: Path, text: str) -> list[Any]:
    try:
        document = from_json(text)
    except ValueError as error:
        cause = "it is nested too deeply" if "recursion" in str(error) else error
        raise SentiRankError(f"{path} is not valid JSON: {cause}. Correct it there.") from error
    while isinstance(document, dict):  # an API's envelope, such as {"data": {"places": [...]}}
        if {"name", "text"} & document.keys():
            return [document]
        inner = [value for value in document.values() if isinstance(value, dict | list)]
        lists = [value for value in inner if isinstance(value, list)]
        if not lists and len(inner) != 1:
            return [document]
        document = max(lists or inner, key=len)
    rows = document if isinstance(document, list) else []
    return [{"text": row} if isinstance(row, str) else row for row in rows]


def _delimiter(start: str, familiar: Collection[str]) -> str:
    lines = start[: 2**16].splitlines(keepends=True)[:200]

    def fit(delimiter: str) -> tuple[int, int]:
        rows = list(csv.reader(lines, delimiter=delimiter))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        known = max((_familiarity(row, familiar) for row in rows[:_HEADER_WITHIN]), default=0)
        return known, max(widths.values(), default=0)

    best = max(",;\t|", key=fit)
    only_column = lines and column_words(lines[0]) in familiar and best not in lines[0].strip()
    # With one column, a comma is part of the text, quoted or not.
    return "\x1f" if only_column and fit(best)[0] == 1 else best


def _delimited(text: TextFile, delimiter: str) -> Iterator[tuple[int, list[Any]]]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    latest = [""]

    def remembered() -> Iterator[str]:
        for latest[0] in text.lines():
            yield latest[0]

    reader = csv.reader(remembered(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        number = reader.line_num + 1
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if reader.line_num > number or "expected after" not in str(error):
                raise SentiRankError(
                    f"{text.path}, line {number}: a quote is opened and never closed. "
                    'Close it, or double it ("") if it is part of the text.'
                ) from error
            # Text that merely starts with a quote, as in: "Great" is too kind
            quoting: Any = csv.QUOTE_NONE if delimiter in "\t\x1f" else csv.QUOTE_MINIMAL
            yield number, next(csv.reader(latest, delimiter=delimiter, quoting=quoting))


def _familiarity(cells: Sequence[Any], familiar: Collection[str]) -> int:
    short = {column_words(cell) for cell in cells if isinstance(cell, str) and len(cell) < 60}
    return sum(name in familiar for name in short)


def _filled(cells: Sequence[Any]) -> int:
    return sum(bool(str(cell).strip()) for cell in cells)


def _under_header(lines: Iterable[tuple[int, list[Any]]], familiar: Collection[str]) -> Rows:
    lines = iter(lines)
    top = list(islice(lines, _HEADER_WITHIN))
    widest = max((_filled(cells) for _, cells in top), default=0)
    if not widest:
        return
    wide = [n for n, (_, cells) in enumerate(top) if 2 * _filled(cells) > widest]
    # The header is the first wide row, or one near it that has more familiar names.
    header = max(range(wide[0] + 1) if len(wide) == 1 else [*range(wide[0]), *wide[:8]],
                 key=lambda n: (_familiarity(top[n][1], familiar), n == wide[0]))  # fmt: skip
    titles = top[header][1]
    names: list[str] = []
    for index, cell in enumerate(titles, 1):
        name = " ".join(str(cell).split()) or f"column {index}"
        names.append(name if name not in names else f"{name} {index}")
    for number, cells in chain(top[header + 1 :], lines):
        if len(cells) > len(names) and _filled(cells[len(names) :]):
            yield number, {MALFORMED: True}
        elif cells and str(cells[0]).startswith("```"):
            continue  # a fence, from a table that was pasted out of a chat or a README
        elif len(names) == 1 or (cells != titles and (len(cells) > 1 or _filled(cells))):
            yield number, dict(zip(names, chain(cells, [""] * len(names)), strict=False))


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    """The file or, if it is gzipped, a plain copy, for the readers that must seek."""
    with tempfile.TemporaryDirectory() as folder, open_bytes(path) as source:
        if not isinstance(source, gzip.GzipFile):
            yield path
            return
        with (copy := Path(folder, "table")).open("wb") as target:
            while chunk := source.read(2**24):
                check_expansion(path, target.tell() + len(chunk))
                target.write(chunk)
        yield copy


def _check_workbook(path: Path, archive: zipfile.ZipFile) -> None:
    """A sheet is read as a full grid, so one stray cell in a far corner could take all memory."""
    check_expansion(path, sum(part.file_size for part in archive.infolist()))
    for part in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
        rows = columns = 0
        for filled in re.finditer(rb'c r="([A-Z]+)(\d+)"[^>]*(?<!/)>', archive.read(part)):
            rows, columns = max(rows, int(filled[2])), max(columns, 26 ** (len(filled[1]) - 1) * (filled[1][0] - 64))
        if rows * columns > MOST_CELLS:
            raise SentiRankError(
                f"{path} spans over {MOST_CELLS:,} cells, the limit. Delete stray cells, or save it as CSV."
            )


def _parquet(path: Path) -> Rows:
    import duckdb

    with _unpacked(path) as copy, duckdb.connect() as database:
        try:
            result = database.execute("SELECT * FROM read_parquet(?)", [glob.escape(str(copy.absolute()))])
            names = [column[0] for column in result.description or ()]
            batches = iter(partial(result.fetchmany, 2048), [])
            for number, cells in enumerate(chain.from_iterable(batches), 1):
                yield number, _flat(dict(zip(names, cells, strict=True)), path)
        except duckdb.Error as error:
            raise SentiRankError(f"{path} is not readable Parquet. Export it again.") from error


def _sheet(path: Path, familiar: Collection[str]) -> list[list[Any]]:
    """The workbook's sheet with the most familiar header."""
    from python_calamine import CalamineError, CalamineWorkbook

    with _unpacked(path) as copy, copy.open("rb") as file:
        try:
            if zipfile.is_zipfile(copy):
                with zipfile.ZipFile(copy) as archive:
                    _check_workbook(path, archive)
            book = CalamineWorkbook.from_filelike(file)
            sheets = [book.get_sheet_by_name(name).to_python() for name in book.sheet_names]
        except (CalamineError, zipfile.BadZipFile) as error:
            raise SentiRankError(
                f"{path} is not a readable spreadsheet. If it is a zip file, unpack it first."
            ) from error

    def fit(cells: list[list[Any]]) -> tuple[int, int]:
        known = max((_familiarity(row, familiar) for row in cells[:_HEADER_WITHIN]), default=0)
        return known, len(cells)

    return max(sheets, key=fit, default=[])
