"""Currencies by their signs. One sign, such as "$", may stand for several."""

import re
from collections import defaultdict
from collections.abc import Iterable

from sentirank.ingest.vocabulary import word_list, word_lists

UNNAMED = "XXX"  # ISO 4217's code for no currency: "kr" alone does not say which crown


def _codes_by_sign() -> dict[str, list[str]]:
    codes = defaultdict(list)
    for code, signs in word_lists("currencies").items():
        for sign in filter(None, [code, *signs]):
            codes[sign.lower()].append(code)
    return dict(codes) | {code.lower(): [code] for code in word_list("other_currencies")}


_CODES = _codes_by_sign()
_LONGEST_FIRST = "|".join(map(re.escape, sorted(_CODES, key=len, reverse=True)))
# A sign made of letters must not be part of a word.
SIGN = rf"(?:(?<![a-zA-Z])|(?![a-zA-Z]))(?i:{_LONGEST_FIRST})(?:(?![a-zA-Z])|(?<![a-zA-Z]))"
_SIGN = re.compile(SIGN)


def currency_of(sign: str, likely: Iterable[str | None] = ()) -> str:
    """The ISO code that a sign stands for: the first of `likely` that it can, or else its usual one."""
    codes = _CODES[sign.lower()]
    return next((code for code in likely if code and code in codes), codes[0])


def has_sign(text: str) -> bool:
    return bool(_SIGN.search(text))


def sign_in(label: str) -> str | None:
    """The least ambiguous sign in a heading or a cell of currencies: "Price_INR", "Euro (€)"."""
    signs = [sign for sign in _SIGN.findall(label) if len(sign) > 1 or not sign.isascii() or sign == "$"]
    return min(signs, key=lambda sign: len(_CODES[sign.lower()]), default=None)
