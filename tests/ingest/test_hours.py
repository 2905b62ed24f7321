"""Opening hours, in every spelling."""

import pytest

from ingesting import imported
from sentirank.ingest.hours import read_hours
from sentirank.records.hours import DAY


def week(cell):
    """Such as "0 11-22": the day, from 0 for Monday, and the hours."""
    return [f"{opens // DAY} {opens % DAY / 60:g}-{closes % DAY / 60:g}" for opens, closes in read_hours(cell).openings]


def on(days, hours):
    return [f"{day} {hours}" for day in days]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Fri-Sat 18:00-01:00; Sun off", on((4, 5), "18-1")),
        ("6pm to 1am (Tue, Thu-Fri), Mon Closed", on((1, 3, 4), "18-1")),
        ("Monday: Closed; Friday: 6:00 – 9:30 PM", ["4 18-21.5"]),
        ("6 PM to 1 AM (Fri), 12 Noon to 3 PM (Sun)", ["4 18-1", "6 12-15"]),
        ("['Mo,Tu 11:00:00-14:00:00', 'Tu 18:00:00-02:00:00']", ["0 11-14", "1 11-14", "1 18-2"]),
        ("Mo-We 11:00-22:00; Tu off", on((0, 2), "11-22")),
        ("Sa-Su 11:00-23:00; Su 12:00-16:00", ["5 11-23", "6 12-16"]),
        ("Mo 11:00-14:00; PH 17:00-22:00", ["0 11-14"]),
        ("Daily 11 a.m. - 10 p.m., closed Mondays", on(range(1, 7), "11-22")),
        ("Mon-Tue 11:30am-2pm, Mon-Wed 6-10pm", ["0 11.5-14", "0 18-22", "1 11.5-14", "1 18-22", "2 18-22"]),
        ("12noon to 130am(Sat)", ["5 12-1.5"]),
        ("Mo-So 11-23 Uhr", on(range(7), "11-23")),
        ("Fri\n5:00 PM - 1:00 AM (Next day)\nClosed now\nSat\nClosed", ["4 17-1"]),
        ("Weekends 9-5", on((5, 6), "9-17")),
        ("Open 24 hours", on(range(7), "0-0")),
        ("lunes a martes de 13:00 a 16:00, domingo cerrado", on((0, 1), "13-16")),
        ("Di-Mi 11.30-22 Uhr, Montag Ruhetag", on((1, 2), "11.5-22")),
        ("du jeudi au vendredi 12h-14h30", on((3, 4), "12-14.5")),
        ("Segundas, das 11h à 1hTerças, das 12h às 24h", ["0 11-1", "1 12-0"]),
        ("segunda-feira: 11:00–15:00", ["0 11-15"]),
        ("月曜日: 11時00分～22時00分", ["0 11-22"]),
        ({"Monday": ["11 am–3 pm", "6–10 pm"], "Tuesday": ["Closed"]}, ["0 11-15", "0 18-22"]),
        ([{"dayOfWeek": "https://schema.org/Friday", "opens": "11:00", "closes": "22:00"}], ["4 11-22"]),
        ("Jan-May: Mo 10:00-18:00; Jun-Dec: Mo 11:00-22:00", ["0 11-18"]),
        ("Mo 11:00-22:00; Jan 01 off", ["0 11-22"]),
    ],
)
def test_hours(cell, expected):
    assert week(cell) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Open ⋅ Closes 10 PM",
        "11am – 11pm (Today)",
        "Mon-Fri 9-5, Sat by appointment",
        "Mo 17:00+",
        "11-2",
        "Mo-Fr",
        "Blursday 9-17",
    ],
)
def test_hours_that_could_mean_something_else_are_unknown(text):
    assert week(text) == []


def test_hours_in_several_columns():
    by_day = imported([{"name": "Ox", "Monday": "11:00-14:00", "Tuesday": "Closed"}])
    day_off = imported([{"name": "Ox", "hours": "Mon-Tue 11:00-14:00", "closed on": "Tuesday"}])
    assert by_day.detail("schedule") == day_off.detail("schedule") == [[[660, 840]]]
