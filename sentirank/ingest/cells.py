"""A cell as text, a list or a flag, however it was saved."""

import ast
import html
import math
import re
import unicodedata
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic_core import from_json

from sentirank.ingest.vocabulary import pattern, say, word_list, word_set
from sentirank.support.text import printable, storable

_HIDDEN = re.compile(r"<(script|style)\b[^<>]{0,200}>[^<]{0,20000}</\1>|showReview\(\d+, '\w+'\);", re.I)
_BREAK = re.compile(r"<(?:br|/p|/div|/li)\s*/?>", re.I)
_TAG = re.compile(r"</?(?:a|b|i|u|p|em|div|span|strong|ul|ol|li|img|font|h\d)(?:\s+[\w-]+=[^<>]{0,500})?/?>", re.I)
_ENTITY = re.compile(r"&#?\w{2,8};")
_LIST_MARK = re.compile(r"[,;|\n•·、，]|(?<!\d)/")
_LONGEST_LITERAL = 2**21  # Python's parser takes a hundred times that in memory
_LONGEST_REMEMBERED = 300
_LONGEST_WORD = 40  # of those for yes, no and nothing
_ROUNDED = re.compile(r"\d[.,]\d+[Ee]\+\d\d")
_LARGEST_EXACT = 2**53
_WHOLE_NUMBER = re.compile(r"(\d+)\.0+")


@dataclass(frozen=True)
class Unread:
    """What a cell gives that holds something, but no value."""

    reason: str = say("unread.value")


def as_text(cell: Any) -> str:
    """The cell as stripped text. A spreadsheet's 290.0 is the id "290"."""
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, bytes):  # as some writers of Parquet save text
        return cell.decode(errors="replace").strip()
    if isinstance(cell, float) and not math.isfinite(cell):
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None or str(cell) in ("<NA>", "NaT") else str(cell)


def as_id(cell: Any) -> str:
    text = as_text(cell)
    if _ROUNDED.fullmatch(text) or (isinstance(cell, float) and abs(cell) > _LARGEST_EXACT):
        return ""  # a spreadsheet has lost its last digits, so that many ids look alike
    if whole := _WHOLE_NUMBER.fullmatch(text):
        return whole[1]
    return "" if missing(text) else storable(text)


def missing(cell: Any) -> bool:
    if type(cell) is str:
        text = cell.strip()
    elif isinstance(cell, list | dict):
        return not cell
    else:
        text = as_text(cell)
    return not text or (len(text) <= _LONGEST_WORD and text.lower() in word_set("missing"))


def is_placeholder(cell: Any) -> bool:
    """Such as "Address not found". As a fact of an item it is nothing, though a review may say just that."""
    return isinstance(cell, str) and len(cell) <= _LONGEST_WORD and bool(pattern("no_fact").fullmatch(cell.strip()))


def as_flag(cell: Any) -> bool:
    return yes_or_no(cell) is True


def yes_or_no(cell: Any) -> bool | None:
    word = "" if isinstance(cell, list | dict) else as_text(cell)[:_LONGEST_WORD].lower()
    if word in word_set("true"):
        return True
    return False if word in word_set("false") else None


def decoded(cell: Any) -> Any:
    """A list or an object that was written out as JSON or as Python. Any other cell is returned as it is."""
    if not isinstance(cell, str) or not cell.startswith(("[", "{")):
        return cell
    with suppress(ValueError):
        return from_json(cell)
    with (
        suppress(ValueError, SyntaxError, RecursionError, MemoryError, TypeError),
        warnings.catch_warnings(action="ignore"),
    ):
        return ast.literal_eval(cell) if len(cell) < _LONGEST_LITERAL else cell
    return cell


def as_list(cell: Any) -> list[str]:
    """Values from a list, a list written out as text, or text with separators."""
    is_brief = isinstance(cell, str) and len(cell) <= _LONGEST_REMEMBERED
    return list(_remembered_values(cell)) if is_brief else _values(cell)


def _values(cell: Any) -> list[str]:
    cell = decoded(cell.strip()) if isinstance(cell, str) else cell
    if isinstance(cell, str | bytes) or not hasattr(cell, "__len__"):
        text = "" if missing(cell) else repaired(as_text(cell))
        parts = (part.strip(" '\"") for part in _LIST_MARK.split(text.strip("[]{}")))
        return [part for part in parts if not missing(part)]
    return [repaired(label) for label in _labels(cell)]


_remembered_values = lru_cache(maxsize=5000)(_values)  # a column of tags repeats itself


def _labels(value: Any) -> Iterator[str]:
    """From lists at any depth, of text, of {"name": "Patio", "enabled": true} or of {"Patio": true}."""
    if isinstance(value, Mapping):
        label = next((value[key] for key in word_list("label_keys") if isinstance(value.get(key), str)), None)
        inner = [part for part in value.values() if isinstance(part, list | dict)]
        if label is None:
            yield from (str(key) for key, part in value.items() if as_flag(part))
        elif not inner and all(part is not False for part in value.values()):
            yield label
        yield from _labels(inner)
    elif hasattr(value, "__len__") and not isinstance(value, str | bytes):
        for part in value:
            yield from _labels(part)
    elif not missing(value):
        yield as_text(value)


def repaired(text: str) -> str:
    """Text without mojibake, HTML, script debris or terminal codes."""
    if not text.isascii():
        from ftfy import fix_encoding

        text = unicodedata.normalize("NFC", fix_encoding(storable(text))).replace("\xa0", " ")
    if "<" in text or "showReview" in text:
        text = _TAG.sub("", _BREAK.sub("\n", _HIDDEN.sub("", text)))
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return printable(text.replace("\r\n", "\n").replace("\r", "\n")).strip()
