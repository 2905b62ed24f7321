"""Any line at all, and a domain that the model has never seen."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import make
from sentirank.support.errors import SentiRankError
from sentirank.understanding.acts import Act, Change, Command, Limit, Refuse, Unknown, Want, Weigh
from sentirank.understanding.line import LONGEST_LINE, understand
from sentirank.understanding.situation import Situation

TENTS = """
name = "tents"
nouns = ["tent"]
aspects.pitching = { description = "how easy it is to put up", synonyms = ["setup"] }
attributes.price = { kind = "numeric", goal = "min" }
attributes.weight = { kind = "numeric", goal = "min", units = { kg = 1, g = 0.001 } }
attributes.grade = { kind = "linguistic", terms = ["bronze", "silver", "gold", "platinum"] }
attributes.shape = { kind = "categorical", values = { dome = [], tunnel = [], "a frame" = ["a"] } }
attributes.extras = { kind = "categorical", tags = true, values = { "mosquito net" = [], porch = [] } }
"""
WORDS = """not no under over thai cheap service price parking stars km 4 0 1e9 99:99 1,2 -91.0,500.5 $$$$ two gb sunday
first last it why compare like undo more near me at in , . ? top months save ² ½ ٣ 1.2.3 the other""".split()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("at most gold", [Limit("grade", high="gold")]),
        ("a tunnel under 1500 g", [Want("shape", ("tunnel",)), Limit("weight", high=1.5)]),
        ("anything but a dome", [Refuse("shape", ("dome",))]),
        ("I want a tent with a porch", [Want("extras", ("porch",))]),
        ("with an insect net", [Want("extras", ("mosquito net",))]),
        ("setup matters most", [Weigh("reviews.pitching", "most")]),
    ],
)
def test_a_new_domain_needs_no_training(tmp_path, line, expected):
    (tmp_path / "domain.toml").write_text(TENTS)
    tents = make([{"id": "t1", "price": 90, "weight": 2, "grade": "gold", "shape": "dome"}], domain=tmp_path)
    assert understand(line, Situation(tents.snapshot())) == expected


@pytest.mark.parametrize(
    "line", ["busco un sitio barato para cenar", "ein ruhiges Lokal mit Parkplatz", "想找便宜的餐厅"]
)
def test_another_language_is_said_to_be_one(acts, line):
    assert acts("restaurants", line) == [Unknown(line, "language")]


@pytest.mark.parametrize("line", ["my printer is out of ink", "xqzzt", "what a day I've had"])
def test_chatter_changes_nothing(acts, line):
    assert not [act for act in acts("restaurants", line) if isinstance(act, Change)]


def test_short_commands_need_no_model(acts, monkeypatch):
    monkeypatch.delattr("sentirank.understanding.line.shipped_model")
    assert [acts("hotels", line) for line in ("Undo", "more!", "quit", " ")] == [
        [Command("undo")],
        [Command("more")],
        [Command("quit")],
        [],
    ]


def test_a_long_line_is_read_to_its_end_or_refused(acts):
    padding = "It has been a very long day. " * 65
    assert Want("cuisine", ("thai",)) in acts("restaurants", padding + "I want Thai food.")
    with pytest.raises(SentiRankError, match="2,000 characters"):
        acts("restaurants", "x" * (LONGEST_LINE + 1))


@pytest.mark.parametrize("domain", ["restaurants", "hotels", "phones"])
def test_every_line_gives_acts(sample, domain):
    snapshot = sample(domain).snapshot()
    lines = st.one_of(st.text(max_size=30), st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join))

    @settings(max_examples=150, derandomize=True, deadline=None, database=None)
    @given(lines, st.sampled_from([0, 1, 5]), st.sampled_from([None, "origin", "tradeoff", "attribute", "confirm"]))
    def check(line, shown, asking):
        found = understand(line, Situation(snapshot, shown=[item.id for item in snapshot.items[:shown]], asking=asking))
        assert bool(found) == bool(line.strip()) and all(isinstance(act, Act) for act in found)

    check()
