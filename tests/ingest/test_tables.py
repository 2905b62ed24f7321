"""Files as people save them."""

import csv
import gzip
import io
import json
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from arro3.io import write_parquet
from hypothesis import given, settings
from hypothesis import strategies as st

import sentirank
from helpers import make, stored, write
from sentirank import SentiRankError
from sentirank.ingest.amounts import measures
from sentirank.ingest.dates import parse_date
from sentirank.ingest.domains import find_domain
from sentirank.ingest.hours import is_open, parse_hours
from sentirank.records.price import Band

HEADER = ["Restaurant", "Review", "Date", "Stars"]
ROWS = [
    ["Café Zoë", "The food was good, and the crème brûlée “lovely”.", "2024-03-04", "4.5"],
    ["Ox", "Rude staff.\nBad food.", "2024-03-25", "1"],
]
CLEAN = [("Café Zoë", ROWS[0][1], datetime(2024, 3, 4), 4.5), ("Ox", ROWS[1][1], datetime(2024, 3, 25), 1)]


def delimited(rows, **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(rows)
    return out.getvalue()


def spreadsheet():
    book = openpyxl.Workbook()
    book.active.append(["Notes on the export"])
    sheet = book.create_sheet()
    for row in [
        ["Reviews"],
        [],
        HEADER,
        *([item, text, datetime.fromisoformat(date), float(stars)] for item, text, date, stars in ROWS),
    ]:
        sheet.append(row)
    book.save("r.xlsx")
    return "r.xlsx"


def parquet():
    from arro3.core import Array, DataType, Table

    columns = [Array(list(cells), DataType.string()) for cells in zip(*ROWS, strict=True)]
    write_parquet(Table.from_arrays(columns, names=HEADER), "r [1].parquet")
    return "r [1].parquet"


def gzipped(make_file):
    Path(name := f"{(file := make_file())}.gz").write_bytes(gzip.compress(Path(file).read_bytes()))
    return name


RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
SAVED = {
    "semicolons, decimal commas, day first": lambda: write(
        "r.csv",
        "sep=;\n"
        + delimited([HEADER, [*ROWS[0][:2], "04/03/2024", "4,5"], [*ROWS[1][:2], "25/03/2024", "1"]], delimiter=";"),
        "cp1252",
    ),
    "tabs in UTF-16": lambda: write("r.txt", delimited([HEADER, *ROWS], delimiter="\t"), "utf-16"),
    "a title, blank rows and a mark": lambda: write(
        "r.csv", delimited([["Export"], ["By", "the office"], [], HEADER, ROWS[0], [], [""] * 4, ROWS[1]]), "utf-8-sig"
    ),
    "mojibake and HTML": lambda: write(
        "r.csv",
        delimited(
            [
                HEADER,
                [cell.encode().decode("latin-1") for cell in ROWS[0]],
                ["Ox", "<p>Rude staff.<br/>Bad&#32;food.</p><script>track()</script>", *ROWS[1][2:]],
            ]
        ),
    ),
    "an envelope": lambda: write("r.json", json.dumps({"data": {"reviews": RECORDS}, "status": "ok"}, indent=2)),
    "JSON Lines": lambda: write("r.json", "\n".join(map(json.dumps, RECORDS))),
    "a later sheet": spreadsheet,
    "parquet": parquet,
    "gzipped CSV": lambda: gzipped(lambda: write("r.csv", delimited([HEADER, *ROWS]))),
    "gzipped spreadsheet": lambda: gzipped(spreadsheet),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_saved_another_way_gives_the_clean_result(way):
    make(None, SAVED[way]())
    assert [(r.item, r.text, r.date, r.stars) for r in stored()] == CLEAN


@pytest.mark.parametrize(
    ("text", "message", "cure"),
    [
        ("item,text,date\na,Fine food,3/4/2024\n", "line 2: the date '3/4/2024'", ["--dates", "day-first"]),
        (
            "item,one,two\na,The food was very good,We thank you so much\n",
            "both 'one' and 'two'",
            ["--map", "text=one"],
        ),
        ("venue,text\na,Fine food\n", "--map item=COLUMN", ["--map", "item=venue"]),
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


@pytest.mark.parametrize(
    ("content", "message"), [(b"a,Fine food\n", "expands to over 200 times"), (b"x" * 12, "16 MB a line")]
)
def test_a_decompression_bomb_is_refused(content, message):
    Path("r.csv.gz").write_bytes(
        gzip.compress(
            b"item,text\n"
            + (content if b"x" in content else content.replace(b"Fine", b"x" * 9000))
            * (6_000_000 if b"x" in content else 9000),
            6,
        )
    )
    with pytest.raises(SentiRankError, match=message):
        make(None, "r.csv.gz")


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


def test_files_that_were_pasted_together_keep_each_items_date_order():
    dates = [("us", "3/4/2024"), ("us", "3/25/2024"), ("uk", "3/4/2024"), ("uk", "25/3/2024")]
    make(None, [{"item": item, "text": "Fine", "date": date} for item, date in dates])
    assert [(r.date.month, r.date.day) for r in stored()] == [(3, 4), (3, 25), (4, 3), (3, 25)]


def test_reviews_find_their_items_by_id_name_or_a_shared_column():
    make(
        [{"id": 7, "name": "Bird &amp; Co."}, {"id": 8, "name": "S10"}],
        [{"restaurant": name, "text": "Fine"} for name in ("7.0", "BIRD & CO", "S10+")],
    )
    assert [r.item for r in stored()] == ["7", "7", "S10+"]
    make([{"slug": "/x/", "name": "Ex"}], [{"slug": "/x/", "product": "Ex 64GB", "text": "Fine"}], "phones", "shop")
    assert [(each.id, each.name, each.reviews) for each in sentirank.open("shop").scores()] == [("/x/", "Ex", 1)]


def test_where_keeps_one_city_and_reads_only_its_reviews():
    items = [{"id": "a", "city": "Philadelphia"}, {"id": "b", "city": "Reno"}]
    reviews = [{"item": key, "text": "Good food"} for key in "abz"]
    result = sentirank.import_files("town", "restaurants", items=items, reviews=reviews, where={"city": "philadelphia"})
    assert (result.items, result.reviews, result.skipped["filtered"]) == (1, 1, 2)


PRICE = find_domain("restaurants").attributes["price"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,293", "Rs. 800", "$49.95", "Unknown", "0", 0], [1293, 800, 49.95, None, None, None]),
        (["1.200", "12,50 €", "1 500"], [1200, 12.5, 1500]),
        (
            ["$30 and under", "$31 to $50", "50+"],
            [Band(None, 30), Band(31, 50), Band(50, None)],
        ),
        (["$", "$$ - $$$", "2 of 4", "Expensive"], ["low", Band("moderate", "high"), "moderate", "high"]),
        ([1, "2", 4.0], ["low", "moderate", "very high"]),
        (["$3", "$4"], [3, 4]),
    ],
)
def test_prices(cells, values):
    assert measures(cells, PRICE) == values


@pytest.mark.parametrize(
    "cell",
    [
        "Dined on March 4, 2024",
        "4 Mar 2024",
        "2024/03/04",
        "03 4, 2024",
        "04.03.2024",
        45355,
        1709510400,
        "1709510400000",
        "2024-03-04T00:00:00+05:30",
    ],
)
def test_dates(cell):
    assert parse_date(cell, "day-first" if "." in str(cell) else None) == datetime(2024, 3, 4)


@pytest.mark.parametrize(
    "hours",
    [
        "Tue-Sat 18:00-01:00",
        "6pm to 1am (Tue, Wed, Thu-Sat), Mon Closed",
        "Monday: Closed; Friday: 6:00 PM – 1:00 AM",
        "6 PM to 1 AM (Fri), 12 Noon to 3 PM (Sun)",
    ],
)
def test_hours_run_past_midnight(hours):
    schedule = parse_hours(hours)
    assert [is_open(schedule, day, hour * 60) for day, hour in ((4, 17), (4, 19), (5, 0), (0, 19))] == [
        False,
        True,
        True,
        False,
    ]


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(
    st.one_of(
        st.text(),
        st.text("0123456789.,:/-+e$ %²٣ampTZ", max_size=25),
        st.floats(),
        st.integers(),
        st.none(),
        st.booleans(),
    )
)
def test_no_cell_gives_a_traceback(cell):
    json.dumps(measures([cell], PRICE), allow_nan=False, default=Band.to_json)
    assert parse_date(cell) is None or parse_date(cell).year > 1970
    assert all(start < end for start, end in parse_hours(str(cell)))


def test_a_phones_facts_are_read_from_its_title():
    title = 'Moto G7 (4GB RAM, 64GB) Dual SIM 6.2" 5000mAh, microSD up to 512GB'
    attributes = make([{"title": title}], domain="phones").rank()[0].attributes
    assert attributes == {
        "price": None,
        "brand": ["motorola"],
        "os": ["android"],
        "storage": 64,
        "screen_size": 6.2,
        "battery_capacity": 5000,
        "features": ["dual sim"],
    }


def test_an_id_that_many_reviews_share_is_the_items_and_a_reviewers_name_is_not():
    make(
        None,
        [{"id": f"p{n % 2}", "name": f"Guest {n}", "text": f"Visit number {n}"} for n in range(8)],
        map={"item": "id"},
    )
    make(
        None, [{"id": f"p{n % 2}", "product": f"p{n % 2}", "text": f"Visit number {n}"} for n in range(8)], name="shop"
    )
    for name in ("town", "shop"):
        assert [(each.name, each.reviews) for each in sentirank.open(name).scores()] == [("p0", 4), ("p1", 4)]


def test_a_stray_cell_in_a_far_corner_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "text", "x"
    book.save("r.xlsx")
    with pytest.raises(SentiRankError, match="stray cells"):
        make(None, "r.xlsx")
