import pytest

from helpers import ids, make, votes

ITEMS = [{"id": "blank", "price": 40}, {"id": "known", "price": 200}, {"id": "poor", "price": 210}]


@pytest.mark.parametrize("method", ["electre", "topsis"])
def test_an_item_with_no_reviews_is_not_first_while_a_known_one_of_the_usual_standard_fits(method):
    hotels = make(ITEMS, [*votes("known", "room", 12, 8), *votes("poor", "room", 10, 10)], "hotels")
    ranking = hotels.rank(profile={"weights": {"price": 1.5}}, method=method)
    assert ids(ranking)[:2] == ["known", "blank"] and not ranking[0].tied
    assert "Too little is known of blank" in hotels.explain(ranking).text


def test_it_may_be_first_where_all_that_is_known_is_poor():
    hotels = make(ITEMS, [*votes("known", "room", 20), *votes("poor", "room", 2, 18)], "hotels")
    assert ids(hotels.rank(candidates=["blank", "poor"])) == ["blank", "poor"]


def test_no_value_on_what_matters_most_does_not_win():
    items = [{"id": "unpriced"}, {"id": "a", "price": 100}, {"id": "b", "price": 102}]
    hotels = make(
        items, [*votes("unpriced", "room", 30), *votes("a", "room", 20, 10), *votes("b", "room", 9, 9)], "hotels"
    )
    assert ids(hotels.rank())[0] == "unpriced"
    assert ids(hotels.rank(profile={"weights": {"price": 2}}))[0] == "a"


def test_to_lower_one_weight_does_not_make_the_rest_matter_most():
    best = [*votes("best", "food", 30), *votes("best", "ambience", 30)]
    others = [each for key in "ab" for aspect in ("food", "service", "ambience") for each in votes(key, aspect, 4, 4)]
    assert ids(make(None, best + others).rank(profile={"weights": {"reviews.ambience": 0.5}}))[0] == "best"
