import socket

import pytest
from fastapi.testclient import TestClient

import sentirank
from helpers import make
from sentirank.web.app import create_app
from serving import TOWN, in_a_thread

SECRET = "/v1/catalogues/secret"
STRANGER = ("192.0.2.7", 4000)


@pytest.fixture(autouse=True)
def two_catalogues():
    for name in ("town", "secret"):
        make([{"id": "a", "name": "Alder"}], None, "hotels", name)


def listed(client, **options):
    return {each["name"] for each in client.get("/v1/catalogues", **options).json()}


def test_this_machine_reads_all_until_the_service_is_exposed():
    client = TestClient(create_app(), client=("127.0.0.1", 4000))
    assert listed(client) == {"town", "secret"} and client.get(SECRET).status_code == 200


@pytest.mark.parametrize(
    ("variables", "options"),
    [
        ({"HOST": "0.0.0.0"}, {}),
        ({"ROOT_PATH": "/rank"}, {}),
        ({"TRUST_PROXY": "127.0.0.1"}, {}),
        ({"HOSTS": "shop.example"}, {}),
        ({"PUBLIC": "other"}, {}),
        ({}, {"client": STRANGER}),
        ({}, {"headers": {"X-Forwarded-For": "127.0.0.1"}}),
        ({}, {"headers": {"Forwarded": "for=127.0.0.1"}}),
    ],
)
def test_exposed_it_serves_and_lists_nothing_that_is_not_public(monkeypatch, variables, options):
    for name, value in variables.items():
        monkeypatch.setenv(f"SENTIRANK_{name}", value)
    client = TestClient(create_app(), **options)
    assert listed(client) == set() and client.get(TOWN).status_code == 401


def test_every_route_of_a_private_catalogue_looks_like_a_missing_ones():
    app = create_app(public=["town"], key="open-sesame")
    client = TestClient(app, client=STRANGER)
    assert listed(client) == {"town"} and client.get(TOWN).status_code == 200
    routes = [(method, path) for path, methods in app.openapi()["paths"].items() for method in methods if "{" in path]
    assert len(routes) > 10
    for method, path in routes:
        private, missing = (
            client.request(method, path.format(name=name, key="a"), json={}) for name in ("secret", "x")
        )
        assert (private.status_code, private.text) == (401, missing.text)


def test_a_missing_catalogue_suggests_no_other():
    client = TestClient(create_app(public=["town", "secrets"]))
    assert client.get(TOWN).status_code == 200
    sentirank.remove("town")
    for answer in (client.get(TOWN), client.get(f"{SECRET}s")):
        assert answer.status_code == 404 and "secret" not in answer.text


@pytest.mark.parametrize(
    ("key", "reads", "writes"),
    [
        ("reader", [200, 200], [403, 403]),
        ("writer", [200, 200], [200, 200]),
        ("town-reader", [200, 403], [403, 403]),
        ("town-writer", [200, 403], [200, 403]),
        ("wrong", [401, 401], [401, 401]),
        ("", [401, 401], [401, 401]),
    ],
)
def test_a_key_allows_only_what_it_was_given(monkeypatch, key, reads, writes):
    monkeypatch.setenv("SENTIRANK_KEYS", "read:reader, write:writer, read:town-reader:town, write:town-writer:town")
    client = TestClient(create_app(), client=STRANGER, headers={"X-API-Key": key})
    assert [client.get(path).status_code for path in (TOWN, SECRET)] == reads
    assert [client.delete(f"{path}/reviews/missing").status_code for path in (TOWN, SECRET)] == writes
    assert len(listed(client)) == reads.count(200)


def test_this_machine_needs_a_key_to_write():
    assert "SENTIRANK_API_KEY" in TestClient(create_app()).delete(f"{TOWN}/items/a").json()["detail"]


def test_a_bare_proxy_pass_is_a_stranger():
    with in_a_thread(lambda _: create_app()) as port, socket.create_connection(("127.0.0.1", port)) as proxy:
        proxy.sendall(f"GET {TOWN} HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n".encode())
        assert b" 401 " in proxy.recv(100)
