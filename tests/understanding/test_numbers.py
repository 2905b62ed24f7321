import pytest

from sentirank.reading.lines.words import split
from sentirank.understanding.numbers import figures


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("£1,200", [1200]), ("1 200 euros", [1200]), ("12,50", [12.5]), ("$1.5k", [1500]), ("a grand", [1000]),
        ("twenty to thirty five", [20, 35]), ("twenty-five", [25]), ("one fifty", [150]), ("a hundred and ten", [110]),
        ("six and a half inches", [6.5]), ("half a mile", [0.5]), ("a tenner", [10]), ("50-80", [50, 80]), ("lots", []),
    ],
)  # fmt: skip
def test_numbers_as_people_type_them(text, values):
    assert [figure.value for figure in figures([word.text for word in split(text)])] == values
