import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command, config
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, create_engine, select, text

import sentirank
from helpers import both, make, stored
from sentirank.store import database as databases
from sentirank.store.rows import Stored

SHADOW = """
INSERT INTO catalogue SELECT 2, '*town', domain, analyser, model, 'other', 'stamp', definition, 0, 0 FROM catalogue;
INSERT INTO import VALUES (2, 2, 'staging');
INSERT INTO item VALUES (2, 2, 'a', 'a', 0, '{}', '{}', '{}');
INSERT INTO review SELECT 3, 2, 2, 2, date, stars, month, votes, total_votes, key, source_id, language, text, original
FROM review WHERE id = 1;
INSERT INTO sentence VALUES (2, 3, 0, 26);
INSERT INTO sentence_search (rowid, words) VALUES (2, 'The saffron food was good.');
"""


def first_schema(home, more=""):
    home.mkdir()
    with closing(sqlite3.connect(home / "sentirank.db")) as connection:
        connection.executescript(Path(__file__).with_name("schema_0001.sql").read_text(encoding="utf-8") + more)
    return home / "sentirank.db"


def copy_to_postgresql(file):
    source, target, tables = create_engine(f"sqlite:///{file}"), create_engine(os.environ["SENTIRANK_DB"]), MetaData()
    with source.connect() as old, target.begin() as new:
        settings = config.Config(attributes={"connection": new})
        settings.set_main_option("script_location", str(databases.MIGRATIONS))
        command.upgrade(settings, "0001")
        tables.reflect(old, only=lambda name, _: name in Stored.metadata.tables)
        for table in tables.sorted_tables:
            for row in old.execute(select(table)).mappings():
                new.execute(table.insert(), dict(row))
    source.dispose(), target.dispose()


@pytest.fixture
def released(home, either_database):
    """The database as the first release left it, in the middle of analysing a catalogue again."""
    file = first_schema(home, SHADOW)
    if "SENTIRANK_DB" in os.environ:
        copy_to_postgresql(file)


@both
def test_the_migrations_build_the_tables_that_the_code_describes():
    databases.database().create()
    with databases.database().read_transaction() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), Stored.metadata)
    assert [each for each in differences if "sentence_search" not in str(each)] == []
    assert max((databases.MIGRATIONS / "versions").glob("*.py")).name.startswith(databases.SCHEMA)


def test_a_database_of_the_first_schema_opens_whole_and_nothing_is_read_again(released, analysed):
    town = sentirank.open("town")
    wishes = {"cuisine": {"any": ["thai"], "must": True}, "price": {"max": 30}, "open": {"all": ["friday 20:00"]}}
    (item,) = town.rank(profile={"wishes": wishes, "topics": ["saffron"]})
    assert (item.id, item.name, item.reviews, item.mentions["topic.saffron"]) == ("a", "Alder", 2, 1)
    quotes = [(quote.text, str(quote.date), quote.review) for quote in town.quotes("a", "food")]
    assert quotes == [("The saffron food was good.", "2024-03-04", "r1")]
    assert (town.scores()[0].unread, town.stale, town.history(), analysed) == (1, False, [], [])


def test_its_reviews_are_known_again_and_can_be_edited_and_erased(released, home):
    review = {"id": "r1", "item": "Alder", "text": "The saffron food was good.", "date": "2024-03-04"}
    assert sentirank.import_files("town", reviews=[review]).reviews == 0
    town = make(None, [review | {"text": "The saffron food was bad."}])
    town.undo()
    assert [each.source_id for each in stored()] == ["r1", "r2"] and town.delete_reviews("r1") == 1
    with databases.database().read_transaction() as connection:
        assert connection.scalar(text("SELECT count(*) FROM review")) == 1
    assert "SENTIRANK_DB" in os.environ or b"saffron" not in (home / "sentirank.db").read_bytes()


def test_a_date_that_the_first_release_misread_is_corrected_and_its_review_not_doubled(home):
    first_schema(home, "UPDATE review SET source_id = NULL, date = '2024-03-01 00:00:00.000000' WHERE id = 1;")
    sentirank.import_files(
        "town", reviews=[{"item": "a", "text": "The saffron food was good.", "date": "3 de mayo de 2024"}]
    )
    assert [str(each.date) for each in stored() if "saffron" in each.text] == ["2024-05-03 00:00:00"]


def test_a_database_from_a_newer_version_is_refused_untouched(home, cli):
    file = first_schema(home, "UPDATE alembic_version SET version_num = '9999';")
    before = file.read_bytes()
    assert "newer SentiRank" in cli("catalogue", "list", fails=True) and file.read_bytes() == before


@pytest.mark.parametrize(("revision", "items"), [(1, 20), (2, 1)])
def test_a_sample_that_the_first_release_stored_yields_to_the_shipped_one_unless_it_was_added_to(home, revision, items):
    first_schema(home, f"UPDATE catalogue SET name = 'restaurants', fictional = 1, revision = {revision};")
    assert len(sentirank.open("restaurants").scores()) == items
