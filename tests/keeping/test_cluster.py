import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client

import sentirank
from helpers import free_port
from sentirank.ingest.domains import find_domain
from sentirank.keeping import jobs, staging
from sentirank.reading import opinions


@pytest.fixture
def cluster():
    """A real scheduler's address, and its two worker processes."""
    address, dask = (f"tcp://127.0.0.1:{(port := free_port())}", Path(sys.executable).with_name("dask"))
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:

        def start(*arguments):
            process = stack.enter_context(subprocess.Popen([dask, *arguments, *local], stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", str(port))
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(address, timeout=90) as client:
            client.wait_for_workers(2, timeout=90)
        yield address, workers


def test_a_cluster_gives_the_local_result_even_if_a_worker_is_killed(cluster, monkeypatch):
    (address, workers), reviews = cluster, find_domain("hotels").sample / "reviews.csv"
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
