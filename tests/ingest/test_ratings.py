"""Stars, on whatever scale."""

import pytest

from ingesting import imported, reviews_with, with_column


@pytest.mark.parametrize(
    ("cells", "stars"),
    [
        ([50, 40, 10, "ui_bubble_rating bubble_35"], [5, 4, 1, 3.5]),
        ([9, "7,5", "4.000E+00"], [4.5, 3.75, 2]),
        ([90, 100, 40], [4.5, 5, 2]),
        (["4.0 out of 5 stars", "8/10", "FIVE", "★★★☆☆", "5つ星のうち2.0", "Like", 0], [4, 4, 5, 3, 2, None, None]),
        ([5, 4] * 40 + [9] * 15, [5, 4] * 40 + [None] * 15),
    ],
)
def test_stars(cells, stars):
    assert imported(reviews=reviews_with("rating", cells)).field("stars") == stars


def test_a_heading_may_state_the_scale():
    assert imported(reviews=reviews_with("Rating (out of 10)", [4, 5])).field("stars") == [2, 2.5]


def test_an_item_pasted_in_on_another_scale_has_no_stars():
    pasted = [row | {"item": "Elk"} for row in reviews_with("rating", [8, 9, 10, 4])]
    assert imported(reviews=reviews_with("rating", [4] * 30) + pasted).field("stars") == [4] * 30 + [None] * 4


def test_one_odd_item_does_not_halve_the_others():
    assert imported(with_column("rating", [4.5, 4, 3, 4, 9])).detail("rating") == [4.5, 4, 3, 4, None]
