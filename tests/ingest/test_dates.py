"""Dates in any language."""

from datetime import datetime

import pytest

from helpers import make, stored
from ingesting import imported, reviews_with
from sentirank.ingest.dates import read_dates


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "Dined on March 4, 2024",
            "4 Mar 2024",
            "4th of March 2024",
            "04-Mar-24",
            "Reviewed in India on 4 March 2024",
        ),
        *("2024/03/04", "2024-3-4", "04.03.2024", "2024-03-04T00:00:00+05:30", "Mon Mar 04 00:00:00 +0000 2024"),
        *(45355, 1709510400, "1709510400000", 1709510400000000),
        *("4 de marzo de 2024", "4. März 2024", "4 марта 2024 г.", "4 Maret 2024", "4 tháng 3, 2024", "2024年3月4日"),
    ],
)
def test_dates(cell):
    assert read_dates([cell], "day-first") == [datetime(2024, 3, 4)]


@pytest.mark.parametrize(
    "cell", ["2 months ago", "hace 3 días", "March 4", "31 February 2024", "3 blorp 2024", "2024", 12345678]
)
def test_what_is_no_date(cell):
    assert read_dates([cell], "day-first") == [None]


def test_a_months_name_is_read_in_the_columns_language():
    assert read_dates(["3 listopada 2024", "3 grudnia 2024"], "day-first")[0].month == 11  # Polish
    assert read_dates(["3 listopada 2024", "3 siječnja 2024"], "day-first")[0].month == 10  # Croatian
    assert read_dates(["3 set. 2024", "3 de mayo de 2024"], "day-first") == [datetime(2024, 9, 3), datetime(2024, 5, 3)]


def test_a_full_date_beats_a_relative_one():
    rows = [row | {"published_at": "2024-03-04"} for row in reviews_with("date", ["2 months ago", "a year ago"])]
    assert imported(reviews=rows).field("date") == [datetime(2024, 3, 4)] * 2


def test_files_that_were_pasted_together_keep_each_items_date_order():
    dates = [("us", "3/4/2024"), ("us", "3/25/2024"), ("uk", "3/4/2024"), ("uk", "25/3/2024")]
    make(None, [{"item": item, "text": "Fine", "date": date} for item, date in dates])
    assert [(r.date.month, r.date.day) for r in stored()] == [(3, 4), (3, 25), (4, 3), (3, 25)]
