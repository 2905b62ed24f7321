"""Prices and other measures are right or unknown."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingesting import imported, with_column
from sentirank import SentiRankError
from sentirank.ingest.cells import Unread
from sentirank.ingest.dates import read_dates
from sentirank.ingest.domains import find_domain
from sentirank.ingest.hours import read_hours
from sentirank.ingest.items import as_stored, candidate_value
from sentirank.ingest.measures import MeasureColumn
from sentirank.ingest.ratings import out_of_five
from sentirank.records.price import Band

PRICE = find_domain("restaurants").attributes["price"]
PHONE = find_domain("phones").attributes


def attribute_values(cells, attribute):
    return [None if isinstance(value, Unread) else value for value in MeasureColumn(attribute, cells).read()]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,293", "Rs. 800", "49.95", "Unknown", "0", 0], [1293, 800, 49.95, None, None, None]),
        (["1.200", "12,50 €", "1 500", ",89 €", "1.299,00 €"], [1200, 12.5, 1500, 0.89, 1299]),
        (["$30 and under", "$31 to $50", "50+"], [Band(None, 30), Band(31, 50), Band(50, None)]),
        (
            ["$", "$$ - $$$", "2 of 4", "Expensive", "₩₩"],
            ["low", Band("moderate", "high"), "moderate", "high", "moderate"],
        ),
        ([1, "2", 4.0], ["low", "moderate", "very high"]),
        (["$3", "$4", "¹ 250.00"], [3, 4, 250]),
        (["$", "$$$$", "$$$$$"], ["very low", "high", "very high"]),
        (["1.5k", "$1.2K", "1.250E+01", "1.25e1", "$10‚Äì20"], [1500, 1200, 12.5, 12.5, Band(10, 20)]),
        (["Rp 25–50 rb", "Rp 1.250.000", "Rp25.000-50.000"], [Band(25_000, 50_000), 1_250_000, Band(25_000, 50_000)]),
        (["₹1,200 for two", "Cost for 2: ₹800", "₹1,23,400"], [600, 400, 123_400]),
        (["6px", "a{margin:6px}", "$120 $99", "20% off", "Call 555 0100", "-5", "$300 for 3 nights", True], [None] * 8),
    ],
)
def test_prices(cells, values):
    assert attribute_values(cells, PRICE) == values


def test_a_cost_for_two_is_halved_only_where_prices_are_per_person():
    assert imported(with_column("approx_cost(for two people)", ["800"])).attribute("price") == [400]
    assert imported(with_column("price", ["€90 for two"]), domain="hotels").attribute("price") == [90]


def test_one_currency_is_kept_and_the_others_are_counted():
    items = with_column("price", ["₹ 2,799", "€ 1,729.00 / $ 999.00", "About 130 EUR", "500"])
    read = imported(items, domain="phones")
    assert (read.attribute("price"), read.source.currency) == ([None, 1729, 130, None], "EUR")
    assert "1 unknown: not in EUR" in read.said
    assert imported(items, domain="phones", currency="CAD").attribute("price") == [None, 999, None, None]


def test_a_column_may_name_each_rows_currency():
    rows = [
        {"name": name, "price": 10, "currency": code}
        for name, code in zip("abc", ("GBP", "Euro (€)", "£"), strict=True)
    ]
    assert imported(rows).attribute("price") == [10, None, 10]


@pytest.mark.parametrize(
    ("name", "cell", "value"),
    [
        ("screen_size", "17.02 cm (6.7 inch) Full HD+", 6.7),
        ("screen_size", "17.02 cm", 6.7),
        ("screen_size", "1080 x 2400 pixels", None),
        ("screen_size", "6.5 inches, 102.0 cm 2", 6.5),
        ("storage", "1 TB", 1024),
        ("battery_capacity", "Li-Po 5,000 mAh, 33W", 5000),
        ("battery_capacity", "20 hours", None),
    ],
)
def test_units(name, cell, value):
    assert attribute_values([cell], PHONE[name]) == [value]


def test_a_candidates_price_is_read_alone_or_refused():
    assert [candidate_value(cell, "price", PRICE) for cell in ("$1,200", "89,50 €", 2, None)] == [1200, 89.5, 2, None]
    for cell in ("6px", "89,50 €"):
        with pytest.raises(SentiRankError, match="candidate's price"):
            candidate_value(cell, "price", PRICE, "USD")


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(
    st.one_of(
        st.text(), st.text("0123456789.,:/-+e$k %²٣ampTZ[]", max_size=25), st.floats(), st.integers(), st.booleans()
    )
)
def test_no_cell_gives_a_traceback(cell):
    for attribute in (PRICE, PHONE["storage"]):
        json.dumps(as_stored(attribute_values([cell], attribute)[0]), allow_nan=False)
    assert all(date is None or date.year > 1970 for date in read_dates([cell], "day-first"))
    assert all(opens < closes for opens, closes in read_hours(cell).openings)
    assert not isinstance(stars := out_of_five(cell, 5), float) or 0 < stars <= 5
