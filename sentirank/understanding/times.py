"""When a place should be open, as a wish writes it ("sunday 13:00"), and which reviews count."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from rapidfuzz import process
from rapidfuzz.distance import OSA

from sentirank.reading.lines.wordlists import any_listed, table
from sentirank.reading.lines.words import stem
from sentirank.records.hours import DAY, DAYS
from sentirank.understanding.numbers import figures, in_digits

HOUR = 60  # minutes
LATEST_EVENING_HOUR = 11  # "at 8" is the evening, and "at 12" noon
LAST_ORDERS = 5  # minutes: a place that is open until 10 is shut at 10
RECENT_MONTHS, MOST_MONTHS = 12, 1200
_SHORTEST_MISSPELT = 6  # letters
_CLOCK = re.compile(
    r"(?<![\d.:])(?P<hour>[01]?\d|2[0-4])(?:[.: ]?(?P<minute>[0-5]\d))?(?!\d)(?: (?P<half>[ap])\W*m\b)?"
)


def moments(words: Sequence[str], around: Sequence[str]) -> tuple[str, ...]:
    """One for each day that the words name. `around` is the whole line, where "breakfast" makes "at 8" the morning."""
    now = datetime.now()
    said = [_spelled(word) for word in words]
    minute = _clock(said, around)
    if minute is None:
        minute = _time_of_day(said, now)
    days = _days(said, now)
    clock = "" if minute is None else f"{minute // HOUR:02}:{minute % HOUR:02}"
    return tuple(filter(None, (f"{day} {clock}".strip() for day in days or [""])))


def months_back(words: Sequence[str], newest_month: int | None) -> int:
    """How many months a period spans. `newest_month` is the newest review's, as year * 12 + month - 1."""
    count = next((figure.value for figure in figures(words)), 1)
    sizes = [table("periods")[stem(word)] for word in words if stem(word) in table("periods")]
    if count > MOST_MONTHS and newest_month:  # "since 2024"
        months = newest_month - count * 12 + 1
    else:
        months = count * sizes[0] if sizes else RECENT_MONTHS
    return min(max(round(months), 1), MOST_MONTHS)


def _spelled(word: str) -> str:
    known = [*DAYS, *table("times_of_day"), *table("days_ahead")]
    word = str(table("time_spellings").get(word, word))
    if word in known or len(word) < _SHORTEST_MISSPELT:
        return word
    found = process.extractOne(stem(word), known, scorer=OSA.distance, score_cutoff=2)
    return str(found[0]) if found else word


def _days(words: Sequence[str], now: datetime) -> list[str]:
    named = [day for word in words for day in DAYS if day == word or (len(word) > 2 and day.startswith(word))]
    ahead = [table("days_ahead")[word] for word in words if word in table("days_ahead")]
    if named or not ahead:
        return list(dict.fromkeys(named))
    further = "day after" in " ".join(words)
    return [DAYS[(now + timedelta(days=max(ahead) + further)).weekday()]]


def _time_of_day(words: Sequence[str], now: datetime) -> int | None:
    usual = table("times_of_day")
    if named := next((name for name in usual if name in words), None):
        return _minute_of(usual[named])
    return now.hour * HOUR + now.minute if "now" in words else None


def _clock(words: Sequence[str], around: Sequence[str]) -> int | None:
    text, shift = " ".join(words), 0
    for pattern, minutes in table("clock_shifts").items():
        if re.search(pattern, text):
            text, shift = re.sub(pattern, "", text), minutes
    text = re.sub(table("clock")["no_time"], "", text)
    text = " ".join(in_digits(text.split()))
    if re.search(table("clock")["always"], text):
        return _minute_of(table("clock")["small_hours"])
    if not (found := _CLOCK.search(text)):
        return None
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    elif hour <= LATEST_EVENING_HOUR and not found["hour"].startswith("0") and not _is_morning(hour, around):
        hour += 12
    if any_listed("until", around):
        shift -= LAST_ORDERS
    return (hour * HOUR + minute + shift) % DAY


def _minute_of(clock: str) -> int:
    hour, minute = map(int, clock.split(":"))
    return hour * HOUR + minute


def _is_morning(hour: int, line: Sequence[str]) -> bool:
    return any_listed("morning", line) or (hour == LATEST_EVENING_HOUR and any_listed("midday", line))
