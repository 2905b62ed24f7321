import json

import pytest
from sqlalchemy import text

import sentirank
from helpers import REVIEWS, both, everything, make, stored, texts_by_item, write
from sentirank import SentiRankError
from sentirank.keeping import history
from sentirank.store.database import database

ITEMS = [{"id": "a", "name": "Alder", "price": 10}, {"id": "b", "name": "Birch", "price": 20}]
SAID = [
    {"id": 1, "item": "a", "text": "The food was good.", "date": "2024-01-01"},
    {"id": 2, "item": "a", "text": "The saffron was bad.", "date": "2024-01-02"},
    {"id": 1, "item": "b", "text": "The service was bad.", "date": "2024-01-03"},
]


def rows_in(table):
    with database().read_transaction() as connection:
        return connection.scalar(text(f'SELECT count(*) FROM "{table}"'))


@both
def test_each_import_is_taken_back_whole_and_nothing_is_read_again(analysed):
    town, states = make(), []
    for step in (
        {"items": ITEMS, "reviews": SAID},
        {"items": [{"id": "a", "name": "Alder Tree", "price": 11}], "currency": "eur"},
        {"reviews": [SAID[0] | {"text": "The food was bad."}, SAID[1] | {"votes": 9}]},
        {"items": [{"id": "a", "name": "Cedar"}], "reviews": SAID[:1], "source": "other"},
        {"items": ITEMS[1:], "replace": True},
    ):
        states.append(everything())
        make(**step)
        assert everything() != states[-1]
    assert len(analysed) == 5  # new votes alone need no reading
    while states:
        town.undo()
        assert everything() == states.pop()
    assert len(analysed) == 5 and rows_in("review") == rows_in("item") == rows_in("import") == 0
    with pytest.raises(SentiRankError, match="no import to undo"):
        town.undo()


def test_history_lists_the_imports_and_undo_asks_first(cli):
    make(write("folder/items.json", json.dumps(ITEMS)), source="Guide").add_reviews(SAID)
    listed = json.loads(cli("catalogue", "history", "town", "--format", "json"))
    assert [(each["source"], each["files"], each["items"]["added"], each["reviews"]["added"]) for each in listed] == [
        (None, [], 0, 3),
        ("guide", ["items.json"], 2, 0),
    ]
    assert "items.json, source guide\n    Items: 2 added" in cli("catalogue", "history", "town")
    assert "Nothing was undone" in cli("catalogue", "undo", "town", fails=True) and len(stored()) == 3
    assert "Reviews: 3 added" in cli("catalogue", "undo", "town", typed="y\n") and stored() == []


def test_a_dry_run_says_what_the_import_would_and_writes_nothing(home, analysed):
    first = sentirank.import_files("town", "restaurants", items=ITEMS, reviews=SAID, dry_run=True)
    assert (first.item_changes.added, first.reviews, home.exists(), analysed) == (2, 3, False, [])
    make(ITEMS, SAID)
    before = (home / "sentirank.db").read_bytes()
    update = {"items": ITEMS[:1], "reviews": [SAID[0] | {"stars": 4}], "replace": True}
    dry = sentirank.import_files("town", **update, dry_run=True)
    assert (home / "sentirank.db").read_bytes() == before
    assert vars(sentirank.import_files("town", **update)) == vars(dry) | {"dry_run": False}
    assert (dry.item_changes.removed, dry.review_changes.changed, dry.review_changes.removed) == (1, 1, 2)


def test_replace_shows_what_would_go_and_asks(cli):
    make(ITEMS, SAID)
    before, command = everything(), ["import", "town", "--items", write("a.json", json.dumps(ITEMS[:1])), "--replace"]
    assert "Nothing was changed" in cli(*command, fails=True) and everything() == before
    assert "Birch: The service was bad." in cli.stderr
    assert "1 removed" in cli(*command, typed="y\n")
    assert texts_by_item() == [("Alder", ["The food was good.", "The saffron was bad."])]


def test_replace_leaves_other_sources_alone():
    place = {"name": "Alder", "address": "1 Quay Street"}
    make([{"id": 1, **place}, {"id": 2, "name": "Birch"}], [{"id": 1, "item": 1, "text": "Good."}], source="a")
    town = make([{"id": 9, **place}], [{"id": 1, "item": 9, "text": "Bad."}], source="b")
    town.add_reviews([{"id": 5, "item": 2, "text": "Ours."}])
    with pytest.raises(SentiRankError, match="--source with one of a, b"):
        make([], replace=True)
    make([{"id": 3, "name": "Cedar"}], source="a", replace=True)
    assert texts_by_item() == [("Alder", ["Bad."]), ("Birch", ["Ours."]), ("Cedar", [])]


def test_a_replaced_review_is_in_no_quote_topic_or_trend():
    from sentirank import plugin

    make(ITEMS, SAID)
    snapshot = make(None, SAID[:1], replace=True).snapshot()
    assert snapshot.evidence.topic("saffron", sentirank.Profile()).mentions == 0
    assert snapshot.evidence.quotes("b", "service", "negative", 3) == []
    assert [row.count for row in plugin.vote_sums(snapshot, {"all": ["a", "b"]}, days=7).rows] == [1]


@both
def test_history_is_bounded(monkeypatch):
    monkeypatch.setattr(history, "MOST_UNDOABLE", 2)
    monkeypatch.setattr(history, "MOST_LISTED", 4)
    sizes = []
    for turn in range(9):
        town = make([{"id": f"new {turn}"}], [each | {"votes": turn} for each in REVIEWS[:5]], replace=True)
        sizes.append([rows_in(table) for table in ("import", "item", "former_item", "review", "sentence")])
    assert sizes[-1] == sizes[-2] == sizes[4]
    assert [entry.undoable for entry in town.history()] == [True, True, False, False]
    town.undo(), town.undo()
    assert {review.votes for review in stored()} == {6}
    with pytest.raises(SentiRankError, match="too old"):
        town.undo()


def test_a_programs_sync_is_one_entry_and_can_be_tried_first():
    town = make(ITEMS, SAID)
    before = everything()
    assert town.sync(ITEMS[:1], SAID[:1], dry_run=True).review_changes.removed == 2 and everything() == before
    town.sync(ITEMS[:1], SAID[:1])
    assert texts_by_item() == [("Alder", ["The food was good."])]
    town.undo()
    assert everything() == before


def test_history_holds_about_as_many_edits_as_the_catalogue_has_reviews(monkeypatch):
    monkeypatch.setattr(history, "EDITS_ALWAYS_KEPT", 3)
    for turn in range(5):
        town = make(None, [each | {"votes": turn} for each in REVIEWS[:5]])
    assert [entry.undoable for entry in town.history()] == [True, True, False, False, False] and rows_in("review") == 15


def test_an_import_that_changes_nothing_is_no_step_of_undo():
    for _ in range(history.MOST_UNDOABLE + 2):
        town = make(ITEMS, SAID)
    assert [entry.undoable for entry in town.history()] == [False, True]
    assert town.undo().reviews.added == 3 and town.history() == stored() == []


def test_replace_keeps_a_review_whose_row_has_no_text():
    make(ITEMS, SAID)
    make(None, [SAID[0], SAID[1] | {"text": ""}], replace=True)
    assert texts_by_item() == [("Alder", ["The food was good.", "The saffron was bad."]), ("Birch", [])]
