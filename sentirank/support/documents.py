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

from sentirank.support.errors import SentiRankError

Model = TypeVar("Model", bound=BaseModel)

LARGEST_DOCUMENT = 256 * 2**20


def encoding_of(sample: bytes, path: Path) -> str:
    if sample.isascii() and b"\0" not in sample[:2]:
        return "utf-8"  # nothing to tell apart, and the library takes a tenth of a second to load
    from charset_normalizer import from_bytes

    found = from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=5.0, preemptive_behaviour=False)
    names = [name for match in found for name in match.could_be_from_charset]
    if not names:
        raise SentiRankError(
            f"{path} is not UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8, or name its encoding with --encoding."
        )
    # Text that is valid UTF-8 is UTF-8, however odd it looks.
    return "utf-8-sig" if "utf_8" in names else names[0]


@contextmanager
def naming_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SentiRankError(f"Cannot read {path}: {error.strerror or error}.") from error


def read_text(path: Path) -> str:
    with naming_faults(path), path.open("rb") as file:
        data = file.read(LARGEST_DOCUMENT + 1)
    if len(data) > LARGEST_DOCUMENT:
        raise SentiRankError(f"{path} is over the limit of {LARGEST_DOCUMENT >> 20} MB.")
    text = unicodedata.normalize("NFC", data.decode(encoding_of(data, path)))
    return re.sub("\r\n?", "\n", text).replace("\xa0", " ")  # word processors put those in


def read_document(path: Path) -> Any:
    text, toml = read_text(path), path.suffix.lower() == ".toml"
    try:
        return tomllib.loads(text) if toml else json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise SentiRankError(f"{path} is not valid {'TOML' if toml else 'JSON'}: {cause}. Correct it there.") from error


def validated(model: type[Model], data: Any, source: object) -> Model:
    """`data` as a `model`, or an error that names the source, the key and the cure."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults: dict[str, str] = {}
        for fault in error.errors():
            # Pydantic adds the member of a union that it tried; users know only their own keys.
            keys = [str(key) for key in fault["loc"] if not _is_type_name(key)]
            faults.setdefault(".".join(keys), _cure(model, fault, keys))
        lines = [f"{source}: {key}{': ' * bool(key)}{cure}." for key, cure in faults.items()]
        raise SentiRankError("\n".join(lines[:10])) from error


def _is_type_name(key: str | int) -> bool:
    return isinstance(key, str) and ("[" in key or key in ("bool", "float", "str", "constrained-float"))


def _cure(model: type[BaseModel], fault: Any, keys: list[str]) -> str:
    if fault["type"] == "missing":
        return "this key is missing; add it"
    if fault["type"] == "extra_forbidden":
        schema = model.model_json_schema()
        parts = [schema, *schema.get("$defs", {}).values()]
        known = {key for part in parts for key in part.get("properties", ())} - {keys[-1]}
        close = get_close_matches(keys[-1].lower(), known, n=1)
        return "unknown key; " + (f"rename it to {close[0]!r}" if close else "remove it")
    if fault["type"] == "model_type":
        return "this should be a table of keys and values"
    return str(fault["msg"]).removeprefix("Value error, ").replace("Input should", "this should")
