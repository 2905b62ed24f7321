"""Reviews inside their items, however the file was flattened."""

import pytest

from ingesting import imported, saved

FLATTENED = {
    "slashes": "name,reviews/0/text,reviews/0/stars,reviews/1/text,reviews/1/stars\n"
    "Ox,The soup was rich.,5,The tea was cold.,2\n",
    "brackets": "name,reviews[0].text,reviews[0].stars,reviews[1].text,reviews[1].stars\n"
    "Ox,The soup was rich.,5,The tea was cold.,2\n",
    "numbers": "name,review_1,review_1_rating,review_2,review_2_rating\nOx,The soup was rich.,5,The tea was cold.,2\n",
    "in a cell": """name,user_reviews\nOx,"[{'text': 'The soup was rich.', 'rating': 5}, """
    """{'text': 'The tea was cold.', 'rating': 2}]"\n""",
}


@pytest.mark.parametrize("way", FLATTENED)
def test_flattened_reviews(way):
    read = imported(saved(FLATTENED[way], "f.csv"))
    assert [(r.item, r.text, r.stars) for r in read.reviews] == [
        ("Ox", "The soup was rich.", 5),
        ("Ox", "The tea was cold.", 2),
    ]


def test_namesakes_keep_their_own_reviews():
    read = imported([{"name": "Ox", "address": f"{n} Quay", "reviews": [f"Branch {n} was fine."]} for n in (2, 1)])
    assert [(r.item, r.text) for r in read.reviews] == [
        ("Ox (2)", "Branch 2 was fine."),
        ("Ox (1)", "Branch 1 was fine."),
    ]


def test_nested_reviews_are_not_passed_over_without_a_word():
    read = imported([{"name": "Ox", "reviews": ["The soup was rich."]}], [{"item": "Ox", "text": "Cold tea."}])
    assert read.field("text") == ["Cold tea."] and "'reviews' were not read" in read.said


def test_lists_that_run_beside_the_texts():
    read = imported([{"name": "Ox", "reviews": ["The soup was rich.", "The tea was cold."], "ratings": [5, 2]}])
    assert read.field("stars") == [5, 2]


def test_scrapys_lists_hold_one_value_or_one_reviews_paragraphs():
    row = {"restaurant": "Ox", "author": ["Ann"], "stars": ["4.0"], "review": ["The soup was rich.", "So was the tea."]}
    assert [(r.text, r.stars) for r in imported(reviews=[row]).reviews] == [("The soup was rich.\nSo was the tea.", 4)]
