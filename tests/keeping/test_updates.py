"""Series of imports that once lost, doubled or mixed what was stored. The files are fictional."""

import shutil
from pathlib import Path

import pytest

import sentirank
from helpers import everything, stored, texts_by_item, write
from sentirank import SentiRankError

UPDATES = Path(__file__).with_name("updates")
SITE_A = [("Blue Heron", ["The pasta was cold and bland."]), ("Copper Kettle", ["The food was delicious."])]


@pytest.fixture
def run(cli):
    def import_(*options, items=None, reviews=None, **how):
        files = {"--items": items, "--reviews": reviews}
        named = [word for option, file in files.items() if file for word in (option, UPDATES / f"{file}.csv")]
        return cli("import", "town", "--domain", "restaurants", "--analyser", "affect", *named, *options, **how)

    return import_


@pytest.fixture
def site_a(run):
    run(items="siteA_items", reviews="siteA_reviews")
    return sentirank.open("town")


def test_a_review_id_is_unique_only_within_its_item(run):
    run(reviews="per_item_ids")
    town = sentirank.open("town")
    town.add_reviews([{"id": 1, "item": "Salt Barn", "text": "Good food."}])
    assert [len(texts) for _, texts in texts_by_item()] == [1, 1, 1, 1]
    with pytest.raises(SentiRankError, match=r"ambiguous: 4 reviews.*Name the item"):
        town.delete_reviews([1])
    assert town.delete_reviews([1], item="blue heron") == 1
    assert [review.item for review in stored()] == ["Copper Kettle", "Ninth Fig", "Salt Barn"]


@pytest.mark.parametrize(
    ("files", "clash"),
    [
        ({"items": "siteB_items", "reviews": "siteB_reviews"}, "'Copper Kettle' in the catalogue, and 'Salt Barn'"),
        ({"items": "phones"}, "'Copper Kettle' in the catalogue, and 'Zephyr Z5'"),
        ({"reviews": "siteB_reviews"}, "'I found a cockroach in my soup.' in the file"),
        ({"reviews": "siteC_reviews"}, "review '1' of 'Copper Kettle'"),
    ],
)
def test_another_sites_ids_stop_the_import(run, site_a, files, clash):
    before = everything(), site_a.history()
    error = run(**files, fails=True)
    assert clash in error and "--source" in error and len(error.splitlines()) == 2
    assert (everything(), site_a.history()) == before


def test_with_a_source_both_sites_are_stored(run, site_a):
    run("--source", "b", items="siteB_items", reviews="siteB_reviews")
    assert [item.id for item in site_a.scores()] == ["1", "2", "b:1", "b:2"]
    assert texts_by_item()[:2] == SITE_A and len(stored()) == 4
    assert "0 added, 0 changed, 2 unchanged" in run("--source", "B", reviews="siteB_reviews")


def test_a_name_alone_joins_two_sources_only_on_request(run, site_a):
    assert "--match-names" in run("--source", "c", reviews="siteC_reviews")
    assert [len(texts) for _, texts in texts_by_item()] == [1, 1, 1, 1]
    site_a.undo()
    run("--source", "c", "--match-names", reviews="siteC_reviews")
    run("--source", "c", reviews="siteC_reviews")
    assert [len(texts) for _, texts in texts_by_item()] == [2, 2]


def test_yes_takes_the_files_word(run, site_a):
    assert "Copper Kettle → Salt Barn" in run("--yes", items="siteB_items")
    assert site_a.find("1").name == "Salt Barn"


def test_an_edited_review_replaces_the_old_one(run):
    run(reviews="edited_v1")
    assert "Reviews: 0 added, 1 changed" in run(reviews="edited_v2")
    assert [(r.text, r.stars, r.votes) for r in stored()] == [("Update: the food made me ill.", 1, 40)]


def test_a_corrected_column_replaces_the_texts(run):
    run("--map", "text=owner_reply", reviews="two_texts")
    run("--map", "text=text", reviews="two_texts")
    assert [review.text for review in stored()] == ["The food was awful.", "Rude staff."]


@pytest.mark.parametrize("undone", [True, False])
def test_dates_read_the_other_way_leave_one_review(run, cli, undone):
    run("--dates", "month-first", reviews="dates")
    if undone:
        cli("catalogue", "undo", "town", "--yes")
    run("--dates", "day-first", reviews="dates")
    assert [str(review.date.date()) for review in stored()] == ["2024-04-03"]


def test_the_same_reviews_without_their_ids_add_nothing(run, site_a):
    before = everything()
    run(reviews="siteA_again_no_ids")
    assert everything() == before


def test_reviews_first_stored_without_ids_gain_them(run):
    run(reviews="siteA_again_no_ids")
    run(items="siteA_items", reviews="siteA_reviews")
    assert texts_by_item() == SITE_A and {review.source_id for review in stored()} == {"1", "2"}


def test_items_made_from_reviews_are_those_of_a_later_items_file(run):
    run(reviews="siteC_reviews")
    run(items="siteA_items")
    found = [(item.id, item.attributes["price"], item.reviews) for item in sentirank.open("town").rank()]
    assert sorted(found) == [("Blue Heron", 31, 1), ("Copper Kettle", 12, 1)]


def test_names_meet_across_case_and_accents(run):
    run(items="names_v1", reviews="names_reviews")
    run(items="names_v2", reviews="names_reviews2")
    assert texts_by_item() == [("Blue Héron", []), ("COPPER KETTLE", ["Rude staff.", "The food was delicious."])]
    assert sentirank.open("town").find("Copper Kettle").attributes["price"] == 14


def test_a_rename_sticks(run):
    run(items="siteA_items", reviews="siteC_reviews")
    run(items="renamed")
    run(reviews="siteC_reviews")
    run(items="names_v1")
    assert texts_by_item() == [("Blue Heron", ["Lovely quiet room."]), ("The Kettle", ["The waiter was rude."])]


@pytest.mark.parametrize(
    ("update", "prices", "kept"), [("bad_price", [12, 31], "2 price"), ("blank_update", [13, 31], "1 cuisine, 1 price")]
)
def test_an_empty_or_unreadable_cell_keeps_the_stored_value(run, site_a, update, prices, kept):
    assert kept in run(items=update)
    assert [item.attributes["price"] for item in site_a.snapshot().items] == prices
    assert site_a.find("1").attributes["cuisine"] == ["thai"]


def test_a_typo_in_the_domain_stops_neither_reads_nor_export(cli, caplog):
    definition = write("cafes/domain.toml", (UPDATES / "cafes.toml").read_text())
    cli("import", "town", "--domain", "cafes", "--analyser", "affect", "--reviews", UPDATES / "siteA_reviews.csv")
    before = everything()
    definition.write_text(definition.read_text().replace("numeric", "numerc"))
    assert everything() == before and "definition stored with the catalogue" in caplog.text
    command = cli("export", "town", "--out", "out").partition("import NAME")[2].split()
    shutil.rmtree("cafes")
    cli("import", "copy", *command)
    assert everything("copy") == before
