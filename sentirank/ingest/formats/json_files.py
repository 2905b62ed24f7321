"""JSON and JSON Lines."""

from pathlib import Path
from typing import Any

from pydantic_core import from_json

from sentirank.ingest.datasets import Rows, flat
from sentirank.ingest.formats.streams import TextFile
from sentirank.ingest.vocabulary import say
from sentirank.support.errors import SentiRankError


def json_lines(text: TextFile) -> Rows:
    for number, line in enumerate(text.lines(), 1):
        if not (line.isspace() or line.startswith("```")):
            try:
                record = from_json(line, cache_strings="keys")
            except ValueError as error:
                if "recursion" in str(error):
                    raise SentiRankError(say("file.deep_line", path=text.path, line=number)) from error
                record = None
            yield number, flat(record, text.path)


def json_records(path: Path, text: str) -> list[Any]:
    try:
        document = from_json(text)
    except ValueError as error:
        cause = say("file.deep_document") if "recursion" in str(error) else error
        raise SentiRankError(say("file.not_json", path=path, cause=cause)) from error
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
