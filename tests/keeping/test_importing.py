"""Nothing lost, on SQLite and on PostgreSQL."""

import json
import random
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, text

import sentirank
from helpers import ROOT, ids, make, scores_of, votes, write
from sentirank import SentiRankError
from sentirank.keeping import importing
from sentirank.reading import opinions
from sentirank.store import database as databases
from sentirank.store.rows import Stored

both = pytest.mark.usefixtures("either_database")
REVIEWS = [
    review
    for n in range(10)
    for aspect in ("food", "service")
    for review in votes(f"i{n}", aspect, n, 10 - n, date=f"2024-0{n % 9 + 1}-15", stars=4)
]


@pytest.fixture
def analysed(monkeypatch):
    """The texts that were analysed, in batches of a few."""
    seen, real = [], importing.analyse_batch
    monkeypatch.setattr(opinions, "BATCH_CHARACTERS", 2000)
    monkeypatch.setattr(importing, "analyse_batch", lambda job, texts: seen.extend(texts) or real(job, texts))
    return seen


@both
def test_the_migrations_build_the_tables_that_the_code_describes():
    with databases.database().read_transaction() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), Stored.metadata)
    assert [each for each in differences if "sentence_search" not in str(each)] == []
    assert max((databases.MIGRATIONS / "versions").glob("*.py")).name.startswith(databases.SCHEMA)


@both
def test_a_second_import_adds_and_analyses_only_what_is_new(analysed):
    make(None, REVIEWS[:150])
    again = sentirank.import_files("town", reviews=REVIEWS)
    assert (again.reviews, again.skipped["duplicate"], len(analysed)) == (50, 150, 200)
    assert sentirank.open("town").scores() == make(None, REVIEWS, name="clean").scores()


@both
def test_an_interrupted_import_shows_nothing_and_its_work_is_reused(analysed, monkeypatch):
    town = make([{"id": "i0", "price": 10}], REVIEWS[:20])
    before, real = (
        (town.scores(), town.quotes("i0"), town.rank(profile={"topics": ["good"]}).ranking),
        importing.Run._store,
    )

    def store_then_fail(self, *batch):
        real(self, *batch)
        if len(analysed) > 120:
            raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(importing.Run, "_store", store_then_fail)
        make([{"id": "i0", "price": 99}], REVIEWS)
    fresh = sentirank.open("town")
    assert (fresh.scores(), fresh.quotes("i0"), fresh.rank(profile={"topics": ["good"]}).ranking) == before
    assert sentirank.import_files("town", reviews=REVIEWS).reviews == 180
    assert len(analysed) <= 200 + 20  # at most the batch that was out is read twice
    assert town.scores() == make(None, REVIEWS, name="clean").scores()


KILLABLE = """
import os, signal, sys, sentirank
from sqlalchemy import Engine, event
from sentirank.reading import opinions
opinions.BATCH_CHARACTERS = 600
import sentirank.api.catalogue, sentirank_emotions.affect, alembic.command
for line in sys.stdin:
    if not (child := os.fork()):
        left = [int(line)]
        def count(*_):
            left[0] -= 1
            if not left[0]:
                os.kill(os.getpid(), signal.SIGKILL)
        for moment in ("before_cursor_execute", "after_cursor_execute", "commit"):
            event.listen(Engine, moment, count)
        sentirank.import_files("town", "restaurants", reviews="r.json", analyser="affect")
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
"""


