import random

import pytest
from sqlalchemy import text

import sentirank
from helpers import REVIEWS, both, make, stored, texts_by_item
from sentirank import SentiRankError
from sentirank.store import sqlite
from sentirank.store.database import database
from sentirank.store.rows import Stored

SECRET = {"id": "s", "item": "i0", "text": "The food was bad, said Zygmunt Qwyx.", "date": "2024-01-01"}


def traces(home, word=b"qwyx"):
    return [path.name for path in home.rglob("*") if path.is_file() and word in path.read_bytes().lower()]


@pytest.mark.parametrize(
    "erase",
    [
        lambda town: town.delete_reviews("s"),
        lambda town: town.delete_items("i0"),
        lambda town: sentirank.remove("town"),
    ],
)
def test_erased_text_is_in_no_file_under_the_home(home, erase):
    make(None, REVIEWS, name="other")
    make(None, [*REVIEWS, SECRET | {"id": None}])
    make(None, [SECRET])
    town = make(None, [SECRET | {"text": "Qwyx again: the food was bad."}])
    assert traces(home)
    erase(town)
    assert traces(home) == []


def test_no_copy_survives_in_pages_that_were_rearranged(home):
    chance = random.Random(1)
    reviews = [{"id": n, "item": "a", "text": f"zq{n:04}x " * chance.randint(3, 60)} for n in range(600)]
    make(None, reviews)
    town = make(None, [each | {"votes": 1} for each in chance.sample(reviews, 300)])
    gone = chance.sample(range(600), 400)
    town.delete_reviews(gone)
    file = (home / "sentirank.db").read_bytes()
    assert [n for n in gone if f"zq{n:04}x".encode() in file] == [] and len(stored()) == 200


@both
def test_undo_never_brings_back_what_was_erased():
    make([{"id": "i0"}, {"id": "i1"}], [SECRET, SECRET | {"id": "t", "text": "Fine."}])
    make(None, [SECRET | {"text": "The food was good."}])
    town = make([{"id": "i0"}], [], replace=True)
    assert (town.delete_reviews("s"), town.delete_items("i1")) == (0, 0)  # only the history held them
    town.undo(), town.undo()
    assert texts_by_item() == [("i0", ["Fine."])]


def test_an_erasure_that_a_reader_holds_up_is_finished_by_the_next_write(home, monkeypatch, caplog):
    monkeypatch.setattr(sqlite, "_ERASING_PATIENCE", 0)
    monkeypatch.setattr(sqlite, "_READER_PATIENCE", 0)
    town = make(None, [SECRET])
    with database().read_transaction() as connection:
        connection.execute(text("SELECT * FROM review"))
        town.delete_reviews("s")
    assert "next write will erase" in caplog.text
    town.add_items([{"id": "b"}])
    assert traces(home) == []


def test_an_id_that_two_sources_gave_one_item_needs_the_source(cli):
    place = [{"id": 1, "name": "Alder", "address": "1 Quay Street"}]
    for source in "ab":
        town = make(place, [{"id": 1, "item": 1, "text": f"From {source}."}], source=source)
    with pytest.raises(SentiRankError, match="Name the source"):
        town.delete_reviews(1, item="Alder")
    assert "Erased 1 review" in cli("catalogue", "delete", "town", "--review", 1, "--source", "a", typed="y\n")
    assert texts_by_item() == [("Alder", ["From b."])]
    assert "nothing was erased" in cli("catalogue", "delete", "town", "--review", "nobody's", "--yes", fails=True)
    cli("catalogue", "delete", "town", "--item", "alder", "--yes")
    assert texts_by_item() == []


@both
def test_removing_asks_first_and_leaves_nothing_behind(cli):
    make(None, REVIEWS)
    make(None, REVIEWS[:5], replace=True)
    assert "Nothing was removed" in cli("catalogue", "remove", "town", fails=True)
    cli("catalogue", "remove", "town", typed="y\n")
    with database().read_transaction() as connection:
        assert not any(connection.scalar(text(f'SELECT count(*) FROM "{table}"')) for table in Stored.metadata.tables)
    assert "There is no catalogue 'town'" in cli("rank", "town", fails=True)


@both
def test_a_review_with_no_id_is_erased_by_a_passage_or_by_its_key(cli):
    town = make(None, [{"item": "a", "text": text} for text in ("100% Qwyx was rude.", "Ann was rude.", "Fine.")])
    with pytest.raises(SentiRankError, match="delete_quoted"):
        town.delete_reviews([None])
    with pytest.raises(SentiRankError, match="2 reviews hold that text"):
        town.delete_quoted("was rude")
    assert (town.delete_quoted("qwyx"), town.delete_quoted("1%Q"), town.delete_quoted("Qwyx", item="b")) == (0, 0, 0)
    assert "Erased 1 review" in cli("catalogue", "delete", "town", "--quoted", "100% Qwyx", "--yes")
    assert town.delete_reviews(stored()[0].key) == 1 and texts_by_item() == [("a", ["Fine."])]


@pytest.mark.parametrize("item", ["i0", "qwyx inn"])
def test_an_item_that_only_the_history_holds_is_erased_by_id_or_name(cli, home, item):
    make([{"id": "i0", "name": "Qwyx Inn"}, {"id": "i1"}], [SECRET])
    make([{"id": "i1"}], replace=True)
    assert "Erased Qwyx Inn" in cli("catalogue", "delete", "town", "--item", item, "--yes") and traces(home) == []
