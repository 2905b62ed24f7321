"""JSON and JSON Lines, and the Python literals that some exports have in their place."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from sentirank.ingest.cells import decoded
from sentirank.ingest.datasets import Dataset, Rows, flat
from sentirank.ingest.formats.envelopes import lists_in, records_of_page, reported_error
from sentirank.ingest.formats.streams import TextFile
from sentirank.ingest.vocabulary import say
from sentirank.support.errors import SentiRankError

_BETWEEN_DOCUMENTS = re.compile(r"[\s,]*")


def json_lines(text: TextFile) -> Rows:
    for number, line in enumerate(text.lines(), 1):
        if line.isspace() or line.startswith("```"):
            continue
        try:
            document = from_json(line, cache_strings="keys")
        except ValueError as error:
            if "recursion" in str(error):
                raise SentiRankError(say("file.deep_line", path=text.path, line=number)) from error
            document = decoded(line.strip().removesuffix(","))
        for record in records_of_page(document):
            yield number, flat(record, text.path)


def json_parts(path: Path, text: str) -> list[Dataset]:
    """A dataset for each list of records, named by its key."""
    lists: dict[str, list[Any]] = defaultdict(list)
    for document in _documents(path, text):
        if error := reported_error(document):
            raise SentiRankError(say("file.error_reply", path=path, error=error))
        for key, records in lists_in(document):
            lists[key] += (flat(record, path) for record in records)
    if not any(lists.values()):
        raise SentiRankError(say("file.empty_reply", path=path))
    return [_numbered(key, rows) for key, rows in lists.items()]


def _numbered(name: str, rows: list[Any]) -> Dataset:
    return Dataset(name, lambda: enumerate(rows, 1))


def _documents(path: Path, text: str) -> list[Any]:
    try:
        return [from_json(text)]
    except ValueError as error:
        if "recursion" in str(error):
            raise SentiRankError(say("file.not_json", path=path, cause=say("file.deep_document"))) from error
        if not isinstance(literal := decoded(text.strip()), str):
            return [literal]
        try:
            return list(_one_after_another(text))
        except (ValueError, RecursionError):
            raise SentiRankError(say("file.not_json", path=path, cause=error)) from error


def _one_after_another(text: str) -> Iterator[Any]:
    """As when a program appends each page to the file."""
    decoder, place = json.JSONDecoder(strict=False), 0
    while (gap := _BETWEEN_DOCUMENTS.match(text, place)) and gap.end() < len(text):
        document, place = decoder.raw_decode(text, gap.end())
        yield document
