import json
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from helpers import ids, make, votes, write
from sentirank import SentiRankError
from sentirank.testing import RankerConformance


def place(key, km, price=30):
    return {"id": key, "name": key.title(), "price": price, "latitude": 41 + km / 111.195, "longitude": 1.0}


def test_a_trade_off_is_said_as_one_with_its_vetoes():
    town = make([place("far", 4), place("near", 1)], [*votes("far", "food", 40), *votes("near", "food", 10, 30)])
    ranking = town.rank(profile={"origin": [41, 1], "thresholds": {"distance": {"v": 2}, "reviews.food": {"v": 40}}})
    comparison = town.explain(ranking, "far", "near").comparison
    assert "better food (" in comparison.text and "but 3 km further." in comparison.text
    assert {d.criterion: d.size for d in comparison.differences} == {"distance": "veto", "reviews.food": "veto"}
    assert "On distance, Far is too far behind" in comparison.text


def test_each_change_that_is_offered_really_puts_the_item_first(sample):
    hotels = sample("hotels")
    ranking, offered = hotels.rank(top=6), 0
    for item in (each for each in ranking if each.rank > 1):
        for change in hotels.explain(ranking, item.id).to_come_first:
            if change.what == "weight":
                offered += 1
                reranked = hotels.rank(profile={"weights": {change.criterion: change.to}})
                assert next(each.rank for each in reranked if each.id == item.id) == 1
    assert offered


def test_a_lower_price_is_offered_when_that_would_do():
    hotels = make([{"id": "dear", "price": 200}, {"id": "fair", "price": 100}], domain="hotels")
    assert [(c.criterion, c.to) for c in hotels.explain(hotels.rank(), "dear").to_come_first] == [("price", 83)]


def test_a_close_call_is_called_one():
    clear = make(None, [*votes("a", "food", 80), *votes("b", "food", 30, 50)], name="clear")
    close = make(None, [*votes("a", "food", 9, 3), *votes("b", "food", 8, 3)], name="close")
    sure, unsure = (each.explain(each.rank()).sureness for each in (clear, close))
    assert (sure.close_call, sure.leaders[0].first) == (False, 1)
    assert unsure.close_call and 0.35 < unsure.leaders[0].first < 0.65


def test_what_the_reviews_changed_and_the_reduced_graph(cli):
    items = [{"id": "a", "name": "<A & B>", "price": 130}, {"id": "b", "price": 115}, {"id": "c", "price": 100}]
    reviews = [
        r
        for aspect in ("room", "service", "location")
        for key, good in zip("abc", (30, 15, 0), strict=True)
        for r in votes(key, aspect, good, 30 - good)
    ]
    make(items, reviews, "hotels")
    told = json.loads(cli("explain", "town", "--svg", "graph.svg", "--format", "json"))
    assert [(s["id"], s["with_reviews"], s["without_reviews"]) for s in told["reviews_changed"]] == [
        ("a", 1, 3),
        ("b", 2, 2),
        ("c", 3, 1),
    ]
    assert told["graph"]["edges"] == [["a", "b"], ["b", "c"]]
    assert "1. <A & B>" in ElementTree.parse("graph.svg").getroot().itertext()
    assert "└─► c" in cli("explain", "town")


@pytest.mark.parametrize("method", ["topsis", "vikor", "promethee"])
def test_sentirank_rankers_give_a_second_opinion(sample, method):
    ranking = sample("phones").rank(method=method, top=None)
    assert len(ranking) == 20 and ranking.correlation > 0.6
    assert sample("phones").rank("1 TB", method=method).considered == 1


class TestTopsis(RankerConformance):
    name = "topsis"


class TestVikor(RankerConformance):
    name = "vikor"


class TestPromethee(RankerConformance):
    name = "promethee"


@pytest.mark.parametrize("name", ["example1", "example2"])
def test_the_papers_examples_run_on_the_sample_with_table_8(sample, name):
    ranking = sample("restaurants").rank(profile=name)
    thresholds = {c.name: (c.q, c.p, c.v) for c in ranking.standings.columns}
    assert ranking.considered == 20 and len(thresholds) == 11
    assert (thresholds["cuisine"], thresholds["distance"], thresholds["reviews.food"]) == (
        (0, 0.4, None),
        (0.5, 1, 3),
        (7.5, 20, 40),
    )


def test_a_group_keeps_every_must_and_says_who_gives_up_what():
    items = [
        {"id": key, "name": key, "diets": "vegan" * (key != "meat"), "price": 20} for key in ("tasty", "kind", "meat")
    ]
    reviews = [
        *votes("tasty", "food", 40),
        *votes("tasty", "service", 26, 14),
        *votes("kind", "food", 28, 12),
        *votes("kind", "service", 32, 8),
        *votes("meat", "food", 40),
    ]
    write("ann.json", '{"wishes": {"diets": {"all": ["vegan"]}}, "weights": {"reviews.food": 9}}')
    write("bo.json", '{"weights": {"reviews.service": 2, "reviews.food": 0}}')
    ranking = make(items, reviews).rank(profile=["ann.json", "bo.json"])
    assert set(ids(ranking)) == {"tasty", "kind"}
    assert sorted("gives up nothing" in note for note in ranking.notes) == [False, True]


@pytest.mark.parametrize(
    ("profile", "message"),
    [
        ({"wishs": {}}, "wishs: unknown key; rename it to 'wishes'"),
        ({"weights": {"reviews.fod": 2}}, "Did you mean 'reviews.food'"),
        ({"weights": {"price": -1}}, "weights.price"),
        ({"wishes": {"price": {"near": "tiny"}}}, "no term 'tiny'"),
        ({"wishes": {"cuisine": {"max": 3}}}, "it has no order"),
        ({"thresholds": {"price": {"q": 3, "p": 1}}}, "out of order"),
    ],
)
def test_a_bad_profile_names_the_key(sample, profile, message):
    with pytest.raises(SentiRankError, match=message):
        sample("restaurants").rank(profile=profile)


@pytest.mark.parametrize("method", ["electre", "topsis", "vikor", "promethee"])
def test_explanations_agree_with_the_order_shown(sample, method):
    hotels = sample("hotels")
    ranking = hotels.rank(method=method, top=None)
    for upper, lower in pairwise(ranking[:5]):
        told = hotels.explain(ranking, lower.id, upper.id)
        assert told.rank == lower.rank and f"is number {lower.rank} of" in told.text
        assert (told.comparison.relation == "below") == (upper.level < lower.level)
    places = {item.id: item.rank for item in ranking}
    assert all(places[better] < places[worse] for better, worse in told.graph.edges)
    assert [node.rank for node in told.graph.nodes] == list(range(1, 11))
    assert told.sureness.leaders[0].id == ranking[0].id
