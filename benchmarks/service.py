"""The REST service on 10,000 made-up hotels: /rank beside pyDecision, the costliest states, and 64 clients.

python benchmarks/service.py HOME     (HOME keeps the catalogue for the next run)
"""

import http.client
import importlib.util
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
import psutil

from common import made_up, use_home
from sentirank.ingest.domains import find_domain

ITEMS, REVIEWS, CANDIDATES, CLIENTS, IMPORTED = 10_000, 50_000, 200, 64, 1000
PROFILE = {"weights": {"reviews.service": 8}}
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
RANK, CHAT = "/v1/catalogues/wide/rank", "/v1/catalogues/wide/chat"
AS_JSON = {"Content-Type": "application/json"}
NO_VETO = 1e9


def tonight():
    chosen = random.sample(range(ITEMS), CANDIDATES)
    return [{"id": f"h{n}", "attributes": {"price": random.randint(50, 400)}} for n in chosen]


def connect(port):
    """Returns a function that sends a request on one connection, and gives the status."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=300)

    def call(path, body=None):
        connection.request("POST" if body else "GET", path, body and json.dumps(body), AS_JSON)
        response = connection.getresponse()
        response.read()
        return response.status

    return call


@contextmanager
def service():
    """Yields its port, and a function that gives the processor time that it has used."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # All the clients have one address, so a limit would count them as one.
    command = [sys.executable, "-m", "sentirank", "serve", "--port", str(port), "--rate-limit", "off"]
    with subprocess.Popen(command, **QUIET) as server:
        try:
            while server.poll() is None:
                try:
                    connect(port)("/health")
                    break
                except ConnectionError:
                    time.sleep(0.1)
            yield port, lambda: sum(psutil.Process(server.pid).cpu_times()[:2])
        finally:
            server.terminate()


def pydecision_on(standings):
    """Its processor time for this very table. Only its ELECTRE-III module is loaded."""
    folder = importlib.util.find_spec("pyDecision").submodule_search_locations[0]
    spec = importlib.util.spec_from_file_location("e_iii", f"{folder}/algorithm/e_iii.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    columns = standings.columns
    thresholds = {"Q": [c.q for c in columns], "P": [c.p for c in columns], "V": [c.v or NO_VETO for c in columns]}
    table, start = np.array([column.gains for column in columns]).T, time.process_time()
    module.electre_iii(table, W=standings.weights.tolist(), graph=False, **thresholds)
    return time.process_time() - start


def ranking(catalogue, port, used):
    pools = [tonight() for _ in range(3)]
    tables = [catalogue.rank(profile=PROFILE, candidates=pool).standings for pool in pools]
    peer = np.mean([pydecision_on(table) for table in tables])
    post, bodies = connect(port), [{"profile": PROFILE, "candidates": pool} for pool in pools * 70]
    post(RANK, bodies[0])  # opens the catalogue
    before = used()
    assert {post(RANK, body) for body in bodies} == {200}
    took = (used() - before) / len(bodies)
    print(f"/rank, {CANDIDATES} candidates, {len(tables[0].columns)} criteria: {took * 1e3:.1f} ms of processor")
    print(f"pyDecision on the same tables: {peer:.2f} s, {peer / took:.0f} times as long")


def costly_states():
    def person(n, values):
        return {"wishes": {"amenities": {"all": [f"thing {n} {k}" for k in range(values)]}}}

    topics = ["room", "staff", "breakfast", "bed", "view", "pool", "bar", "street", "shower", "price"]
    crowd = {f"p{n}": {"weights": {"price": n + 1}, "topics": topics} for n in range(20)}
    fading = {f"p{n}": {"half_life_months": n + 1, "topics": topics} for n in range(3)}
    refused = {"city": {"not": [f"c{n}" for n in range(200)]}}
    fussy = {"profile": {"wishes": refused, "exclude": [f"h{n}" for n in range(1000)]}}
    return {
        "an empty state": {},
        "20 people with 200 wishes each": {"group": {f"p{n}": person(n, 200) for n in range(20)}},
        "20 people with 10 topics": {"group": crowd},
        "30 searches of the reviews": {"group": fading},
        "200 values, 1,000 exclusions and a full history": {"wants": fussy, "history": [fussy] * 20},
    }


def states(port, used):
    for name, state in costly_states().items():
        before = used()
        status = connect(port)(CHAT, {"state": state, "candidates": tonight()})
        print(f"/chat with {name}: {status} after {used() - before:.2f} s of processor")


def many_clients(home, port):
    lines = (find_domain("hotels").sample / "reviews.csv").read_text(encoding="utf-8").replace('"', "").splitlines()
    texts = [line.split(",", 5)[-1] for line in lines[1:]]
    rows = (f'h{n},"Visit {time.time()} {n}. {texts[n % len(texts)]}"\n' for n in range(IMPORTED))
    (home / "more.csv").write_text("item,text\n" + "".join(rows), encoding="utf-8")
    command = [sys.executable, "-m", "sentirank", "import", "wide", "--reviews", home / "more.csv"]
    with subprocess.Popen(command, **QUIET) as importing:

        def client(_):
            post, statuses, importing_still = connect(port), [], True
            while importing_still:  # the last request meets the import's result
                importing_still = importing.poll() is None
                statuses.append(post(RANK, {"profile": PROFILE, "candidates": tonight()}))
            return statuses

        with ThreadPoolExecutor(CLIENTS) as pool:
            statuses = [status for each in pool.map(client, range(CLIENTS)) for status in each]
    errors = sum(status != 200 for status in statuses)
    print(
        f"{CLIENTS} clients during an import (exit {importing.returncode}): {len(statuses)} requests, {errors} errors"
    )


def main(home):
    home.mkdir(parents=True, exist_ok=True)
    use_home(home)
    catalogue, _ = made_up("wide", ITEMS, REVIEWS)
    with service() as (port, used):
        ranking(catalogue, port, used)
        states(port, used)
        if "--no-load" not in sys.argv:
            many_clients(home, port)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
