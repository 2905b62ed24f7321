"""Any file as a dataset: CSV, TSV, JSON, JSON Lines, Parquet or a spreadsheet, gzipped or not."""

import re
from collections.abc import Collection
from functools import partial
from pathlib import Path

from sentirank.ingest.datasets import Dataset
from sentirank.ingest.formats.delimited import delimited_rows, delimiter_of
from sentirank.ingest.formats.headers import under_header
from sentirank.ingest.formats.json_files import json_lines, json_parts
from sentirank.ingest.formats.parquet import parquet_rows
from sentirank.ingest.formats.parts import Wanted, chosen_parts
from sentirank.ingest.formats.streams import TextFile, open_bytes
from sentirank.ingest.formats.workbooks import worksheets
from sentirank.ingest.vocabulary import say
from sentirank.support.errors import SentiRankError

_PARQUET, _WORKBOOKS = b"PAR1", (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OBJECT_A_LINE = re.compile(r"\{.*\},?[ \t]*\n\s*\{")
_JSON = re.compile(r"""\{|\[\s*[]{["]""")
_OTHER_KINDS = {
    "file.web_page": re.compile(r"(?i)<(?:!doctype html|html)"),
    "file.xml": re.compile(r"<\?xml"),
    "file.lfs_pointer": re.compile(r"version https://git-lfs"),
}


def open_dataset(
    path: Path, familiar: Collection[str] = (), encoding: str | None = None, wanted: Wanted | None = None
) -> Dataset:
    """`familiar` column names, as `column_words` writes them, help to find a header under a title.

    Of a file with several sheets or lists, `wanted` says which to read.
    """
    name, wanted = str(path), wanted or Wanted()
    with open_bytes(path) as file:
        magic = file.read(len(_PARQUET))
    if magic == _PARQUET:
        return Dataset(name, partial(parquet_rows, path))
    if magic in _WORKBOOKS:
        return chosen_parts(name, *worksheets(path, familiar), familiar, wanted)
    text = TextFile(path, encoding)
    start = text.start().lstrip()
    for fault, opening in _OTHER_KINDS.items():
        if opening.match(start):
            raise SentiRankError(say(fault, path=path))
    suffixes = {suffix.lower() for suffix in path.suffixes}
    named_lines = suffixes & {".jsonl", ".ndjson"} and not start.startswith(("[", "{\n"))
    if named_lines or _OBJECT_A_LINE.match(start):
        return Dataset(name, partial(json_lines, text))
    if ".json" in suffixes or _JSON.match(start):
        return chosen_parts(name, json_parts(path, text.whole()), [], familiar, wanted)
    delimiter = delimiter_of(start, familiar)
    return Dataset(name, lambda: under_header(delimited_rows(text, delimiter), familiar))
