import pytest
from fastapi.testclient import TestClient

from sentirank import SentiRankError
from sentirank.web.app import create_app
from serving import TOWN


def test_other_sites_are_let_in_only_when_listed(town):
    def allowed(origins):
        answer = TestClient(create_app(origins=origins)).get(TOWN, headers={"Origin": "https://shop.example"})
        return answer.headers.get("access-control-allow-origin")

    assert (allowed(None), allowed(["https://other.example"])) == (None, None)
    assert allowed(["https://shop.example/"]) == "https://shop.example"


def test_on_loopback_another_sites_name_is_refused(monkeypatch):
    monkeypatch.setenv("SENTIRANK_HOST", "127.0.0.1")
    client = TestClient(create_app())
    statuses = [client.get("/health", headers={"Host": host}).status_code for host in ("localhost", "rebound.example")]
    assert statuses == [200, 400]


@pytest.mark.parametrize(
    ("variable", "value", "cure"),
    [
        ("KEYS", "read:fine,s3cret", "Entry 2"),
        ("KEYS", "write:s3cret:", "Entry 1"),
        ("RATE_LIMIT", "lots", "300/minute"),
        ("RATE_LIMIT", "0/minute", "off"),
        ("TRUST_PROXY", "nginx", "127.0.0.1"),
    ],
)
def test_a_wrong_setting_names_its_cure_and_no_secret(monkeypatch, variable, value, cure):
    monkeypatch.setenv(f"SENTIRANK_{variable}", value)
    with pytest.raises(SentiRankError, match=cure) as refusal:
        create_app()
    assert "s3cret" not in str(refusal.value)


def test_a_browser_fetches_the_widget_only_when_it_has_changed():
    client = TestClient(create_app())
    tag = client.get("/widget.js").headers["ETag"]
    assert client.get("/widget.js", headers={"If-None-Match": f"W/{tag}"}).status_code == 304
