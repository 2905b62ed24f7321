"""The names of the days, rewritten as OpenStreetMap writes them."""

import re
from collections.abc import Iterator
from functools import cache

from sentirank.domain.spelling import unaccented
from sentirank.ingest.vocabulary import word_lists

OSM_DAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_ENGLISH = "en"
_SPACED = "a-zа-я"  # Latin and Cyrillic: scripts in which a name must be a whole word


def with_osm_days(text: str) -> Iterator[str]:
    """`text`, in lower case and without accents, as English and then as each other language would mean it."""
    yield _rewritten(text, _ENGLISH)
    for language in word_lists("weekdays"):
        if language != _ENGLISH and _finder(language).search(text):
            yield _rewritten(text, language)


def is_weekday(name: str) -> bool:
    spelled = unaccented(name).strip()
    return any(spelled in _days(language) for language in word_lists("weekdays"))


def _rewritten(text: str, language: str) -> str:
    return _finder(language).sub(lambda found: f" {_days(language)[found['name']]} ", text)


@cache
def _finder(language: str) -> re.Pattern[str]:
    names = "|".join(map(re.escape, sorted(_days(language), key=len, reverse=True)))
    return re.compile(rf"(?<![{_SPACED}A-Z])(?P<name>{names})s?(?![{_SPACED}])\.?")


@cache
def _days(language: str) -> dict[str, str]:
    week = zip(OSM_DAYS, word_lists("weekdays")[language], strict=True)
    return {unaccented(name): day for day, names in week for name in names.split("/")}