@both
def test_fifty_kills_at_random_points_end_as_a_clean_run_does():
    reviews = [review | {"review_id": f"{n} {review['review_id']}"} for n in range(3) for review in REVIEWS]
    write("r.json", json.dumps(reviews))
    points, killed = random.Random(0), 0
    with subprocess.Popen(
        [sys.executable, "-c", KILLABLE], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as runner:
        for _ in range(50):
            print(int(2 ** points.uniform(0, 10.5)), file=runner.stdin, flush=True)
            killed += int(runner.stdout.readline()) == -signal.SIGKILL
            assert [each["reviews"] for each in sentirank.catalogues()] in ([], [600])
    town, clean = make(None, "r.json"), make(None, "r.json", name="clean")
    assert killed >= 40 and town.scores() == clean.scores()
    assert town.rank(profile={"topics": ["good"]}).ranking == clean.rank(profile={"topics": ["good"]}).ranking


def test_a_full_disk_loses_nothing_and_a_rerun_finishes(analysed):
    town, engine = make(None, REVIEWS[:10]), databases.database().engine
    before, long = (town.scores(), [review | {"text": review["text"] + " And so on." * 80} for review in REVIEWS[10:]])

    def cap(connection, _):
        connection.execute("PRAGMA max_page_count=70")

    engine.dispose()
    event.listen(engine, "connect", cap)
    with pytest.raises(SentiRankError, match="disk is full"):
        make(None, long)
    assert sentirank.open("town").scores() == before
    event.remove(engine, "connect", cap)
    engine.dispose()
    assert make(None, long).scores() == make(None, REVIEWS[:10] + long, name="clean").scores()


@both
def test_two_imports_at_once_while_a_chat_is_open(analysed):
    chat, seen, done = make(None, REVIEWS[:20]).chat(), set(), threading.Event()
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(sentirank.import_files, "town", reviews=part) for part in (REVIEWS[:140], REVIEWS[100:])]
        while not done.is_set():
            if all(run.done() for run in runs):
                done.set()
            seen.add(sum(chat.say("").ranking.standings.pool.snapshot.reviews))
            time.sleep(0.01)
    assert sum(run.result().reviews for run in runs) == 180
    assert 200 in seen <= {20, 120, 140, 200}


@both
def test_writes_are_idempotent_by_id_and_a_deleted_review_leaves_everything():
    town = make([{"id": "a", "name": "Alder", "price": 30, "cuisine": "Thai"}])
    other = sentirank.open("town")
    review = {"id": "r1", "item": "a", "text": "The food was good, saffron and all."}
    assert [town.add_reviews([review]).reviews for _ in range(2)] == [1, 0]
    town.add_reviews(pandas.DataFrame([review | {"text": "The food was bad, saffron and all.", "stars": float("nan")}]))
    assert (scores_of(other)["a"]["food"].negative, other.scores()[0].reviews, other.quotes("a")[0].review) == (
        1,
        1,
        "r1",
    )
    assert other.rank("saffron").profile.topics == ["saffron"]
    assert [town.delete_reviews(["r1"]) for _ in range(2)] == [1, 0]
    town.add_reviews([{"id": "r2", "item": "a", "text": "We went on Sunday."}])
    assert (scores_of(other)["a"]["food"].score, other.quotes("a"), other.rank("saffron").not_understood) == (
        None,
        [],
        ["saffron"],
    )
    town.add_items([{"id": "a", "price": 45}])
    assert (other.rank()[0].name, other.rank()[0].attributes["price"], other.rank()[0].attributes["cuisine"]) == (
        "Alder",
        45,
        ["thai"],
    )
    assert town.delete_items(["a"]) == 1 and other.rank().considered == 0


@both
def test_many_threads_may_read_and_write_one_catalogue():
    town = make([{"id": "a"}])

    def work(n):
        town.add_reviews([{"id": n % 12, "item": "a", "text": "The food was good."}])
        return town.rank()[0].reviews

    with ThreadPoolExecutor(8) as pool:
        assert min(pool.map(work, range(24))) >= 1
    assert scores_of(town)["a"]["food"].mentions == 12


def test_candidates_take_the_requests_values_and_unknown_ids_are_reported():
    hotels = make([{"id": key, "price": price} for key, price in (("1", 100), ("2", 200), ("3", 300))], domain="hotels")
    ranking = hotels.rank("under 150", candidates=[1, {"id": "3", "attributes": {"price": "$80"}}, "2", "nine"])
    assert (ids(ranking), ranking[0].attributes["price"], ranking.unknown_candidates) == (["3", "1"], 80, ["nine"])
    assert ids(hotels.rank("under 150")) == ["1"] and hotels.rank(candidates=[]).shown == []


