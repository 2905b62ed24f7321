"""Acts in, wishes out, with no understander."""

import pytest

from helpers import ids
from sentirank.understanding.acts import Critique, Drop, Exclude, Limit, Locate, Recency, Refuse, Want, Weigh

THAI, GREEK = Want("cuisine", ("thai",)), Want("cuisine", ("greek",))


@pytest.mark.parametrize(
    ("lines", "wishes"),
    [
        ([[THAI], [GREEK]], ["Greek"]),
        ([[THAI, GREEK]], ["Thai or Greek"]),
        ([[THAI], [Want("cuisine", ("greek",), widens=True)]], ["Thai or Greek"]),
        ([[THAI], [Refuse("cuisine", ("thai",))]], ["no Thai"]),
        ([[Refuse("cuisine", ("thai",))], [THAI]], ["Thai"]),
        ([[THAI, GREEK], [Want("cuisine", ("thai",), soft=True)]], ["Thai or Greek", "ideally Thai"]),
        ([[Want("features", ("parking",))], [Want("features", ("wifi",), soft=True)]], ["parking", "ideally wifi"]),
        ([[Want("features", ("wifi",), soft=True)], [Want("features", ("parking",))]], ["parking", "ideally wifi"]),
        ([[Want("diets", ("vegan",), soft=True)]], ["vegan"]),
        ([[Want("open", ("sunday 13:00",), soft=True)]], ["ideally open Sunday at 13:00"]),
        ([[Want("price", ("low",))], [Limit("price", high=30)]], ["at most $30"]),
        ([[Limit("price", high=20)], [Limit("price", low=50)]], ["at least $50"]),
        ([[Limit("price", high=40)], [Limit("price", low=20)]], ["$20 to $40"]),
        ([[Want("price", ("moderate", "low"))]], ["at most moderately priced"]),
        ([[Refuse("price", ("high",))]], ["not expensive"]),
        ([[THAI, Limit("price", high=30)], [Drop("price")]], ["Thai"]),
        ([[THAI], [Weigh("cuisine", "none")]], ["any cuisine"]),
        ([[Weigh("reviews.food", "most")], [Weigh("reviews.service", "most")]], ["service matters most"]),
        ([[Want("reviews.service")], [Drop("reviews.service")]], []),
        ([[Want("topic.octopus")], [Drop("topic.octopus")]], []),
        ([[Critique("price", "lower")]], ["cheap"]),
        ([[Locate("the quay", (41.1, 1.25)), Recency(6)]], ["near the quay", "reviews of the last 6 months"]),
    ],
)
def test_lines_of_acts(sample, lines, wishes):
    chat = sample("restaurants").chat()
    assert [chat.do(*line) for line in lines][-1].wishes == wishes


def test_each_wish_can_be_dropped_by_its_name_and_leaves_no_trace(sample):
    chat = sample("restaurants").chat()
    wishes = chat.do(
        Want("cuisine", ("thai", "greek")),
        Want("features", ("wifi",), soft=True),
        Refuse("cuisine", ("sushi",)),
        Limit("price", high=60),
        Want("topic.octopus"),
        Want("reviews.service"),
        Weigh("reviews.food", "most"),
        Weigh("reviews.ambience", "none"),
        Locate("the quay", (41.1, 1.25)),
        Exclude("r01"),
        Recency(24),
    ).wishes
    assert len(wishes) == 11
    for count, wish in enumerate(wishes, 1):
        reply = chat.say(f"drop {wish}")
        assert reply.wishes == wishes[count:]
    assert reply.ranking.profile.to_json() == {"wishes": {}, "weights": {}, "topics": []}


@pytest.mark.parametrize(
    "act",
    [
        {"act": "want", "criterion": "colour", "values": ["red"]},
        {"act": "want", "criterion": "price", "values": ["dear-ish"]},
        {"act": "limit", "criterion": "cuisine", "high": 3},
        {"act": "limit", "criterion": "price", "high": float("nan")},
        {"act": "locate", "point": [91, 0]},
        {"act": "exclude", "item": "nobody"},
        {"act": "weigh", "criterion": "price"},
        {"act": "sing"},
    ],
)
def test_a_bad_act_is_named_and_changes_nothing(town, act):
    chat = town.chat()
    chat.do(THAI)
    before = chat.state
    reply = chat.do(GREEK, act)
    assert reply.text and not reply.cards and chat.state == before


def test_cheaper_is_measured_at_the_candidates_prices(town):
    chat = town.chat(candidates=[{"id": "a", "attributes": {"price": 20}}, "b", "c"])
    chat.say("")
    assert ids(chat.do(Critique("price", "lower")).ranking) == ["b"]
