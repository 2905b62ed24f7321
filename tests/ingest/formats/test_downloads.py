"""Files at a URL, from a server on this machine."""

import gzip
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ingesting import imported
from sentirank import SentiRankError
from sentirank.ingest.formats import downloads

REVIEWS = b"restaurant,review\nOx,The soup was rich.\n"


class Files(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.strip("/").partition("?")[0]
        if name == "slow.csv":
            self.server.released.wait(5)
            return
        body = {"r.csv.gz": gzip.compress(REVIEWS), "short.csv": REVIEWS, "page.csv": b"<html>"}.get(name, b"")
        if name == "bomb.csv":
            body = gzip.compress(b"item,text\n" + (b"a," + b"x" * 9000 + b"\n") * 9000, 6)
        self.send_response({"moved": 302, "gone.csv": 404}.get(name, 200))
        self.send_header("Location", "/r.csv.gz")
        self.send_header("Content-Length", {"short.csv": 999, "huge.csv": 2**40}.get(name, len(body)))
        if name == "bomb.csv":
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch, tmp_path):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        server.released = threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.released.set()
        server.shutdown()
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("name", ["r.csv.gz", "moved"])
def test_a_url_is_read_like_a_file_and_named_without_its_secrets(site, name):
    read = imported(reviews=f"{site}/{name}?token=hush".replace("//", "//ann:hush@"))
    assert read.field("text") == ["The soup was rich."]
    assert f"{site}/{name}:" in read.said and "hush" not in read.said


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.csv", "answered 404"),
        ("short.csv", "complete message body"),
        ("slow.csv", "nothing came for"),
        ("huge.csv", "over the limit"),
        ("bomb.csv", "expands to over"),
        ("page.csv", "is a web page"),
    ],
)
def test_a_failure_names_the_url_and_the_cause(site, monkeypatch, name, cause):
    if name == "slow.csv":
        monkeypatch.setattr(downloads, "TIMEOUT", 0.1)
    with pytest.raises(SentiRankError, match=f"{site}/{name}.*{cause}"):
        imported(reviews=f"{site}/{name}")
