"""The names of months, in whichever language a column is written."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

from sentirank.ingest.vocabulary import word_list

_DAY, _YEAR = 15, 2001  # any that every month has


def months_named(names: Collection[str]) -> dict[str, int]:
    """Each name's month. "listopad" is November in Polish and October in Croatian: the other names settle which."""
    english = {name: month for name in names if (month := _english_month(name))}
    others = set(names) - english.keys()
    by_language = []
    for language in word_list("languages") if others else ():
        by_language.append({name: month for name in others if (month := _month(name, language))})
        if len(by_language[-1]) == len(others):
            break
    months: dict[str, int] = {}
    for known in sorted(by_language, key=len, reverse=True):
        months = known | months
    return english | months


@lru_cache(maxsize=1000)
def _english_month(name: str) -> int | None:
    """Most files are in English, and need not wait for dateparser to load."""
    for form in ("%B", "%b"):
        with suppress(ValueError):
            return datetime.strptime(name, form).month
    return None


@lru_cache(maxsize=10_000)
def _month(name: str, language: str) -> int | None:
    moment = _parser(language).get_date_data(f"{_DAY} {name} {_YEAR}").date_obj
    return int(moment.month) if moment and not moment.tzinfo and (moment.day, moment.year) == (_DAY, _YEAR) else None


@cache
def _parser(language: str) -> Any:
    from dateparser.date import DateDataParser

    settings: Any = {"STRICT_PARSING": True, "DATE_ORDER": "DMY", "PARSERS": ["absolute-time"]}
    return DateDataParser(languages=[language], settings=settings)
