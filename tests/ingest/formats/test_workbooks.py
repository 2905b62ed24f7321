"""Workbooks with several sheets."""

import openpyxl
import pytest

from helpers import make
from ingesting import imported
from sentirank import SentiRankError


def test_a_stray_cell_in_a_far_corner_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "text", "x"
    book.save("r.xlsx")
    with pytest.raises(SentiRankError, match="stray cells"):
        make(None, "r.xlsx")


def workbook(sheets, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save("b.xlsx")
    return "b.xlsx"


def test_sheets_alike_are_read_as_one_and_the_others_are_named():
    book = workbook(
        {
            "2024": [["Restaurant", "Review"], ["Ox", "The soup was rich."]],
            "2025": [["review", "restaurant"], ["The bread was warm.", "Ox"]],
            "Drafts": [["Restaurant", "Review"], ["Ox", "Not to be seen."]],
            "Totals": [["Year", "Count"], [2024, 1]],
        },
        hidden=["Drafts"],
    )
    read = imported(reviews=book)
    assert [(review.item, review.text) for review in read.reviews] == [
        ("Ox", "The soup was rich."),
        ("Ox", "The bread was warm."),
    ]
    assert all(f"'{name}'" in read.said for name in ("2024", "2025", "Drafts", "Totals"))


def test_one_workbook_serves_for_items_and_reviews():
    book = workbook(
        {
            "A": [["Restaurant", "Review"], ["Ox", "The soup was rich."]],
            "B": [["Name", "Price", "City"], ["Ox", 12, "Reno"]],
        }
    )
    read = imported(book, book)
    assert (read.attribute("price"), len(read.reviews)) == ([12], 1) and "Not read" not in read.said
