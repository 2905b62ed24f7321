"""Votes, and which rows are one review."""

from ingesting import imported, reviews_with


def test_votes():
    cells = ["5,087 people found this helpful", "One person found this helpful", "3 of 4 people", "1.2K", "", "Helpful"]
    read = imported(reviews=reviews_with("helpful", cells))
    assert read.field("votes") == [5087, 1, 3, 1200, 0, 0]
    assert read.field("votes_given") == [True, True, True, True, False, True]


def test_a_short_text_counts_once_for_each_writer():
    def distinct(authors, **same):
        return len(
            set(imported(reviews=[{"item": "Ox", "text": "Nice.", "author": a, **same} for a in authors]).field("key"))
        )

    assert distinct(["Ann", "Bo", "Ann", "Bo"]) == distinct(["Ann", "Bo", "Ann"], date="2024-03-04") == 2
    assert distinct(["Shop Customer"] * 3) == 3
