"""The names of the days, rewritten as OpenStreetMap writes them."""

import re
from collections.abc import Iterator
from functools import cache

from sentirank.domain.spelling import unaccented
from sentirank.ingest.vocabulary import word_list, word_lists

OSM_DAYS = tuple(word_lists("weekdays"))
_LATIN = r"a-zа-я"  # and Cyrillic: scripts in which a name must be a whole word


def with_osm_days(text: str) -> Iterator[str]:
    """`text`, in lower case and without accents, as English and then as each other language would mean it."""
    yield _rewritten(text, "en")
    for language in word_list("languages"):
        if language != "en" and _names(language)[0].search(text):
            yield _rewritten(_rewritten(text, language), "en")


def is_weekday(name: str) -> bool:
    """Whether it is the name of a day and nothing else. Short names count only in English."""
    name = unaccented(name).strip()
    if _names("en")[0].fullmatch(name):
        return True
    return name in _full_names()


def _rewritten(text: str, language: str) -> str:
    finder, days = _names(language)
    return finder.sub(lambda found: f" {days[found['name']]} ", text)


@cache
def _full_names() -> frozenset[str]:
    return frozenset(name for language in word_list("languages") for name in _spellings(language, ["wide"]))


@cache
def _names(language: str) -> tuple[re.Pattern[str], dict[str, str]]:
    if language == "en":
        days = {name: day for day, names in word_lists("weekdays").items() for name in names}
    else:
        days = _spellings(language, ["short", "abbreviated", "wide"])
    names = "|".join(map(re.escape, sorted(days, key=len, reverse=True)))
    return re.compile(rf"(?<![{_LATIN}A-Z])(?P<name>{names})s?(?![{_LATIN}])\.?"), days


def _spellings(language: str, widths: list[str]) -> dict[str, str]:
    from babel.dates import get_day_names

    days = {}
    for width in widths:
        for number, name in get_day_names(width, locale=language).items():  # type: ignore[arg-type]
            spelled = unaccented(name).rstrip(".")
            days[spelled] = days[spelled.partition("-")[0]] = OSM_DAYS[number]  # "segunda-feira", or just "segunda"
    return days
