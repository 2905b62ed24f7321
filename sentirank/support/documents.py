"""Small files that people write (TOML, JSON), read and checked with errors they can act on."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("support")

Schema = TypeVar("Schema", bound=BaseModel)

LARGEST_DOCUMENT = 256 * 2**20
_MOST_FAULTS = 10  # named in one message
_ANY_MESS = 5.0  # above any score of charset_normalizer's, so that it rejects no text for looking odd


def encoding_of(sample: bytes, path: Path) -> str:
    if sample.isascii() and b"\0" not in sample[:2]:
        return "utf-8"  # nothing to tell apart, and the library takes a tenth of a second to load
    from charset_normalizer import from_bytes

    found = from_bytes(
        sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=_ANY_MESS, preemptive_behaviour=False
    )
    names = [name for match in found for name in match.could_be_from_charset]
    if not names:
        raise SentiRankError(say("file.encoding", path=path))
    # Text that is valid UTF-8 is UTF-8, however odd it looks.
    return "utf-8-sig" if "utf_8" in names else names[0]


@contextmanager
def naming_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SentiRankError(say("file.cannot_read", path=path, cause=error.strerror or error)) from error


def read_text(path: Path) -> str:
    with naming_faults(path), path.open("rb") as file:
        data = file.read(LARGEST_DOCUMENT + 1)
    if len(data) > LARGEST_DOCUMENT:
        raise SentiRankError(say("file.too_large", path=path, megabytes=LARGEST_DOCUMENT // 2**20))
    text = unicodedata.normalize("NFC", data.decode(encoding_of(data, path)))
    return re.sub("\r\n?", "\n", text).replace("\xa0", " ")  # word processors put those in


def read_document(path: Path) -> Any:
    text = read_text(path)
    toml = path.suffix.lower() == ".toml"
    try:
        return tomllib.loads(text) if toml else json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = say("file.too_deep") if isinstance(error, RecursionError) else error
        raise SentiRankError(say("file.invalid", path=path, format="TOML" if toml else "JSON", cause=cause)) from error


def validated(schema: type[Schema], data: Any, source: object) -> Schema:
    """`data` as a `schema`, or an error that names the source, the key and the cure."""
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        faults: dict[str, str] = {}
        for fault in error.errors():
            # Pydantic adds the member of a union that it tried; users know only their own keys.
            keys = [str(key) for key in fault["loc"] if not _is_type_name(key)]
            faults.setdefault(".".join(keys), _cure(schema, fault, keys))
        lines = [f"{source}: {key}: {cure}." if key else f"{source}: {cure}." for key, cure in faults.items()]
        raise SentiRankError("\n".join(lines[:_MOST_FAULTS])) from error


def _is_type_name(key: str | int) -> bool:
    return isinstance(key, str) and ("[" in key or key in ("bool", "float", "str", "constrained-float"))


def _cure(schema: type[BaseModel], fault: ErrorDetails, keys: list[str]) -> str:
    if fault["type"] == "missing":
        return say("key.missing")
    if fault["type"] == "extra_forbidden":
        close = get_close_matches(keys[-1].lower(), _all_keys(schema) - {keys[-1]}, n=1)
        return say("key.misspelt", close=close[0]) if close else say("key.unknown")
    if fault["type"] == "model_type":
        return say("key.not_a_table")
    message = fault["msg"]
    for theirs, ours in say["pydantic"].items():
        message = message.replace(theirs, ours)
    return message


def _all_keys(schema: type[BaseModel]) -> set[str]:
    described = schema.model_json_schema()
    parts = [described, *described.get("$defs", {}).values()]
    return {key for part in parts for key in part.get("properties", ())}
