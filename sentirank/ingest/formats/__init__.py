"""Any file as a dataset: CSV, TSV, JSON, JSON Lines, Parquet or a spreadsheet, gzipped or not."""

import re
from collections.abc import Collection
from functools import partial
from pathlib import Path

from sentirank.ingest.datasets import Dataset, records
from sentirank.ingest.formats.delimited import delimited_rows, delimiter_of
from sentirank.ingest.formats.headers import under_header
from sentirank.ingest.formats.json_files import json_lines, json_records
from sentirank.ingest.formats.parquet import parquet_rows
from sentirank.ingest.formats.streams import TextFile, open_bytes
from sentirank.ingest.formats.workbooks import best_worksheet


def open_dataset(path: Path, familiar: Collection[str] = (), encoding: str | None = None) -> Dataset:
    """`familiar` column names, as `column_words` writes them, help to find a header under a title."""
    with open_bytes(path) as file:
        magic = file.read(4)
    if magic == b"PAR1":
        return Dataset(str(path), partial(parquet_rows, path))
    if magic in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        cells = best_worksheet(path, familiar)
        return Dataset(str(path), lambda: under_header(enumerate(cells, 1), familiar))
    text = TextFile(path, encoding)
    start = text.start().lstrip()
    suffixes = {suffix.lower() for suffix in path.suffixes}
    named_lines = suffixes & {".jsonl", ".ndjson"} and not start.startswith(("[", "{\n"))
    if named_lines or re.match(r"\{.+\n\s*\{", start):
        return Dataset(str(path), partial(json_lines, text))
    if ".json" in suffixes or re.match(r'\{|\[\s*[]{["]', start):
        return records(str(path), json_records(path, text.whole()))
    delimiter = delimiter_of(start, familiar)
    return Dataset(str(path), lambda: under_header(delimited_rows(text, delimiter), familiar))
