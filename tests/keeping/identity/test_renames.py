import pytest

from helpers import make, stored, texts_by_item


def said(item, ids=True, text="The food was good."):
    return [{"review_id": 1 if ids else None, "restaurant": item, "text": text, "date": "2024-01-02"}]


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize(("old", "new"), [("Copper Kettle", "The Kettle"), ("7", "Copper Kettle")])
def test_the_same_reviews_under_a_changed_name_are_a_rename_that_sticks(old, new, ids):
    for name in (old, new, old):
        make(None, said(name, ids))
    assert texts_by_item() == [(new, ["The food was good."])] and stored()[0].item == old


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (said("Copper Kettle"), said("Salt Barn")),
        (said("Arc 7"), said("Arc 7 128")),
        (said("7"), said("8")),
        (said("Kettle"), said("Kettle Black", text="The food was bad.")),
        (said("Kettle"), said("Kettle") + said("Kettle Black")),
    ],
)
def test_a_like_name_or_like_reviews_alone_are_not(first, second):
    make(None, first)
    assert len(make(None, second).scores()) == 2
