from pathlib import Path

import pytest

import sentirank
from helpers import REVIEWS, both, make, scores_of, write
from sentirank.store.database import database
from sentirank.store.next_analyses import Backlog

FOOD = 'name = "cafes"\n[aspects.food]\ndescription = "food"\n'
SERVICE = '[aspects.service]\ndescription = "service"\n'


@pytest.fixture
def stale(analysed):
    """A catalogue whose domain has gained an aspect since its reviews were read."""
    write("cafes/domain.toml", FOOD)
    make([{"id": "i0", "name": "First"}], REVIEWS, "cafes")
    write("cafes/domain.toml", FOOD + SERVICE)
    analysed.clear()


def test_reads_go_on_from_the_stored_opinions_and_say_so_once(stale, analysed, home, caplog):
    before = (home / "sentirank.db").read_bytes()
    town = sentirank.create("town", "cafes")
    aspects = scores_of(town)["i0"]
    assert (town.stale, aspects["food"].mentions, aspects["service"].mentions, town.rank().considered) == (
        True,
        10,
        0,
        10,
    )
    assert analysed == [] and (home / "sentirank.db").read_bytes() == before
    town.add_reviews([{"id": "new", "item": "i0", "text": "The service was good."}])
    assert town.stale and len(analysed) == 1 and caplog.text.count("sentirank catalogue refresh town") == 1


@both
def test_a_refresh_resumes_and_shows_nothing_until_it_is_done(stale, analysed, monkeypatch, cli):
    town, real = sentirank.open("town"), Backlog.keep
    before = town.scores()

    def keep_or_fail(self, *batch):
        if len(analysed) > 120:
            raise KeyboardInterrupt
        real(self, *batch)

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(Backlog, "keep", keep_or_fail)
        town.refresh()
    assert sentirank.open("town").scores() == before
    assert "Read 200 reviews" in cli("catalogue", "refresh", "town") and "Reading reviews again" in cli.stderr
    assert len(analysed) <= 200 + 40 and not town.stale  # at most the two batches that were out are read twice
    clean = make([{"id": "i0", "name": "First"}], REVIEWS, "cafes", name="clean")
    assert town.scores() == clean.scores() and town.quotes("i1") == clean.quotes("i1")
    assert "up to date" in cli("catalogue", "refresh", "town")


@both
def test_writes_during_a_refresh_are_kept_and_deletes_stay_deleted(stale, monkeypatch):
    town, real = sentirank.open("town"), Backlog.unread
    extra = {"id": "new", "item": "i9", "text": "The service was good."}
    writes = [lambda: town.add_reviews([extra]), lambda: town.delete_reviews(REVIEWS[-1]["review_id"])]

    def unread_then_write(self, connection, after):
        page = real(self, connection, after)
        connection.rollback() if writes else None
        while writes:
            writes.pop()()
        return page

    monkeypatch.setattr(Backlog, "unread", unread_then_write)
    town.refresh()
    assert scores_of(town) == scores_of(make(None, [*REVIEWS[:-1], extra], "cafes", name="clean"))


def test_what_undo_brings_back_was_refreshed_too(stale):
    town = make(None, REVIEWS[:5], "cafes", replace=True)
    town.refresh()
    town.undo()
    assert not town.stale and scores_of(town) == scores_of(make(None, REVIEWS, "cafes", name="clean"))


def test_a_domain_that_is_changed_back_leaves_the_reviews_read_meanwhile_stale(stale):
    sentirank.open("town").add_reviews([{"id": "new", "item": "i0", "text": "The service was good."}])
    write("cafes/domain.toml", FOOD)
    assert sentirank.open("town").stale and sentirank.open("town").refresh() == 1


def test_naming_another_analyser_reads_everything_with_it():
    make(None, REVIEWS[:3])
    sentirank.import_files("town", reviews=REVIEWS[3:5], analyser="transformer")
    sentirank.import_files("clean", "restaurants", reviews=REVIEWS[:5])
    assert not sentirank.open("town").stale and sentirank.open("town").scores() == sentirank.open("clean").scores()


def test_a_moved_folder_does_no_harm_and_can_be_named_again(stale, caplog):
    Path("cafes").rename("elsewhere")
    town = sentirank.open("town")
    assert (town.stale, list(town.domain.aspects)) == (False, ["food"]) and "no domain folder" in caplog.text
    assert town.refresh(domain="elsewhere") == 200 and scores_of(town)["i0"]["service"].mentions == 10


@both
def test_a_read_does_not_wait_for_a_writer_even_to_fill_a_cache():
    from sentirank import plugin

    make(None, REVIEWS[:3])
    with database().write_transaction():
        snapshot = sentirank.open("town").snapshot()
        assert (
            plugin.cached(snapshot, "length", plugin.sentences(snapshot), lambda texts: list(map(len, texts)))
            == [17] * 3
        )
