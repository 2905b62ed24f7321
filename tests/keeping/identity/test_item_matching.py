import pytest

import sentirank
from helpers import make, stored, texts_by_item
from sentirank import SentiRankError

QUAY, HILL = {"address": "1 Quay Street"}, {"address": "9 Hill Road"}


def facts(town):
    return {item.id: (item.name, item.address, item.attributes.get("price")) for item in town.snapshot().items}


@pytest.mark.parametrize(
    ("other", "count"),
    [
        ({"name": "The Copper Kettle Café", "address": "1 Quay St., Port Merrow"}, 1),
        ({"name": "COPPER KETTLE", "lat": 41.1002, "lng": 1.25}, 1),
        ({"name": "Copper Kettle"}, 2),
        ({"name": "Copper Kettle", **HILL}, 2),
        ({"name": "Salt Barn", **QUAY}, 2),
    ],
)
def test_two_sources_share_an_item_only_where_name_and_place_agree(other, count):
    make([{"id": 1, "name": "Copper Kettle", "lat": 41.1, "lng": 1.25, **QUAY}], source="a")
    for _ in range(2):
        town = make([{"id": 1, **other}], [{"item": 1, "text": "Good."}], source="b")
    assert len(town.scores()) == count and town.find("1").name == "Copper Kettle" and town.scores()[-1].reviews == 1


def test_branches_without_ids_keep_their_own_ids_whatever_the_next_file_holds():
    before = facts(make([{"name": "Bean", **QUAY, "price": 5}, {"name": "Bean", **HILL, "price": 9}]))
    ids = {address: key for key, (_, address, _) in before.items()}
    town = make([{"name": "Bean", **HILL, "price": 11}, {"name": "Bean", "address": "4 Mill Lane", "price": 12}])
    assert facts(town) == {
        ids[QUAY["address"]]: ("Bean", QUAY["address"], 5),
        ids[HILL["address"]]: ("Bean", HILL["address"], 11),
        "Bean (3)": ("Bean", "4 Mill Lane", 12),
    }
    result = sentirank.import_files("town", items=[{"name": "Bean", "price": 7}])
    assert result.skipped_items == {"ambiguous item": 1} and result.item_changes.written == 0
    assert sentirank.import_files("town", reviews=[{"name": "Bean", "text": "Good."}]).skipped["ambiguous item"] == 1


def test_an_item_without_an_id_follows_a_small_change_of_name_at_its_address():
    make([{"name": "Copper Kettle", **QUAY}], [{"item": "Copper Kettle", "text": "Good."}])
    make([{"name": "The Copper Kettle", **QUAY}])
    assert texts_by_item() == [("The Copper Kettle", ["Good."])]


def test_a_name_that_was_given_up_goes_to_its_new_bearer():
    make([{"id": 1, "name": "Copper Kettle"}])
    make([{"id": 1, "name": "The Kettle"}, {"id": 2, "name": "Copper Kettle"}])
    make(None, [{"item": "Copper Kettle", "text": "Good."}])
    assert texts_by_item() == [("Copper Kettle", ["Good."]), ("The Kettle", [])]


def test_items_known_only_by_id_get_their_names_later_and_keep_them():
    make(None, [{"item_id": 7, "text": "Good."}])
    make([{"id": 7, "name": "Alder"}])
    make([{"id": 8, "name": "Alder"}], [{"item_id": 7, "text": "Bad."}])
    assert texts_by_item() == [("Alder", []), ("Alder", ["Bad.", "Good."])]


def test_a_spreadsheets_ids_are_the_same_ids_and_nan_is_none():
    make([{"id": "1", "name": "Alder"}], [{"review_id": "1", "item_id": "1", "text": "The food was good."}])
    rows = [("1.0", "The food was bad."), ("NaN", "Slow."), (float("nan"), "Loud.")]
    make([{"id": 1.0, "price": 5}], [{"review_id": key, "item_id": "1.0", "text": text} for key, text in rows])
    assert texts_by_item() == [("Alder", ["Loud.", "Slow.", "The food was bad."])]


def test_a_programs_review_of_an_unknown_item_is_an_error_unless_it_names_the_item():
    town, good = make([{"id": "a", "name": "Alder Tree"}]), {"id": 1, "text": "Good."}
    for stranger in ({"item": "h9"}, {"item_id": "h9"}, {"item": "Alder Tre"}):
        with pytest.raises(SentiRankError, match=r"There is no item .*item_name"):
            town.add_reviews([good | dict.fromkeys(stranger, "a"), good | stranger])
    assert texts_by_item() == [("Alder Tree", [])]
    town.add_reviews([good | {"item": "h9", "item_name": "Birch"}])
    town.add_reviews([good | {"restaurant": "Cedar"}])
    assert [(item.id, item.name) for item in town.scores()] == [
        ("Cedar", "Cedar"),
        ("a", "Alder Tree"),
        ("h9", "Birch"),
    ]


@pytest.mark.parametrize("source", [None, "guide"])
def test_a_place_that_its_site_gives_a_new_id_is_one_item_under_both(source):
    make([{"id": 1, "name": "Alder", **QUAY}], source=source)
    make([{"id": "x7", "name": "Alder", **QUAY}], [{"item_id": "x7", "text": "Good."}], source=source)
    make(None, [{"item_id": 1, "text": "Bad."}], source=source)
    assert texts_by_item() == [("Alder", ["Bad.", "Good."])]
    assert sentirank.import_files("town", items=[{"id": "x7", "price": 9}], source=source).ids == {"x7": "1"}
    twin = [{"id": "own", "name": "Alder", **QUAY}]
    assert sentirank.open("town").add_items(twin, source=source).item_changes.added == 1


def test_ids_are_found_without_the_zeros_that_a_spreadsheet_dropped():
    make([{"id": "007", "name": "Alder"}, {"id": "01", "name": "Birch"}, {"id": "1", "name": "Cedar"}])
    make([{"id": 7, "price": 9}])
    town = make(None, [{"item": 7, "text": "Good."}, {"item": 1, "text": "Bad."}])
    assert texts_by_item() == [("Alder", ["Good."]), ("Birch", []), ("Cedar", ["Bad."])]
    assert town.find("007").attributes["price"] == 9


@pytest.mark.parametrize("steps", [["both"], ["items", "reviews"], ["reviews", "items"], ["reviews", "reversed"]])
def test_a_reviews_address_says_which_branch_it_is_of(steps):
    items = [{"name": "Bean", **QUAY}, {"name": "Bean", **HILL}]
    reviews = [{**item, "text": f"Good at {item['address']}."} for item in items]
    files = {
        "both": (items, reviews),
        "items": (items, None),
        "reviews": (None, reviews),
        "reversed": (None, reviews[::-1]),
    }
    for step in steps:
        town = make(*files[step])
    assert len(town.scores()) == len(stored()) == 2
    assert all(town.find(review.item).address in review.text for review in stored())


def test_an_item_that_turns_out_to_be_another_sources_keeps_its_id_and_is_reported():
    make([{"id": 1, "name": "Alder", **QUAY}])
    make(None, [{"item_id": "g1", "text": "Good."}], source="guide")
    result = sentirank.import_files("town", items=[{"id": "g1", "name": "Alder", **QUAY}], source="guide")
    assert (result.kept_apart, result.ids) == (["Alder"], {"g1": "guide:g1"})
