from contextlib import nullcontext

import pytest

from helpers import make
from sentirank import SentiRankError

NAMES = ["Copper Kettle", "Blue Heron", "Thai Garden", "Galaxy S9", "Ninth Fig", "Old Mill"]
TOWN = [{"id": n, "name": name, "address": f"{n + 1} Quay Street", "cuisine": "Thai"} for n, name in enumerate(NAMES)]


def stops(expected):
    return pytest.raises(SentiRankError, match="--source NAME") if expected else nullcontext()


def named(*names):
    return [{"id": n, "name": name} for n, name in enumerate(names) if name]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (named("Kettle and Crumb"), False),
        (named("Coper Ketle"), False),
        (named("Salt Barn", *NAMES[1:3]), False),
        ([{"id": 0, "name": "Salt Barn", "address": "1 Quay St"}], False),
        ([{"id": 0, "name": "Copper Kettle", "address": "8 Hill Road"}], False),
        (named("Salt Barn"), True),
        (named("Salt Barn", "Blue Heron"), True),
        (named(None, None, "Thai Orchid"), True),
        (named(None, None, None, "Galaxy S10"), True),
        (named(NAMES[1], NAMES[0], *NAMES[2:]), True),
        ([*TOWN[1:], {"id": 0, "name": "Salt Barn", "address": "8 Hill Road"}], True),
        ([{"name": "Copper Kettle", "address": "8 Hill Road"}, {"name": "Salt Barn"}], True),
    ],
)
def test_renames_pass_and_other_things_stop(rows, expected):
    make(TOWN)
    with stops(expected):
        make(rows)


SAID = [
    {"review_id": n, "item": "a", "text": text, "date": f"2024-01-0{n + 1}"}
    for n, text in enumerate(["The crab soup was rich and hot.", "Rude staff.", "A lovely terrace."])
]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([SAID[0] | {"text": "Never again."}], False),
        ([SAID[0] | {"text": "The crab soup was rich and hot. Update: not now.", "date": "2025-01-01"}], False),
        ([SAID[0] | {"text": "Cold soup.", "date": None}], False),
        ([SAID[0] | {"text": "Never again.", "date": "2025-01-01"}, *SAID[1:]], False),
        ([SAID[0] | {"text": "Cold soup.", "date": "2025-01-01"}], True),
        ([SAID[0] | {"text": "Never again."}, SAID[1] | {"text": "Too dear.", "date": "2025-01-01"}], True),
        ([SAID[0] | {"text": "Never again.", "date": None}], True),
        ([each | {"review_id": (each["review_id"] + 1) % 3} for each in SAID], True),
    ],
)
def test_edits_pass_and_other_reviews_stop(rows, expected):
    make(None, SAID)
    with stops(expected):
        make(None, rows)
