import pytest

import sentirank
from helpers import REVIEWS, make, write
from sentirank import SentiRankError


def test_reading_a_sample_makes_no_database(home, cli):
    assert sentirank.open("hotels").rank().fictional
    assert "none yet" in cli("catalogue", "list") and not home.exists()


@pytest.mark.parametrize(
    "change",
    [
        lambda hotels: hotels.add_items([{"id": "new"}]),
        lambda hotels: hotels.delete_items("h01"),
        lambda hotels: hotels.undo(),
        lambda hotels: sentirank.import_files("hotels", reviews=REVIEWS),
        lambda hotels: sentirank.remove("hotels"),
    ],
)
def test_a_sample_is_read_only(home, change):
    with pytest.raises(SentiRankError, match="fictional sample, which is read-only"):
        change(sentirank.open("hotels"))
    assert not home.exists()


def test_a_users_catalogue_of_the_same_name_stands_in_front_of_it():
    hotels = sentirank.open("hotels")
    make([{"id": "mine"}], domain="hotels", name="hotels")
    assert [item.id for item in hotels.scores()] == ["mine"] and not hotels.snapshot().fictional
    sentirank.remove("hotels")
    assert len(hotels.scores()) == 20


def test_a_sample_opens_where_the_cache_cannot_be_written(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(write("a file", "").resolve()))
    assert len(sentirank.open("hotels").scores()) == 20
