import pytest

from helpers import ids
from serving import KEY, TOWN


@pytest.fixture
def post(client):
    return lambda path, body: client.post(TOWN + path, json=body, headers=KEY).raise_for_status().json()


def test_a_review_is_added_once_and_deleted_from_the_quotes(client, post):
    review = [{"id": "r", "item": "b", "text": "The breakfast was great."}]
    assert [post("/reviews", review)["reviews"] for _ in range(2)] == [1, 0]
    quotes = {"url": f"{TOWN}/quotes", "params": {"item": "b", "aspect": "food"}}
    assert [quote["review"] for quote in client.get(**quotes).json()] == ["r"]
    assert client.delete(f"{TOWN}/reviews/r", headers=KEY).json() == {"deleted": 1}
    assert client.get(**quotes).json() == []


def test_bulk_deletes(town, post):
    post("/reviews", [{"id": n, "item": "b", "text": f"Breakfast {n} was great."} for n in (1, 2, 3)])
    assert post("/reviews/delete", {"ids": [1, "2", "gone"]}) == {"deleted": 2}
    assert town.details("b").aspects["food"].mentions == 1
    assert post("/items/delete", {"ids": ["a", "b"]}) == {"deleted": 2} and not town.rank()


def test_a_sync_makes_one_source_match_its_lists(town, post):
    cedar, damson = {"id": "c", "name": "Cedar"}, {"id": "d", "name": "Damson"}
    reviews = [{"id": n, "item": "c", "text": f"Room {n} was good."} for n in (1, 2)]
    post("/sync", {"source": "feed", "items": [cedar, damson], "reviews": reviews})
    fewer = {"source": "feed", "items": [cedar | {"price": 70}]}
    assert post("/sync", fewer | {"dry_run": True})["removed_items"] == ["Damson"] and len(town.rank()) == 4
    post("/sync", fewer)
    assert len(town.rank()) == 3 and {"a", "b"} < set(ids(town.rank()))
    assert (town.details("Cedar").attributes["price"], town.details("Cedar").reviews) == (70, 2)
    post("/sync", {"source": "feed", "reviews": reviews[:1]})
    assert town.details("Cedar").reviews == 1
