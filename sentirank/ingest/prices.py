"""The amounts of money in a cell. Text that could mean more than one amount gives none."""

import re
from typing import NamedTuple

from sentirank.ingest.amounts import MULTIPLIER, NUMBER, multiplied, value_of
from sentirank.ingest.currencies import SIGN
from sentirank.ingest.vocabulary import pattern, word_set


class Quotation(NamedTuple):
    """An amount, or a range of them. An end of None is open."""

    low: float | None
    high: float | None
    sign: str | None


def _amount(end: str) -> str:
    return (
        rf"(?:(?P<{end}_before>{SIGN})\.?\s*)?(?P<{end}>{NUMBER})(?:\s?(?P<{end}_times>{MULTIPLIER}))?"
        rf"(?:[.,]-)?(?:\s*\+)?(?:\s*(?P<{end}_after>{SIGN})(?!\.?\s*\d))?"
    )


_QUOTATION = re.compile(rf"{_amount('low')}(?:\s*(?i:{pattern('between').pattern})\s*{_amount('high')})?")
_WORD = re.compile(r"[^\W\d_]+")
_NEGATIVE = re.compile(r"\W?[-−]\W?\d")


def quotations(text: str, mark: str | None) -> list[Quotation]:
    """One for each sign that the text gives a price in. Without a sign, the number must stand nearly alone."""
    if _NEGATIVE.match(text) or pattern("no_single_price").search(text):
        return []
    matches = list(_QUOTATION.finditer(text))
    signed = [found for found in matches if _sign(found)]
    if not signed and (len(matches) != 1 or not _stands_alone(matches[0])):
        return []
    if signed and len(matches) > len(signed) + 1:
        return []  # a menu, of which one line has its sign
    found = {quotation for each in signed or matches if (quotation := _quotation(each, mark))}
    one_each = len({quotation.sign for quotation in found}) == len(found)
    return sorted(found, key=lambda quotation: quotation.sign or "") if one_each else []


def _sign(found: re.Match[str]) -> str | None:
    """In "$20 CAD", the later sign is the more exact."""
    signs = found.group("high_after", "low_after", "low_before", "high_before")
    return next(filter(None, signs), None)


def _stands_alone(found: re.Match[str]) -> bool:
    around = found.string[: found.start()] + " " + found.string[found.end() :]
    return word_set("beside_a_price").issuperset(_WORD.findall(around.lower())) and not set(around) & set("%{}#")


def _quotation(found: re.Match[str], mark: str | None) -> Quotation | None:
    low = multiplied(value_of(found["low"], mark), found["low_times"])
    if low is None:
        return None
    if found["high"]:
        return _range(found, low, mark)
    if pattern("at_most").search(found.string):
        return Quotation(None, low, _sign(found))
    return Quotation(low, None if pattern("at_least").search(found.string) else low, _sign(found))


def _range(found: re.Match[str], low: float, mark: str | None) -> Quotation | None:
    high = multiplied(value_of(found["high"], mark), found["high_times"])
    if high is None:
        return None
    scaled = multiplied(low, found["high_times"])
    if not found["low_times"] and scaled is not None and scaled <= high:
        low = scaled  # "25-50k"
    return Quotation(low, high, _sign(found)) if low <= high else None
