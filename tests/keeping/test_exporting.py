import shlex
import shutil
from pathlib import Path

import pytest

import sentirank
from helpers import REVIEWS, both, everything, make, write

ITEMS = [
    {"id": "i1", "name": "=Ünï & Co", "price": "$31 to $50", "cuisine": "BBQ", "hours": "Daily 9-5", "owner": "x"}
    | {"lat": 1.5, "lng": 2.5, "rating": 4.5},
    {"id": "i2", "price": "$3", "closed": "yes"},
]
ODD_REVIEWS = [
    *[{"item": "i1", "text": "Good"}] * 2,
    {"item": "i1", "text": "Nice &amp;lt;b&amp;gt; food", "helpful": [2, 3], "stars": 3, "date": "2020-01-02 03:04"},
]


@pytest.fixture
def read_back(cli):
    """Exports the town, imports that as the command says, and checks that the copy exports the same."""

    def run():
        options = cli("export", "town", "--out", "the first").partition("import NAME")[2]
        cli("import", "copy", *shlex.split(options))
        cli("export", "copy", "--out", "second")
        for file in Path("the first").iterdir():
            assert sorted(file.read_text().split("\n")) == sorted(Path("second", file.name).read_text().split("\n"))
        assert everything("copy") == everything()

    return run


@both
def test_an_export_is_read_back_whole(cli, read_back):
    make(ITEMS, REVIEWS + ODD_REVIEWS)
    read_back()
    assert sentirank.import_files("copy", reviews=REVIEWS + ODD_REVIEWS).reviews == 0
    assert "not an empty folder" in cli("export", "town", "--out", "second", fails=True)


@pytest.mark.parametrize("items", [ITEMS, None])
def test_so_is_one_with_no_reviews(read_back, items):
    make(items)
    read_back()


def test_so_are_sources_former_names_and_the_currency(read_back):
    place = {"name": "Alder", "address": "1 Quay Street", "price": 3}
    site_b = {"items": [{"id": 2, **place}, {"id": 1, "name": "Birch"}], "source": "b.example"}
    site_b["reviews"] = [{"id": 1, "item": item, "text": "Good."} for item in (1, 2)]
    make([{"id": 1, **place}], [{"id": 1, "item": 1, "text": "Good."}], currency="INR")
    make(**site_b)
    make([{"id": 1, "name": "Alder Tree"}])
    read_back()
    make([{"id": "own"}], name="larger")
    make("second/items.jsonl", "second/reviews.jsonl", name="larger")
    assert sentirank.import_files("larger", **site_b).item_changes.unchanged == 2
    assert sentirank.import_files("copy", **site_b).reviews == 0 and everything("copy") == everything()
    assert sentirank.import_files("town", items="second/items.jsonl", reviews="second/reviews.jsonl").reviews == 0


@pytest.mark.parametrize("domain", [None, "out", "out/domain.json"])
def test_the_export_holds_a_domain_that_has_gone(domain):
    write("cafes/domain.toml", 'name = "cafes"\n[aspects.food]\ndescription = "food"\n')
    make(None, REVIEWS[:5], "cafes")
    shutil.rmtree("cafes")
    sentirank.open("town").export("out")
    make("out/items.jsonl", "out/reviews.jsonl", domain, name="copy")
    shutil.rmtree("out")
    assert everything("copy") == everything()


def test_a_domain_whose_python_has_gone_still_answers_and_exports(read_back, caplog):
    shutil.copytree(sentirank.open("phones").domain.folder, "mine")
    make([{"id": "a", "name": "Arc 7", "price": 300, "storage": "64 GB"}], [{"item": "a", "text": "Good."}], "mine")
    shutil.rmtree("mine")
    assert sentirank.open("town").rank()[0].attributes["storage"] == 64 and "Python of the domain" in caplog.text
    read_back()