@both
def test_changed_aspects_bring_the_catalogue_up_to_date_and_a_moved_folder_does_no_harm(analysed):
    definition = 'name = "cafes"\n[aspects.food]\ndescription = "food"\n'
    write("cafes/domain.toml", definition)
    make([{"id": "i0", "name": "First"}], REVIEWS, "cafes")
    write("cafes/domain.toml", definition + '[aspects.service]\ndescription = "service"\n')
    updated = sentirank.open("town").scores()
    assert (updated[0].name, updated[0].reviews, updated[0].aspects["service"].mentions) == ("First", 20, 10)
    Path("cafes").rename("elsewhere")
    assert sentirank.open("town").scores() == updated and len(analysed) == 400
    assert [each["name"] for each in sentirank.catalogues()] == ["town"]


@both
def test_an_export_is_read_back_whole(cli):
    items = [
        {
            "id": "i1",
            "name": "=Ünï & Co",
            "price": "$31 to $50",
            "cuisine": "BBQ",
            "hours": "Daily 9-5",
            "owner": "x",
            "lat": 1.5,
            "lng": 2.5,
            "rating": 4.5,
        },
        {"id": "i2", "price": "$3", "closed": "yes"},
    ]
    extra = [{"item": "i1", "text": "Good"}] * 2 + [
        {"item": "i1", "text": "Nice &amp;lt;b&amp;gt; food", "helpful": [2, 3], "stars": 3, "date": "2020-01-02 03:04"}
    ]
    make(items, REVIEWS + extra)
    cli("export", "town", "--out", "first")
    copy = make("first/items.jsonl", "first/reviews.jsonl", name="copy")
    cli("export", "copy", "--out", "second")
    for file in Path("first").iterdir():
        assert sorted(file.read_text().split("\n")) == sorted(Path("second", file.name).read_text().split("\n")), (
            file.name
        )
    assert copy.scores() == sentirank.open("town").scores()
    assert sentirank.import_files("copy", reviews=REVIEWS + extra).reviews == 0
    assert "not an empty folder" in cli("export", "town", "--out", "first", fails=True)


@both
def test_removing_asks_first_and_leaves_nothing_behind(cli):
    make(None, REVIEWS).chat().say("i3")
    assert "Nothing was removed" in cli("catalogue", "remove", "town", fails=True)
    cli("catalogue", "remove", "town", typed="y\n")
    with databases.database().read_transaction() as connection:
        assert not any(connection.scalar(text(f'SELECT count(*) FROM "{table}"')) for table in Stored.metadata.tables)
    assert "There is no catalogue 'town'" in cli("rank", "town", fails=True)


def test_real_data_is_never_mixed_into_a_sample_or_another_domain(sample):
    with pytest.raises(SentiRankError, match="fictional sample"):
        sentirank.import_files("hotels", reviews=REVIEWS)


def first_schema(home):
    home.mkdir()
    with sqlite3.connect(home / "sentirank.db") as connection:
        connection.executescript((ROOT / "tests" / "keeping" / "schema_0001.sql").read_text(encoding="utf-8"))
    connection.close()
    return home / "sentirank.db"


def test_a_database_of_the_first_schema_opens_whole(home):
    first_schema(home)
    town = sentirank.open("town")
    (item,) = town.rank("Thai under 30, open Friday at 8pm, saffron")
    assert (item.id, item.name, item.reviews, item.attributes["price"], item.mentions["topic.saffron"]) == (
        "a",
        "Alder",
        2,
        25,
        1,
    )
    assert [(q.text, str(q.date), q.review) for q in town.quotes("a", "food")] == [
        ("The saffron food was good.", "2024-03-04", "r1")
    ]
    assert town.snapshot().tallies.unread_counts == [1]


def test_a_database_from_a_newer_version_is_refused_untouched(home, cli):
    with sqlite3.connect(file := first_schema(home)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    connection.close()
    before = file.read_bytes()
    assert "newer SentiRank" in cli("catalogue", "list", fails=True) and file.read_bytes() == before
