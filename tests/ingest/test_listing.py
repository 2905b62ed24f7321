"""Which rows are one item."""

from ingesting import imported


def test_a_place_that_two_searches_found_is_one():
    read = imported([{"id": "a", "name": "Ox", "address": "1 Quay", "rating_count": count} for count in (80, 81, 79)])
    assert (read.detail("rating_count"), read.source.skipped_items) == ([81], {"duplicate": 2})


def test_a_row_for_each_room_gives_one_hotel_with_a_range_of_prices():
    rooms = [("Single", 80, "wifi"), ("Suite", 200, "kitchen")]
    read = imported(
        [{"hotel": "Ox", "room_type": room, "price": price, "amenities": tag} for room, price, tag in rooms],
        domain="hotels",
    )
    assert (read.attribute("price"), read.attribute("amenities")) == ([{"min": 80, "max": 200}], [["kitchen", "wifi"]])


def test_a_row_for_each_category_of_one_id_is_one_item():
    read = imported([{"id": "a", "name": "Ox", "price": 10, "cuisine": cuisine} for cuisine in ("Thai", "Bar")])
    assert read.attribute("cuisine") == [["bar", "thai"]]
