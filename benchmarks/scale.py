"""A turn, trends and the REST service on large made-up catalogues, each beside its yardstick.

python benchmarks/scale.py HOME     (HOME keeps the catalogues for the next run)
"""

import http.client
import json
import random
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from sqlmodel import Session, select

from common import made_up, pydecision_seconds, seconds, use_home
from sentirank.ingest.domains import find_domain
from sentirank.store.database import database
from sentirank.store.rows import OpinionRow as Opinion
from sentirank_trends.series import over_time

LINES = [
    "service matters most",
    "under 300, must be clean",
    "why?",
    "cheaper",
    "start over",
    "compare 1 and 3",
    "location over value",
    "start over",
]
SIZES = {"tenth": (2000, 100_000), "million": (2000, 1_000_000), "wide": (10_000, 50_000)}


def turns(catalogues):
    peer = pydecision_seconds(150)
    for name in ("tenth", "million"):
        chat = catalogues[name].chat()
        chat.say("")
        times = [seconds(lambda line=line, chat=chat: chat.say(line)) for line in LINES * 2]
        print(
            f"turn, {SIZES[name][1]:,} reviews: median {np.median(times) * 1e3:.0f} ms, slowest "
            f"{max(times) * 1e3:.0f} ms; pyDecision on 150 items {peer * 1e3:.0f} ms"
        )


def trends(catalogue):
    snapshot = catalogue.snapshot()
    with Session(database().engine) as session:
        peer = seconds(lambda: session.exec(select(Opinion).limit(1_000_000)).all())
    for every in ("quarter", "7d"):
        took = seconds(lambda every=every: over_time(snapshot, "city", every))
        print(
            f"trends by city, every {every}: {took:.2f} s, {took / peer:.2f} of reading a million opinions as "
            f"objects ({peer:.1f} s)"
        )


@contextmanager
def service():
    """Yields a function that opens a connection, and returns a function that posts on it."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]

    def connect():
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)

        def call(path, body=None):
            connection.request(
                "GET" if body is None else "POST", path, body and json.dumps(body), {"Content-Type": "application/json"}
            )
            response = connection.getresponse()
            response.read()
            return response.status

        return call

    with subprocess.Popen(
        [sys.executable, "-m", "sentirank", "serve", "--port", str(port)], stderr=subprocess.DEVNULL
    ) as server:
        try:
            for _ in range(600):
                try:
                    connect()("/health")
                    break
                except OSError:
                    time.sleep(0.1)
            yield connect
        finally:
            server.terminate()


def requests(home):
    def body():
        candidates = [
            {"id": f"h{n}", "attributes": {"price": random.randint(50, 400)}} for n in random.sample(range(10_000), 200)
        ]
        return {"want": "service matters most", "candidates": candidates}

    path, peer = "/v1/catalogues/wide/rank", pydecision_seconds(200)
    with service() as connect:
        call, bodies = connect(), [body() for _ in range(101)]
        call(path, bodies.pop())
        took = seconds(lambda: call(path, bodies.pop()), 100)
        print(f"REST, 200 candidates of 10,000: {took * 1e3:.1f} ms, {peer / took:.0f}× pyDecision ({peer:.2f} s)")
        texts = (
            (find_domain("hotels").sample / "reviews.csv")
            .read_text(encoding="utf-8")
            .replace('"', "")
            .split("\n")[1:-1]
        )
        rows = (f'h{n},"Visit {time.time()} {n}. {texts[n % len(texts)].split(",", 5)[5]}"\n' for n in range(5000))
        (home / "more.csv").write_text("item,text\n" + "".join(rows), encoding="utf-8")
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(
            [sys.executable, "-m", "sentirank", "import", "wide", "--reviews", home / "more.csv"], **quiet
        ) as importing:

            def client(_):
                own, statuses = connect(), []
                while importing.poll() is None and len(statuses) < 500:
                    statuses.append(own(path, body()))
                return statuses

            with ThreadPoolExecutor(64) as pool:
                statuses = [status for each in pool.map(client, range(64)) for status in each]
        print(
            f"64 clients during an import (exit {importing.returncode}): {len(statuses)} requests, "
            f"{sum(status != 200 for status in statuses)} errors"
        )


def main(home):
    home.mkdir(parents=True, exist_ok=True)
    use_home(home)
    catalogues = {}
    for name, size in SIZES.items():
        catalogues[name], rate = made_up(name, *size)
        if rate:
            print(
                f"stored {size[1]:,} one-sentence reviews at {rate:,.0f} a second, with no model to wait for",
                flush=True,
            )
    if "--only-make" not in sys.argv:
        turns(catalogues)
        trends(catalogues["million"])
        requests(home)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
