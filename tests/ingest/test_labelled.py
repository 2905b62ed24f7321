import pytest

from helpers import write
from sentirank.ingest.labelled import read_labelled


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.xml",
            "<sentences><sentence><text>Nice but dear.</text><aspectCategories><aspectCategory "
            'category="FOOD#QUALITY" polarity="positive"/><aspectCategory category="FOOD#PRICES" '
            'polarity="negative"/></aspectCategories></sentence></sentences>',
        ),
        ("a.jsonl", '{"text": "Nice but dear.", "labels": {"food": "positive", "price": "negative"}}'),
        ("a.csv", "Text;Food;Price;Service\nNice but dear.;Positive;neg;\n"),
        ("a.csv", "text,aspect,polarity\nNice but dear.,food,positive\nNice but dear.,price,negative\n"),
        ("a.csv", 'text,labels\nNice but dear.,"{""food"": ""positive"", ""price"": ""negative""}"\n'),
    ],
)
def test_labelled_formats(name, content):
    (row,) = read_labelled(write(name, content), ["food", "price", "service"])
    assert (row.text, row.labels) == ("Nice but dear.", {"food": "positive", "price": "negative"})
