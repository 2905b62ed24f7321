"""The file of a large catalogue's vectors."""

import pytest

import sentirank
from helpers import both
from sentirank.keeping import packed

TEXTS = ["The sea view from our balcony was stunning.", "We could only see a wall.", "The bed was hard."]
PROFILE = {"topics": ["sea view"]}


def mentions():
    return {item.name: item.mentions["topic.sea view"] for item in sentirank.open("coast").rank(profile=PROFILE)}


@pytest.fixture
def files(home, monkeypatch):
    monkeypatch.setattr(packed, "WORTH_A_FILE", 2)
    monkeypatch.setattr(packed, "_ROWS_AT_ONCE", 2)
    reviews = [{"review_id": n, "item": f"Inn {n}", "text": text} for n, text in enumerate(TEXTS)]
    sentirank.import_files("coast", "hotels", reviews=reviews)
    return lambda: list((home / "vectors").glob("*/*"))


@both
def test_it_is_made_at_import_and_follows_each_write(files):
    (first,) = files()
    assert (mentions()["Inn 0"], mentions()["Inn 2"]) == (1, 0)
    sentirank.open("coast").add_reviews([{"item": "Inn 2", "text": "What a wonderful view of the sea!"}])
    assert mentions()["Inn 2"] == 1
    assert len(files()) == 1 and not first.exists()


def test_it_does_not_outlive_an_erasure(files):
    sentirank.open("coast").delete_reviews(["2"])
    assert not files()
    assert mentions()["Inn 0"] == 1 and files()
    sentirank.remove("coast")
    assert not files()


def test_a_file_that_was_cut_short_is_made_again(files):
    (file,) = files()
    file.write_bytes(file.read_bytes()[:100])
    assert mentions()["Inn 0"] == 1
