"""Long lists. The limits are lowered, so that 150 hotels are one."""

import random

import pytest

from helpers import ids, make, votes
from sentirank import SentiRankError
from sentirank.ranking import pool, standings

COUNT = 150
PROFILES = [
    {},
    {"weights": {"price": 4}},
    {"wishes": {"amenities": {"prefer": ["pool"]}, "price": {"max": 350}}},
    {"wishes": {"price": {"near": "low", "must": True}, "address": {"any": ["mill"]}}, "origin": [50.0, 4.0]},
]


def hotels():
    chance = random.Random(0)
    items = [
        {"id": f"h{n}", "name": f"Hotel {n}", "price": chance.randint(50, 400), "address": f"{n} Mill Road"}
        | {"amenities": chance.sample(["wifi", "pool", "gym"], 2), "latitude": 50 + chance.random(), "longitude": 4.0}
        for n in range(COUNT)
    ]
    reviews = [
        review
        for item in items[5:]
        for aspect in ("service", "location")
        for review in votes(item["id"], aspect, chance.randint(0, 4), chance.randint(0, 2))
    ]
    return items, reviews


@pytest.fixture
def country(monkeypatch):
    monkeypatch.setattr(standings, "MOST_UNSCREENED", 45)
    monkeypatch.setattr(standings, "KEPT", 40)
    monkeypatch.setattr(pool, "_WORTH_KEEPING", 10)
    return make(*hotels(), "hotels")


def test_the_screened_winner_is_the_exact_one_and_the_result_says_that_it_was_screened(country):
    for profile in PROFILES:
        exact, screened = country.rank(profile=profile, top=None), country.rank(profile=profile)
        assert screened.considered == exact.considered > 45
        assert (exact.screened, screened.screened) == (None, 40)
        assert ids(screened)[0] == ids(exact)[0]
        assert any("screened" in note for note in screened.notes) and not any("screened" in n for n in exact.notes)


def test_what_is_kept_for_a_large_catalogue_is_what_candidates_are_given_afresh(country):
    items, _ = hotels()
    for profile in PROFILES:
        afresh = [{"id": item["id"], "attributes": {"amenities": item["amenities"]}} for item in items]
        assert country.rank(profile=profile).ranking == country.rank(profile=profile, candidates=afresh).ranking


def test_paging_goes_past_the_screen_and_any_item_can_be_explained(country):
    pages = [item for offset in range(0, COUNT, 30) for item in country.rank(top=30, offset=offset)]
    assert [item.rank for item in pages] == list(range(1, COUNT + 1))
    assert len({item.id for item in pages}) == COUNT
    explained = country.explain(country.rank(), pages[-1].id)
    assert (explained.rank, explained.comparison.relation) == (COUNT, "below")


def test_row_order_does_not_show_through_the_screen(country):
    items, reviews = hotels()
    reversed_ = make(items[::-1], reviews[::-1], "hotels", name="reversed")
    assert ids(reversed_.rank(top=COUNT)) == ids(country.rank(top=COUNT))


def test_a_crowd_of_cheap_unknowns_does_not_screen_out_every_known_item(country):
    unknowns = [{"id": f"u{n}", "name": f"Unknown {n}", "price": 5} for n in range(60)]
    crowded = make(unknowns, None, "hotels")
    assert crowded.rank(profile={"weights": {"price": 20}})[0].reviews > 0


def test_only_an_exact_ranking_has_a_limit(country, monkeypatch):
    monkeypatch.setattr("sentirank.electre.outranking.MOST_ALTERNATIVES", 100)
    assert country.chat().say("").ranking.considered == COUNT
    with pytest.raises(SentiRankError, match="150 items are too many"):
        country.rank(top=None)


def test_identical_items_tie_on_both_sides_of_the_screen(country):
    alike = make(
        [{"id": f"a{n}", "name": f"Alike {n:02}", "price": 80} for n in range(60)], None, "hotels", name="alike"
    )
    ranking = alike.rank(top=60)
    assert ranking.screened and {item.level for item in ranking} == {1} and ids(ranking) == [f"a{n}" for n in range(60)]


def test_one_absurd_price_does_not_hide_the_others_from_the_screen(country):
    country.add_items([{"id": "h149", "price": 9_999_999}])
    profile = {"weights": {"price": 20}}
    assert ids(country.rank(profile=profile, top=3)) == ids(country.rank(profile=profile, top=None))[:3]
