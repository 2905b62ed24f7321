"""Numbers, prices, bands and levels. A column is read as a whole: "2" and "1.200" depend on it."""

import math
import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

from price_parser.parser import parse_number

from sentirank.domain.schema import Attribute
from sentirank.ingest.cells import as_text, missing
from sentirank.records.price import Band, End, Measure, ends_of

_NUMBER = re.compile(r"(?:\d{1,3}(?:[ '’]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)(?:e[+-]?\d+)?")
_SIGNS = re.compile(r"([$€£¥₹]{1,5})(?:\s*(?:-|–|to)\s*([$€£¥₹]{1,5}))?")
_LEVEL = re.compile(r"([1-5])\s*(?:of|/|out of)\s*([3-5])")
_BETWEEN = re.compile(r"\s*[^\w\s]?\s*(?:-|–|—|to|and)\s*(?:[^\w\s]|rs\.?)?\s*")
_AT_MOST = re.compile(r"under|below|less|up to|max|[<≤]")
_AT_LEAST = re.compile(r"over|above|more|and up|[>≥]|\d\s*\+")
_LEVEL_COLUMN = re.compile(r"level|tier|range|band|class", re.I)


def decimal_mark(cells: Sequence[Any], money: bool = False) -> str | None:
    """The mark that the column's unambiguous numbers use. None leaves it to each number."""
    for cell in cells:
        for digits in _NUMBER.findall(cell) if isinstance(cell, str) else ():
            if found := re.search(r"([.,])(?:\d{1,2}|\d{4,})$", digits) or re.match(r"0([.,])", digits):
                return found[1]
    return None if money else "."


def number(cell: Any, mark: str | None = ".") -> float | None:
    """The first number in a cell."""
    if isinstance(cell, Real | Decimal) and not isinstance(cell, bool):
        return float(cell) if abs(cell) < 1e300 else None  # type: ignore[operator]
    text = _plain(cell)
    found = None if missing(text) else _NUMBER.search(text)
    if not found or (value := _value(found[0], mark)) is None:
        return None
    negative = re.fullmatch(r"\W?[-−]\W?", text[: found.start()]) or re.fullmatch(r"\([\d.,]+\)|[\d.,]+-", text)
    return -value if negative else value


def measures(cells: Sequence[Any], attribute: Attribute, column: str = "", levels: bool = True) -> list[Measure | None]:
    """With `levels`, a column of nothing but small whole numbers may be read as 1 to 4 of 4."""
    mark = decimal_mark(cells, attribute.money)
    values = [_measure(cell, attribute, mark) for cell in cells]
    ends = [end for value in values for end in ends_of(value) if isinstance(end, float)]
    may_be_levels = attribute.kind == "linguistic" or (attribute.money and _LEVEL_COLUMN.search(column))
    bare = not any(re.search(r"[$€£¥₹]\s*\d", cell) for cell in cells if isinstance(cell, str))
    if levels and ends and may_be_levels and bare and set(ends) <= set(range(1, len(attribute.terms) + 1)):
        scale = max(max(ends), 4) if attribute.money else len(attribute.terms)
        return [
            band(*(_level(end, scale, attribute) if isinstance(end, float) else end for end in ends_of(value)))
            for value in values
        ]
    return values


def band(low: End, high: End) -> Measure | None:
    return low if low == high else Band(low, high)


def _measure(cell: Any, attribute: Attribute, mark: str | None) -> Measure | None:
    if type(cell) in (int, float) and 0 < cell < 1e300:
        return float(cell)
    if isinstance(cell, dict):
        low, high = (_measure(end, attribute, mark) for end in ends_of(cell))
        ends, term = ((ends_of(low)[0], ends_of(high)[1]), _measure(cell.get("term"), attribute, mark))
        if isinstance(term, str):
            return Band(*ends, term) if any(ends) else term
        return band(*ends)
    if missing(cell):
        return None
    text = _plain(cell)
    if attribute.terms and isinstance(cell, str):
        if signs := _SIGNS.fullmatch(text):
            levels = (len(signs[1]), len(signs[2] or signs[1]))
            return band(*(_level(level, max(4, *levels), attribute) for level in levels))
        if (level := _LEVEL.fullmatch(text)) and int(level[1]) <= int(level[2]):
            return _level(int(level[1]), int(level[2]), attribute)
        if not _NUMBER.search(text):
            terms = [term for term in attribute.lexicon.within(text) if term in attribute.terms]
            return band(terms[0], terms[-1]) if terms else None
    if (first := number(cell, mark)) is None:
        return None
    size = unit_size(text, attribute)
    found = list(_NUMBER.finditer(text)) if isinstance(cell, str) else []
    if len(found) > 1 and _BETWEEN.fullmatch(text, found[0].end(), found[1].start()):
        second = _value(found[1][0], mark) or first
        return band(min(first, second) * size, max(first, second) * size)
    if attribute.money and first <= 0:
        return None  # exports write 0 for a price that they do not know
    if attribute.money and _AT_MOST.search(text):
        return band(None, first * size)
    return band(first * size, None if attribute.money and _AT_LEAST.search(text) else first * size)


def unit_size(text: str, attribute: Attribute) -> float:
    after = re.search(r"\d\s*([^\W\d]+|\")", text)
    sizes = {unit.lower(): size for unit, size in attribute.units.items()}
    return sizes.get(after[1], 1.0) if after else 1.0


def _level(level: float, scale: float, attribute: Attribute) -> str:
    """Four levels on five terms start at the second: $ is "low", and $$ "moderate"."""
    terms = attribute.terms[1:] if len(attribute.terms) > scale else attribute.terms
    return terms[round((level - 1) / (scale - 1) * (len(terms) - 1))]


def _plain(cell: Any) -> str:
    return unicodedata.normalize("NFKC", as_text(cell)[:200]).lower()


def _value(digits: str, mark: str | None) -> float | None:
    digits, _, exponent = re.sub("[ '’]", "", digits).partition("e")
    if re.search(r"[.,]\d{1,2}$", digits):
        mark = None  # this number leaves no doubt, whatever its column does
    parsed = parse_number(digits, mark)
    value = math.inf if parsed is None else float(f"{parsed:f}e{exponent or 0}")
    return value if math.isfinite(value) else None
