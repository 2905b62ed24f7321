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

from helpers import make, stored, write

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
