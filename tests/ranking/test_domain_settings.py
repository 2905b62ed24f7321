"""What a domain may say of its criteria: weights, utility functions, and thresholds in proportion."""

import pytest

from helpers import ids, make, votes, write
from sentirank import SentiRankError

DOMAIN = """
name = "cafes"
[aspects.food]
description = "the food"
{food}
[aspects.service]
description = "the service"
[attributes.price]
kind = "numeric"
goal = "min"
{price}
"""
REVIEWS = [
    *votes("tasty", "food", 40, 0), *votes("tasty", "service", 22, 18),
    *votes("kind", "food", 28, 12), *votes("kind", "service", 40, 0),
]  # fmt: skip


def cafes(items=None, reviews=REVIEWS, food="", price="", functions=""):
    write("cafes/domain.toml", DOMAIN.format(food=food, price=price))
    write("cafes/functions.py", functions)
    return make(items, reviews, "./cafes")


def by_name(ranking):
    return [item.name for item in ranking]


def test_an_aspects_own_weight_holds_until_the_person_gives_one():
    town = cafes(food="weight = 5")
    assert by_name(town.rank()) == ["tasty", "kind"]
    assert by_name(town.rank(profile={"weights": {"reviews.food": 0.2}})) == ["kind", "tasty"]


def test_an_aspects_utility_decides_the_order_and_its_score_is_still_what_is_shown():
    town = cafes(
        food='weight = 5\nutility = "good_enough"', functions="def good_enough(score, wish):\n    return min(score, 60)"
    )
    ranking = town.rank()
    assert by_name(ranking) == ["kind", "tasty"]
    assert ranking[1].criteria["reviews.food"] > 85


def test_a_utility_that_tells_no_scores_apart_is_an_error():
    town = cafes(food='utility = "flat"', functions="def flat(score, wish):\n    return 1")
    with pytest.raises(SentiRankError, match="not always the same"):
        town.rank()


def test_the_same_gap_counts_between_low_prices_and_not_between_high_ones():
    items = [{"id": str(price), "name": f"Cafe {price}", "price": price} for price in (10, 14, 200, 204)]
    town = cafes(items, None, price='thresholds = { q = "5%", p = "20%" }')
    ranking = town.rank()
    assert ids(ranking)[:2] == ["10", "14"] and [item.tied for item in ranking] == [False, False, True, True]
    (low,), (high,) = (town.explain(ranking, *pair).comparison.differences for pair in (("10", "14"), ("200", "204")))
    assert (low.size, low.q) == ("clear", pytest.approx(0.7))
    assert (high.size, high.q) == ("none", pytest.approx(10.2))


def test_amounts_and_percentages_do_not_mix():
    with pytest.raises(SentiRankError, match="mix amounts with percentages"):
        cafes(price='thresholds = { q = 2, p = "20%" }')
