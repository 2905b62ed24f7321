"""Stars and ratings, scaled to five. A cell may state its scale; if not, its column settles it."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from sentirank.domain.spelling import column_words
from sentirank.ingest.amounts import number_in_words, written
from sentirank.ingest.cells import Unread, as_text, missing
from sentirank.ingest.vocabulary import pattern, say

FIVE = 5.0
_TOPS = (FIVE, 10.0, 100.0)
_STATED_TOPS = (*_TOPS, 20.0)
_BUBBLES = 50.0  # Tripadvisor's pages count 10, 15 … 50
# Ratings lean high, so most of those out of ten are over five. Fewer than this share are strays.
_STRAYS = 0.25
_FIGURE = re.compile(r"\d+(?:[.,]\d+)?(?:[eE][+-]\d\d?)?")
_ASIDE = re.compile(r"(?<=\S)\s*\([^()]*\)")  # "4.5 (120 reviews)"
_DRAWN = re.compile("[★⭐*][★⭐*☆\ufe0f ]*")


class Rating(NamedTuple):
    value: float
    top: float | None = None


def rating_in(cell: Any) -> Rating | None:
    return None if isinstance(cell, bool) else _rating_in(as_text(cell))


@lru_cache(maxsize=5000)
def _rating_in(text: str) -> Rating | None:
    text = _ASIDE.sub("", written(text))
    if missing(text) or text.startswith("-"):
        return None
    if _DRAWN.fullmatch(text):
        return Rating(len(re.findall("[★⭐*]", text)), FIVE)
    match [float(figure.replace(",", ".")) for figure in _FIGURE.findall(text)]:
        case []:
            in_words = number_in_words(text)
            return None if in_words is None else Rating(in_words)
        case [value] if not pattern("no_rating").search(text):
            return Rating(value, 100.0 if text.endswith("%") else None)
        case [first, second] if first == second and not pattern("out_of").search(text):
            return Rating(first)  # once for the eye, and once for a screen reader
        case [first, second] if max(first, second) in _STATED_TOPS and (first <= second or not text.isascii()):
            return Rating(min(first, second), max(first, second))  # Japanese and Korean give the scale first
    return None


def top_of_scale(values: Mapping[float, int], heading: str = "") -> float | None:
    """From how often each value is given. None if they are no ratings."""
    if stated := pattern("scale_in_heading").search(column_words(heading.replace("/", " of "))):
        return float(stated["top"])
    given = Counter({value: times for value, times in values.items() if value > 0})
    for top in _TOPS:
        within = [value for value in given if value <= top]
        if sum(given[value] for value in within) >= (1 - _STRAYS) * given.total():
            bubbles = top == _TOPS[-1] and all(value % 5 == 0 and 10 <= value <= _BUBBLES for value in within)
            return _BUBBLES if bubbles else top
    return None


def out_of_five(cell: Any, top: float | None) -> float | Unread | None:
    rating = rating_in(cell)
    if rating is None:
        return None if missing(cell) else Unread()
    if rating.value == 0:
        return None  # not rated
    top = rating.top or top
    if top is None:
        return Unread()
    if rating.value > top or (top == _BUBBLES and rating.value < 10):
        return Unread(say("unread.off_scale", top=top))
    return rating.value if top == FIVE else FIVE * rating.value / top
