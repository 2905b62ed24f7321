"""The deployment page, as it is written: behind nginx with HTTPS and a prefix, on PostgreSQL with two workers."""

import json
import re
import shutil
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from helpers import free_port, make, require
from serving import blocks, in_a_process, wait_for

COAST = "/v1/catalogues/coast"
WRITER = {"X-API-Key": "change-me"}
CERTIFY = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=shop -addext subjectAltName=IP:127.0.0.1".split()
TEMPORARY = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))


@contextmanager
def service(port):
    _, keys, command = blocks("deployment.md", "sh")[0].splitlines()
    arguments = command.replace("8000", str(port)).split()[1:]
    with Path("log").open("w") as log, in_a_process(arguments, port, log, SENTIRANK_KEYS=keys.partition("=")[2]):
        yield


@contextmanager
def nginx(upstream):
    """Yields a function that gives a visitor at an address of loopback."""
    require(program := shutil.which("nginx"), "needs nginx on the PATH")
    subprocess.run([*CERTIFY, "-keyout", "shop.example.key", "-out", "shop.example.crt"], check=True)
    port, (server,) = free_port(), blocks("deployment.md", "nginx")
    server = server.replace("8000", str(upstream)).replace("443", f"127.0.0.1:{port}").replace("/etc/ssl/", "")
    whole = f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {TEMPORARY} {server} }}"
    Path("nginx.conf").write_text(whole)
    address, trusting = f"https://127.0.0.1:{port}/rank", ssl.create_default_context(cafile="shop.example.crt")

    def visitor(at):
        transport = httpx.HTTPTransport(verify=trusting, local_address=at)
        return httpx.Client(base_url=address, transport=transport, trust_env=False, timeout=120)

    with subprocess.Popen([program, "-p", Path.cwd(), "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            wait_for(proxy, f"{address}/health", verify=trusting)
            yield visitor
        finally:
            proxy.terminate()


def check_pages(http):
    linked = re.findall(r"""["'](/rank/[^"']+\.(?:json|js|css))""", http.get("/docs").text)
    assert len(linked) == 3
    for path in ("/", "/widget.js", *(each.removeprefix("/rank") for each in linked)):
        assert http.get(path).status_code == 200
    assert http.get("/openapi.json").json()["servers"] == [{"url": "/rank"}]
    assert http.get("/v1/catalogues/").headers["Location"] == f"{http.base_url}v1/catalogues"
    assert http.get("/metrics").status_code == 403


def check_access(http):
    assert [each["name"] for each in http.get("/v1/catalogues").json()] == ["coast"]
    callers = ({}, WRITER, {"X-API-Key": "change-me-too"})
    assert [http.get("/v1/catalogues/secret", headers=each).status_code for each in callers] == [401, 403, 200]


def check_writes_are_seen_at_once(http):
    def price(_):
        return http.post(f"{COAST}/rank", json={}).json()["ranking"][0]["attributes"]["price"]

    with ThreadPoolExecutor(16) as pool:
        for new in (120, 130, 140):
            http.post(f"{COAST}/items", json=[{"id": "a", "price": new}], headers=WRITER).raise_for_status()
            assert set(pool.map(price, range(32))) == {new}


def check_only_the_greedy_visitor_is_limited(greedy, other):
    disguised = (greedy.get("/v1/catalogues/x", headers={"X-Forwarded-For": f"2001:db8:{n}::1"}) for n in range(601))
    assert any(answer.status_code == 429 for answer in disguised) and other.get(COAST).status_code == 200


@pytest.mark.parametrize("either_database", ["postgresql"], indirect=True)
def test_the_deployment_page(either_database):
    for name in ("coast", "secret"):
        make([{"id": "a", "name": "Alder", "price": 100}], None, "hotels", name)
    port = free_port()
    with service(port), nginx(port) as visitor, visitor("127.0.0.2") as http, visitor("127.0.0.3") as greedy:
        check_pages(http)
        check_access(http)
        check_writes_are_seen_at_once(http)
        check_only_the_greedy_visitor_is_limited(greedy, http)
        metrics = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
    assert 'sentirank_request_seconds_count{route="rank",status="200"} 96' in metrics
    logged = [json.loads(line) for line in Path("log").read_text().splitlines() if line.startswith("{")]
    assert [line["route"] for line in logged].count("rank") == 96
