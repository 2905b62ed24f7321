"""A cell as text, a list or a flag, however it was saved."""

import ast
import html
import math
import re
import unicodedata
from typing import Any

from sentirank.ingest.vocabulary import word_set
from sentirank.support.text import printable, storable

_HIDDEN = re.compile(r"<(script|style)\b[^<>]{0,200}>[^<]{0,20000}</\1>|showReview\(\d+, '\w+'\);", re.I)
_BREAK = re.compile(r"<(?:br|/p|/div|/li)\s*/?>", re.I)
_TAG = re.compile(r"</?(?:a|b|i|u|p|em|div|span|strong|ul|ol|li|img|font|h\d)(?:\s+[\w-]+=[^<>]{0,500})?/?>", re.I)
_ENTITY = re.compile(r"&#?\w{2,8};")
_LIST_MARK = re.compile(r"[,;|\n•]|(?<!\d)/")


def as_text(cell: Any) -> str:
    """The cell as stripped text. A spreadsheet's 290.0 is the id "290"."""
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, float) and not math.isfinite(cell):
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None or str(cell) in ("<NA>", "NaT") else str(cell)


def as_id(cell: Any) -> str:
    text = as_text(cell)
    return "" if missing(text) else storable(re.sub(r"^(\d+)\.0+$", r"\1", text))


def missing(cell: Any) -> bool:
    return not (text := as_text(cell)) or text.lower() in word_set("missing")


def as_flag(cell: Any) -> bool:
    return as_text(cell).lower() in word_set("true")


def as_list(cell: Any) -> list[str]:
    """Values from a list, a list written out as text, or text with separators."""
    if isinstance(cell, str) and cell.lstrip().startswith("[") and len(cell) < 20_000:
        try:
            cell = ast.literal_eval(cell.strip())
        except (ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
            cell = cell.strip("[] ")
    listed = hasattr(cell, "__len__") and not isinstance(cell, str | bytes)
    parts = cell if listed else [] if missing(cell) else _LIST_MARK.split(repaired(as_text(cell)))
    return [repaired(as_text(part)) for part in parts if not missing(part)]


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
