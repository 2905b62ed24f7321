"""Numbers as people type them: "1,200", "twenty to thirty five", "1.5k", "half a mile"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sentirank.reading.lines.wordlists import table
from sentirank.reading.lines.words import split

LARGEST = 1e15


class Figure(NamedTuple):
    value: float
    following: tuple[str, ...]
    """The words between it and the next."""


def in_digits(words: Sequence[str]) -> list[str]:
    """The same words, with those that spell a number as its digits."""
    text = " ".join(words)
    for pattern, replacement in table("number_idioms").items():
        text = re.sub(pattern, replacement, text)
    if re.search("[a-z]{3}", text):
        from text_to_num import alpha2digit  # type: ignore[import-untyped]

        text = alpha2digit(text, "en", threshold=0)
    return [word.text for word in split(text)]


def figures(words: Sequence[str]) -> list[Figure]:
    found: list[Figure] = []
    for word in in_digits(words):
        if word[0].isdecimal() and (value := _value(word)) is not None and value < LARGEST:
            found.append(Figure(value, ()))
        elif found:
            found[-1] = found[-1]._replace(following=(*found[-1].following, word))
    return _joined(found)


def _value(digits: str) -> float | None:
    if digits.isdecimal():  # most are, and the library takes longer to import than a line to understand
        return float(digits)
    from price_parser.parser import parse_number

    parsed = parse_number(digits)
    return None if parsed is None else float(parsed)


def _joined(parts: Sequence[Figure]) -> list[Figure]:
    """ "One fifty" is 150, "2 and a half" 2.5, and "1.5k" 1500."""
    whole: list[Figure] = []
    for value, following in parts:
        if whole and not whole[-1].following and whole[-1].value < 100 and 10 <= value < 100:
            value += 100 * whole.pop().value
        elif whole and whole[-1].following == (";",):
            value += whole.pop().value
        if following and following[0] in table("multipliers"):
            value, following = value * table("multipliers")[following[0]], following[1:]
        whole.append(Figure(value, following))
    return whole
