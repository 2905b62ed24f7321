from datetime import datetime

import pytest

from sentirank.reading.lines.words import split
from sentirank.understanding import times


class FridayAfternoon(datetime):
    @classmethod
    def now(cls):
        return cls(2026, 5, 15, 16, 42)


@pytest.mark.parametrize(
    ("text", "moments"),
    [
        ("7.30", ["19:30"]), ("7am", ["07:00"]), ("12", ["12:00"]), ("19:45", ["19:45"]), ("half six", ["18:30"]),
        ("a quarter to eight", ["19:45"]), ("breakfast at 8", ["08:00"]), ("until 10", ["21:55"]), ("late", ["23:15"]),
        ("now", ["friday 16:42"]), ("tonight", ["friday 20:00"]), ("tomorrow lunchtime", ["saturday 13:00"]),
        ("sat or sundya", ["saturday", "sunday"]), ("24/7", ["04:00"]), ("christmas", []),
    ],
)  # fmt: skip
def test_moments(monkeypatch, text, moments):
    monkeypatch.setattr(times, "datetime", FridayAfternoon)
    words = [word.text for word in split(text)]
    assert list(times.moments(words, words)) == moments


@pytest.mark.parametrize(("text", "months"), [("last six months", 6), ("past 2 years", 24), ("since 2025", 17)])
def test_periods_run_back_from_the_newest_review(text, months):
    may_2026 = 2026 * 12 + 4
    assert times.months_back(text.split(), may_2026) == months
