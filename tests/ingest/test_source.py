"""An import from end to end."""

import json
from pathlib import Path

import pytest

import sentirank
from helpers import write
from ingesting import imported


def test_stored_and_skipped_add_up_and_skipped_rows_are_listed(cli):
    write("r.csv", "id,item,text\n1,a,Good food\n1,a,Good food\n2,a,\n3,,Whose is this\n4,a,too,many,cells\n")
    result = json.loads(
        cli("import", "town", "--domain", "restaurants", "--reviews", "r.csv", "--skipped", "s.csv", "--format", "json")
    )
    assert (result["reviews"], result["skipped"]) == (1, {"duplicate": 1, "empty": 1, "no item": 1, "malformed": 1})
    assert sorted(Path("s.csv").read_text().split("\n")[1:-1]) == [
        "r.csv,3,duplicate",
        "r.csv,4,empty",
        "r.csv,5,no item",
        "r.csv,6,malformed",
    ]


def test_where_keeps_one_city_and_reads_only_its_reviews():
    items = [{"id": "a", "city": "Philadelphia"}, {"id": "b", "city": "Reno"}]
    reviews = [{"item": key, "text": "Good food"} for key in "abz"]
    result = sentirank.import_files("town", "restaurants", items=items, reviews=reviews, where={"city": "philadelphia"})
    assert (result.items, result.reviews, result.skipped["filtered"]) == (1, 1, 2)


@pytest.mark.parametrize(
    ("text", "message", "cure"),
    [
        ("item,text,date\na,Fine food,3/4/2024\n", "line 2: the date '3/4/2024'", ["--dates", "day-first"]),
        (
            "item,one,two\na,The food was very good,We thank you so much\n",
            "both 'one' and 'two'",
            ["--map", "text=one"],
        ),
        ("spot,text\na,Fine food\n", "--map item=COLUMN", ["--map", "item=spot"]),
        ('item,text\na,"Fine food\nb,Bad food\n', "line 2: a quote is opened and never closed", None),
        ("Alder,The food was very good indeed\nOx,The staff were rude to us\n", "reads like a review", None),
        ("", "no rows", None),
        ("item,text\na," + "word " * 30_000, "line 2: the review is over the limit", None),
        ("[" * 5000, "nested too deeply", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_ambiguous_or_bad_file_names_the_cause_and_stores_nothing(cli, text, message, cure):
    command = ["import", "town", "--domain", "restaurants", "--analyser", "affect", "--reviews", write("r.csv", text)]
    error = cli(*command, fails=True)
    assert message in error and error.count("\n") <= 1 and sentirank.catalogues() == []
    if cure:
        assert json.loads(cli(*command, *cure, "--format", "json"))["reviews"] == 1


def test_a_row_of_totals_makes_no_item():
    read = imported(reviews=[{"item": "Ox", "text": "Fine.", "stars": 4}, {"item": "Total", "text": "", "stars": 4}])
    assert (read.names, read.source.skipped) == (["Ox"], {"total": 1})
