"""Which column is which."""

import pytest

import sentirank
from helpers import make, stored
from ingesting import imported, with_column
from sentirank import SentiRankError


def test_reviews_find_their_items_by_id_name_or_a_shared_column():
    make(
        [{"id": 7, "name": "Bird &amp; Co."}, {"id": 8, "name": "S10"}],
        [{"restaurant": name, "text": "Fine"} for name in ("7.0", "BIRD & CO", "S10+")],
    )
    assert [r.item for r in stored()] == ["7", "7", "S10+"]
    make([{"slug": "/x/", "name": "Ex"}], [{"slug": "/x/", "product": "Ex 64GB", "text": "Fine"}], "phones", "shop")
    assert [(each.id, each.name, each.reviews) for each in sentirank.open("shop").scores()] == [("/x/", "Ex", 1)]


def test_an_id_that_many_reviews_share_is_the_items_and_a_reviewers_name_is_not():
    make(
        None,
        [{"id": f"p{n % 2}", "name": f"Guest {n}", "text": f"Visit number {n}"} for n in range(8)],
        map={"item": "id"},
    )
    make(
        None, [{"id": f"p{n % 2}", "product": f"p{n % 2}", "text": f"Visit number {n}"} for n in range(8)], name="shop"
    )
    for name in ("town", "shop"):
        assert [(each.name, each.reviews) for each in sentirank.open(name).scores()] == [("p0", 4), ("p1", 4)]


def test_a_rating_is_no_count_and_an_amount_beats_a_level():
    read = imported(
        [{"name": "Ox", "price": "$$", "avg_price": "€25", "ratings": 4.5, "rating": 1200, "reviews": "(87)"}]
    )
    assert (read.attribute("price"), read.detail("rating"), read.detail("rating_count")) == ([25], [4.5], [87])


def test_a_hotels_class_is_whole_and_its_rating_is_not():
    read = imported(with_column("stars", [4.3, 3.8]), domain="hotels")
    assert (read.attribute("stars"), read.detail("rating")) == ([None, None], [4.3, 3.8])


def test_an_owners_reply_is_no_review():
    rows = [
        {
            "hotel": "Ox",
            "said": f"Room {n} was very clean.",
            "owner_reply": f"Dear guest {n}, we thank you most warmly for these words.",
        }
        for n in range(3)
    ]
    assert imported(reviews=rows, domain="hotels").field("text")[0] == "Room 0 was very clean."


def test_a_reviewers_id_is_not_the_reviews():
    rows = [{"item": "Ox", "reviewerID": "u1", "text": text} for text in ("Good soup.", "Bad soup.")]
    assert imported(reviews=rows).field("source_id") == [None, None]


def test_headings_in_other_languages():
    read = imported(
        reviews=[
            {"Nombre del restaurante": "Ox", "Comentario": "Muy rico.", "Puntuación": 4, "Fecha": "3 de mayo de 2024"}
        ]
    )
    assert [(r.item, r.text, r.stars, r.date.day) for r in read.reviews] == [("Ox", "Muy rico.", 4, 3)]


def test_a_file_about_one_place_takes_its_name_from_the_option():
    rows = [{"name": f"Guest {n}", "review": f"Visit number {n}."} for n in range(6)]
    with pytest.raises(SentiRankError, match="--item NAME"):
        imported(reviews=rows)
    assert imported(reviews=rows, item="Ox").names == ["Ox"]
    with pytest.raises(SentiRankError, match="several items"):
        imported(reviews=[row | {"restaurant": row["name"]} for row in rows], item="Ox")


def test_ids_that_start_again_for_each_item_are_the_reviews():
    rows = [{"item": item, "id": n, "text": f"Visit {n} to {item}."} for item in "ABC" for n in (1, 2)]
    assert imported(reviews=rows).field("source_id") == ["1", "2"] * 3


def test_a_column_called_item_is_the_item_and_another_may_name_it():
    read = imported(reviews=[{"item": "h9", "item_name": "Birch", "text": "Fine."}, {"item": "h9", "text": "Good."}])
    assert (read.field("item"), read.names) == (["h9", "h9"], ["Birch"])
