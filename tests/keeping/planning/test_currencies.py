import pytest

import sentirank
from helpers import make
from sentirank import SentiRankError


def priced(price):
    return [{"id": "a", "price": price}]


def test_a_currency_comes_from_the_files_or_the_option_and_is_otherwise_unknown():
    assert make(priced(12)).currency is None
    assert make(priced("€12")).currency == make(priced(13)).currency == "EUR"
    assert make(priced(12), name="other", currency="inr").currency == "INR"
    assert [each["currency"] for each in sentirank.catalogues()] == ["INR", "EUR"]


@pytest.mark.parametrize(
    ("price", "options", "error"),
    [("£9", {}, "in GBP, not EUR"), (9, {"currency": "GBP"}, "in EUR, not GBP"), (9, {"currency": "E"}, "no currency")],
)
def test_two_currencies_are_never_mixed(price, options, error):
    town = make(priced("€12"))
    with pytest.raises(SentiRankError, match=error):
        make(priced(price), **options)
    assert (town.currency, town.find("a").attributes["price"]) == ("EUR", 12)


def test_yes_corrects_a_currency_but_takes_no_price_in_another():
    make(priced(12), currency="USD")
    assert make(currency="CAD", yes=True).currency == "CAD"
    town = make(priced("£9"), yes=True)
    assert (town.currency, town.find("a").attributes["price"]) == ("CAD", 12)
