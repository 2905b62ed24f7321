"""Nothing lost, on SQLite and on PostgreSQL."""

import json
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pandas
import pytest
from sqlalchemy import event

import sentirank
from helpers import REVIEWS, both, ids, make, scores_of, write
from sentirank import SentiRankError
from sentirank.keeping import staging
from sentirank.store import database as databases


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
        staging.Run._store,
    )

    def store_or_fail(self, *batch):
        if len(analysed) > 120:
            raise KeyboardInterrupt
        real(self, *batch)

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(staging.Run, "_store", store_or_fail)
        make([{"id": "i0", "price": 99}], REVIEWS)
    fresh = sentirank.open("town")
    assert (fresh.scores(), fresh.quotes("i0"), fresh.rank(profile={"topics": ["good"]}).ranking) == before
    assert sentirank.import_files("town", reviews=REVIEWS).reviews == 180
    assert len(analysed) <= 200 + 40  # at most the two batches that were out are read twice
    assert town.scores() == make(None, REVIEWS, name="clean").scores()


KILLABLE = """
import os, signal, sys, sentirank
from sqlalchemy import Engine, event
from sentirank.reading import opinions
opinions.BATCH_CHARACTERS = 600
warming = [{"item": "a", "text": "The food was good.", "date": "2024-01-15"}]
sentirank.import_files("warm", "restaurants", reviews=warming, analyser="affect", db="sqlite:///warm.db")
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
        connection.execute("PRAGMA max_page_count=76")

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
