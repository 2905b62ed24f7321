"""A review is what its writer wrote."""

import pytest

from ingesting import imported


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("Die Suppe war kalt.\n\n(Translated by Google)\nThe soup was cold.", "The soup was cold."),
        ("(Translated by Google) The soup was cold.  (Original) La sopa estaba fría.", "The soup was cold."),
        ("(Traducido por Google) La sopa estaba fría. (Original) The soup was cold.", "The soup was cold."),
        ("The soup was cold.READ MORE", "The soup was cold."),
        ("The soup was cold and … More", "The soup was cold and"),
        ("The soup was cold. Show original", "The soup was cold."),
        ("The soup was cold.\nFood: 1/5 | Service: 5/5 | Atmosphere: 4/5", "The soup was cold."),
        ("The soup was cold.\nMeal type\nLunch\nFood: 2", "The soup was cold."),
        ("Rooms: 4 Service: 5\nThe soup was cold.", "The soup was cold."),
        ("Food 🤮", "Food 🤮"),
        ("A menu of which I want to read more", "A menu of which I want to read more"),
        ("Service was slow. Food: lovely.", "Service was slow. Food: lovely."),
    ],
)
def test_what_the_site_added_is_dropped(written, kept):
    (review,) = imported(reviews=[{"item": "Ox", "text": written}]).reviews
    assert (review.text, review.original or kept) == (kept, written)


def test_a_word_for_nothing_is_no_review():
    texts = ["null", "N/A", "There are no comments available for this review", "Fine."]
    read = imported(reviews=[{"item": "Ox", "text": text} for text in texts])
    assert (read.field("text"), read.source.skipped) == (["Fine."], {"empty": 3})
