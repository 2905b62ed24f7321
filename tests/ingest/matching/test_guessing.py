"""Columns under headings that are not known."""

import pytest

from ingesting import imported, saved, with_column
from sentirank import SentiRankError


def test_a_word_of_the_heading_and_the_cells_together():
    read = imported(
        [{"nome": "Ox", "qtd_avaliacoes": 78, "categoria_preco": "Caro", "original_price": 99, "food_score": 2}]
    )
    assert (read.detail("rating_count"), read.attribute("price"), read.detail("rating")) == ([78], ["high"], [None])


def test_cells_that_can_be_nothing_else():
    rows = [
        {"a": name, "b": "TND 20", "c": "Thai, Noodles", "d": "11am-2pm", "e": "https://example.org/"}
        for name in ("Ox", "Elk", "Yak")
    ]
    assert imported(rows).source.item_columns == {"name": "a", "price": "b", "cuisine": "c", "hours": "d", "link": "e"}


def test_of_two_rivals_neither_is_taken():
    assert imported(with_column("a", ["$5", "$6", "$7"], b="$9")).attribute("price") == [None] * 3


def test_a_location_is_an_address_or_an_area_by_its_cells():
    assert imported(with_column("location", ["Old Kiln"] * 4)).attribute("area") == [["old kiln"]] * 4
    assert imported(with_column("location", ["1 Quay", "2 Quay"])).detail("address") == ["1 Quay", "2 Quay"]


def test_a_scrapers_word_for_nothing_is_no_value():
    assert imported(with_column("cuisine", ["Thai", "Non spécifié", "Cuisine not found"])).attribute("cuisine") == [
        ["thai"],
        None,
        None,
    ]


def test_a_list_with_no_header_is_refused():
    with pytest.raises(SentiRankError, match="reads like an item"):
        imported(saved("The Ox,12.5\nThe Elk,20.0\n", "f.csv"))


def test_a_rating_of_one_thing_or_a_guides_award_is_not_the_rating():
    row = {"name": "Ox", "Primary_Rating": 4.9, "Location_Rating": 3, "Value_Rating": 2}
    assert imported([row], domain="hotels").detail("rating") == [4.9]
    assert set(imported(with_column("rating", ["1 Star", "2 Stars"] * 5)).detail("rating")) == {None}


def test_a_price_level_among_the_cuisines():
    read = imported(with_column("cuisine", ["$$ · Thai", "$ · Hot Dogs"]))
    assert (read.attribute("price"), read.attribute("features")) == (["moderate", "low"], [None, None])


def test_a_link_that_all_rows_share_is_not_theirs_and_a_class_may_be_a_category():
    read = imported(with_column("kind", ["4-star hotel"] * 10, start_url="https://example.org/"), domain="hotels")
    assert (set(read.detail("link")), set(read.attribute("stars"))) == ({None}, {4})


def test_a_place_may_be_the_reviewers_country():
    with pytest.raises(SentiRankError, match="--item NAME"):
        imported(reviews=[{"place": place, "text": f"Visit {n}."} for n in range(5) for place in ("Kenya", "Canada")])
