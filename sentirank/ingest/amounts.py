"""Numbers, however they are written. Only a column can settle whether "1.200" is one or a thousand."""

import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real
from typing import Any

from price_parser.parser import parse_number

from sentirank.ingest.cells import as_text, missing, repaired
from sentirank.ingest.vocabulary import say

NUMBER = (
    r"(?:\d{1,3}(?:[ '’]\d{3})+(?!\d)(?:[.,]\d+)?"  # 1 200,50
    r"|\d+(?:[.,]\d+)*"
    r"|(?<![\w.,])[.,]\d+)"  # .89
    r"(?:[eE][+-]?\d+)?"
)
NUMBERS = re.compile(NUMBER)
MULTIPLIERS: dict[str, float] = say["multipliers"]
MULTIPLIER = rf"(?i:{'|'.join(sorted(MULTIPLIERS, key=len, reverse=True))})(?![a-zA-Z])"

_LONGEST_CELL = 200  # characters in which a number is looked for
_LARGEST = 1e300
_SHOWS_ITS_MARK = re.compile(r"([.,])(?:\d{1,2}|\d{4,})$|^(?:0?|\d{4,})([.,])\d+$|[.,]\d+([.,])\d+$")
_RAISED = re.compile("[¹²³⁰-₉]")  # a footnote's mark, or what is left of "₹": no digit of the number
_COUNT = re.compile(rf"\D*?({NUMBER})\s?({MULTIPLIER})?\D*")


def written(cell: Any) -> str:
    """The start of a cell, with digits and signs in their plain forms."""
    text = as_text(cell)[:_LONGEST_CELL]
    return (
        text if text.isascii() and "&" not in text else unicodedata.normalize("NFKC", _RAISED.sub(" ", repaired(text)))
    )


def decimal_mark(cells: Iterable[Any], money: bool = False) -> str | None:
    """The mark on which the column's unambiguous numbers agree. None leaves it to each number."""
    texts = {cell[:_LONGEST_CELL] for cell in cells if isinstance(cell, str)}
    marks = {_own_mark(digits) for text in texts for digits in NUMBERS.findall(text)} - {None}
    if len(marks) == 1:
        return marks.pop()
    return None if money else "."


def number(cell: Any, mark: str | None = ".") -> float | None:
    """The first number in a cell."""
    if isinstance(cell, Real | Decimal) and not isinstance(cell, bool):
        return float(cell) if abs(cell) < _LARGEST else None  # type: ignore[operator]
    text = written(cell)
    found = None if missing(text) else NUMBERS.search(text)
    if not found or (value := value_of(found[0], mark)) is None:
        return None
    negative = re.fullmatch(r"\W?[-−]\W?", text[: found.start()]) or re.fullmatch(r"\([\d.,]+\)|[\d.,]+-", text)
    return -value if negative else value


def count(cell: Any) -> int | None:
    """How many: "1,204", "(87)", "2.5K reviews". A fraction is no count."""
    if not isinstance(cell, str):
        value = number(cell)
    elif cell.isdecimal():
        value = float(cell)
    elif (found := _COUNT.fullmatch(written(cell))) and not cell.startswith("-"):
        digits, multiplier = found.groups()
        value = multiplied(value_of(digits, None), multiplier)
    else:
        value = None
    return int(value) if value is not None and value >= 0 and value.is_integer() else None


def number_in_words(text: str) -> int | None:
    """The number that a text starts with: "FIVE", "One person"."""
    from text_to_num import text2num  # type: ignore[import-untyped]

    first_word = re.match(r"[A-Za-z]*", text)
    try:
        return int(text2num(first_word[0].lower() if first_word else "", "en"))
    except ValueError:
        return None


def multiplied(value: float | None, multiplier: str | None) -> float | None:
    if value is None or not multiplier:
        return value
    return float(Decimal(repr(value)) * Decimal(MULTIPLIERS[multiplier.lower()]))


def value_of(digits: str, mark: str | None) -> float | None:
    """What NUMBER matched. The column's mark counts only where the number leaves a doubt."""
    digits, _, exponent = re.sub("[ '’]", "", digits.lower()).partition("e")
    if exponent:
        mark = "," if "," in digits else "."
    elif digits.count(".") > 1 or digits.count(",") > 1:
        mark = "," if digits.count(".") > 1 else "."
    parsed = parse_number("0" + digits, _own_mark(digits) or mark)
    value = math.inf if parsed is None else float(f"{parsed:f}e{exponent or 0}")
    return value if abs(value) < _LARGEST else None


def _own_mark(digits: str) -> str | None:
    found = _SHOWS_ITS_MARK.search(digits)
    mark = next(filter(None, found.groups())) if found else None
    return mark if mark and digits.count(mark) == 1 else None
