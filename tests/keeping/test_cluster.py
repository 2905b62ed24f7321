import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client

import sentirank
from helpers import REVIEWS, free_port, make, write
from sentirank import SentiRankError
from sentirank.ingest.domains import find_domain
from sentirank.keeping import cluster as clusters
from sentirank.keeping import jobs, staging
from sentirank.reading import opinions


@pytest.fixture
def cluster():
    """A real scheduler's address, and a way to start a worker process for it."""
    address, dask = (f"tcp://127.0.0.1:{(port := free_port())}", Path(sys.executable).with_name("dask"))
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:

        def start(*arguments, env=None):
            process = subprocess.Popen([dask, *arguments, *local], stderr=subprocess.DEVNULL, env=env)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", str(port))
        client = stack.enter_context(Client(address, timeout=90))

        def add_workers(count, env=None):
            expected = len(client.nthreads()) + count
            started = [start("worker", address, "--nthreads", "1", "--no-nanny", env=env) for _ in range(count)]
            client.wait_for_workers(expected, timeout=90)
            return started

        yield address, add_workers


def test_a_cluster_gives_the_local_result_even_if_a_worker_is_killed(cluster, monkeypatch):
    address, add_workers = cluster
    workers, reviews = add_workers(2), find_domain("hotels").sample / "reviews.csv"
    monkeypatch.setattr(opinions, "BATCH_CHARACTERS", 2000)
    sentirank.import_files("local", "hotels", reviews=reviews)
    stored, real = [], staging.Run._store

    def store(self, *batch):
        stored.append(real(self, *batch))
        if len(stored) == 5:
            os.kill(workers[0].pid, signal.SIGKILL)

    monkeypatch.setattr(staging.Run, "_store", store)
    monkeypatch.setattr(jobs, "load_analyser", None)  # so nothing can be read in this process
    jobs._analyser.cache_clear()
    assert sentirank.import_files("spread", "hotels", reviews=reviews, cluster=address).reviews == 210
    assert len(stored) > 10 and sentirank.open("spread").scores() == sentirank.open("local").scores()


def test_no_workers_or_another_version_on_one_is_an_error_and_no_wait(cluster, monkeypatch):
    address, add_workers = cluster
    monkeypatch.setattr(clusters, "PATIENCE_SECONDS", 3)
    monkeypatch.setattr(opinions, "BATCH_CHARACTERS", 2000)
    with pytest.raises(SentiRankError, match="no workers for 3 seconds"):
        make(None, REVIEWS, cluster=address)

    (only,), real = add_workers(1), staging.Run._store
    monkeypatch.setattr(staging.Run, "_store", lambda *batch: (real(*batch), only.kill()))
    with pytest.raises(SentiRankError, match="no workers for 3 seconds"):
        make(None, REVIEWS, cluster=address)

    add_workers(1, env=os.environ | {"PYTHONPATH": str(write("old/sentirank/__init__.py", "").parents[1].resolve())})
    with pytest.raises(SentiRankError, match="another version of SentiRank"):
        make(None, REVIEWS, cluster=address)
