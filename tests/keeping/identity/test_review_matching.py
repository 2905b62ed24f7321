from datetime import datetime
from pathlib import Path

import pytest

from helpers import make, stored
from sentirank import SentiRankError

LONG = "The crab soup was rich and hot, the bread came straight from the oven, and nobody hurried us out of the door."


def said(text, date=None, **more):
    return {"item": "a", "text": text, "date": date, **more}


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        (said("Good.", "2024-01-02 10:30", review_id=1), said("good. ", "2024-01-02"), 1),
        (said("Good.", "2024-01-02", review_id=1), said("Good."), 1),
        (said("Good."), said("Good.", "2024-01-02"), 1),
        (said("We didn't - no...", "2024-01-02"), said("We didn’t – no…", "2024-01-02"), 1),
        (said("Food 😍", "2024-01-02"), said("Food 🤮", "2024-01-02"), 2),
        (said(LONG, "2024-01-02"), said(LONG, "2024-01-09"), 1),
        (said(LONG, "2024-01-02"), said(LONG[:70] + "...", "2024-01-02"), 1),
        (said(LONG, "2024-01-02"), said(LONG + " Update: it has closed.", "2024-01-02"), 1),
        (said("Good.", "2024-01-02"), said("Good.", "2024-02-01"), 2),
        (said("Good.", "2024-01-02 10:30"), said("Good.", "2024-01-02 15:00"), 2),
        (said("Good.", "2024-01-02", review_id=1), said("Good.", "2024-01-02", review_id=2), 2),
        (said("Good.", "2024-01-02"), said("Good.", "2024-01-02") | {"item": "b"}, 2),
    ],
)
def test_a_review_is_stored_once_and_two_are_stored_twice(first, second, count):
    for rows in ([first], [second], [first], [second]):
        make(None, rows)
    assert len(stored()) == count and not any(review.text == LONG[:70] + "..." for review in stored())


def test_the_same_few_words_count_as_often_as_the_fullest_file_has_them():
    for times in (2, 3, 1):
        make(None, [said("Good.")] * times)
    assert len({review.key for review in stored()}) == 3


def test_an_edit_keeps_what_its_row_leaves_empty():
    make(None, [said("Good food.", "2024-01-02 10:30", review_id=1, stars=5, votes=7)])
    make(None, [said("Bad food.", "2024-01-02", review_id=1, stars="", votes=None)])
    assert [(r.text, r.date, r.stars, r.votes) for r in stored()] == [("Bad food.", datetime(2024, 1, 2, 10, 30), 5, 7)]


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_versions_in_one_file_the_later_stands(order):
    make(None, [said("Good.", "2024-01-02", review_id=1), said("Bad.", "2024-03-02", review_id=1)][::order])
    assert [review.text for review in stored()] == ["Bad."]


def test_a_review_posted_on_two_sites_stays_when_one_drops_it():
    place = [{"id": "a", "name": "Alder", "address": "1 Quay Street"}]
    for source in "ab":
        make(place, [said(LONG, "2024-01-02", review_id=source)], source=source)
    make(None, [], source="a", replace=True)
    assert [(review.source, review.text) for review in stored()] == [("b", LONG)]


@pytest.mark.parametrize("review", [said(LONG), said("Good.", "2024-01-02")])
def test_naming_the_source_late_doubles_nothing(review):
    for source in (None, "guide", None):
        make([{"id": "a", "name": "Alder", "address": "1 Quay Street"}], [review | {"review_id": 1}], source=source)
    assert [review.source for review in stored()] == ["guide"]


@pytest.mark.parametrize(
    ("ids", "kept"),
    [
        (["new-1", "new-2", "new-3"], None),
        ([11, 12, 13], ["0011", "0012", "0013"]),
        (["1.23457E+17"] * 3, ["0011", "0012", "0013"]),
    ],
)
def test_ids_that_a_site_or_a_spreadsheet_changed_double_nothing(ids, kept):
    texts = ["The soup was wonderful.", "Our waiter was very rude.", "Good."]
    for given in (["0011", "0012", "0013"], ids):
        make(None, [said(text, "2024-01-02", review_id=key) for key, text in zip(given, texts, strict=True)])
    assert [review.source_id for review in stored()] == (kept or ids)


def test_an_edited_export_replaces_reviews_that_have_no_id():
    make(None, [said("Waiter John was rude. So was Ann.", "2024-01-02")]).export("out")
    for old, new in (("John", "X"), (" So was Ann.", "")):
        (file := Path("out/reviews.jsonl")).write_text(file.read_text().replace(old, new))
        make(None, file)
    assert [review.text for review in stored()] == ["Waiter X was rude."]


def test_forgetting_the_source_doubles_nothing():
    rows = [said("Good.", "2024-01-02", review_id=1)]
    make([{"id": "a", "name": "Alder"}], rows, source="guide")
    town = make([{"id": "a", "name": "Alder"}], rows)
    assert len(town.scores()) == 1 and [review.source for review in stored()] == ["guide"]
    make(None, [said("Good no more.", review_id=1)])
    with pytest.raises(SentiRankError, match="--source"):
        make(None, [said("Rude staff.", "2025-05-05", review_id=1)])
    town.add_reviews([said("Our own guest's.", review_id=1)])
    assert [(each.source, each.text) for each in stored()] == [("guide", "Good no more."), ("", "Our own guest's.")]


def test_an_old_file_takes_no_edit_back_unless_its_word_is_taken():
    old, new = (
        said("The soup was good.", "2024-01-02", review_id=1),
        said("The soup was good. No more.", "2024-03-02", review_id=1),
    )
    for review in (old, new, old):
        make(None, [review])
    assert stored()[0].text == new["text"]
    make(None, [old], yes=True)
    assert stored()[0].text == old["text"]
