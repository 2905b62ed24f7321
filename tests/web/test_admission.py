import pytest
from fastapi.testclient import TestClient

from sentirank.web.app import create_app
from serving import KEY

LIST = "/v1/catalogues"


@pytest.fixture
def statuses(monkeypatch):
    """Of one request from each (address, headers), where one a minute is allowed."""
    monkeypatch.setenv("SENTIRANK_RATE_LIMIT", "1/minute")

    def ask(*callers):
        app = create_app(key="open-sesame")
        return [TestClient(app, client=(host, 4000)).get(LIST, headers=sent).status_code for host, sent in callers]

    return ask


def test_the_limit_is_on_as_started_and_a_page_can_read_its_refusal():
    app = create_app(origins=["https://shop.example"], key="open-sesame")
    with TestClient(app, headers={"Origin": "https://shop.example"}) as client:
        *allowed, refused = [client.get(LIST) for _ in range(301)]
        assert {answer.status_code for answer in allowed} == {200} and refused.status_code == 429
        assert 1 <= int(refused.headers["Retry-After"]) <= 60 and "access-control-allow-origin" in refused.headers
        assert client.get("/health").status_code == client.get(LIST, headers=KEY).status_code == 200


def test_each_client_is_counted_apart_and_cannot_pass_for_another(statuses):
    disguises = [{}, {"X-Forwarded-For": "192.0.2.9"}, {"X-API-Key": "guess"}]
    assert statuses(*(("192.0.2.1", sent) for sent in disguises), ("192.0.2.2", {})) == [200, 429, 429, 200]
    assert statuses(("2001:db8::1", {}), ("2001:db8::2", {}), ("2001:db8:0:1::1", {})) == [200, 429, 200]


def test_only_a_trusted_proxy_may_name_the_client(statuses, monkeypatch):
    monkeypatch.setenv("SENTIRANK_TRUST_PROXY", "10.0.0.0/8")
    first, second = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in (1, 2))
    assert statuses(("10.0.0.1", first), ("10.0.0.1", second), ("10.0.0.2", first)) == [200, 200, 429]
    assert statuses(("192.0.2.7", first), ("192.0.2.7", second)) == [200, 429]
