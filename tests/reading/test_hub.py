"""Against a stand-in for the hub, on this machine, which serves the shipped model."""

import hashlib
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from helpers import write
from sentirank.reading.folders import SHIPPED

FIRST, SECOND = "a" * 40, "b" * 40


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.path)
        _, found, rest = self.path.partition("/someone/model/resolve/")
        revision, _, file = rest.partition("/")
        body = (SHIPPED / file).read_bytes() if found else b""
        self.send_response(200 if found else 404)
        self.send_header("X-Repo-Commit", self.server.main if revision == "main" else revision)
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.main = [], FIRST
        others = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        server.env = others | {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HOME": str(tmp_path / "hf")}
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_a_catalogue_keeps_the_revision_that_it_fetched_and_opens_with_no_request(hub, shell):
    def run(*arguments):
        done = shell(*arguments, env=hub.env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    reviews = write("r.json", json.dumps([{"item": "a", "text": "The food was good."}]))
    run("import", "town", "--domain", "restaurants", "--reviews", reviews, "--model", "someone/model")
    hub.main = SECOND
    hub.requests.clear()
    run("import", "town", "--reviews", write("more.json", reviews.read_text().replace("good", "bad")))
    assert f"someone/model@{FIRST}" in run("export", "town", "--out", "first") and hub.requests == []
    run("catalogue", "refresh", "town", "--model", "someone/model@main")
    assert f"someone/model@{SECOND}" in run("export", "town", "--out", "second")
