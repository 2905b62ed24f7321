import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from helpers import free_port, make, require, votes
from sentirank.web.app import create_app

KEY = {"Authorization": "Bearer open-sesame"}
TOWN = "/v1/catalogues/town"
HOSTILE = '<img src=x onerror="document.title=1"'


@pytest.fixture
def town():
    items = [{"id": "a", "name": f"Alder {HOSTILE}", "price": 200}, {"id": "b", "name": "Birch", "price": 90}]
    hostile = {"review_id": "h", "item": "a", "text": f"The staff were great {HOSTILE} <svg onload=alert(1)>."}
    return make(
        items,
        [
            *votes("a", "staff", 20),
            *votes("a", "room", 20),
            *votes("b", "staff", 5, 15),
            *votes("b", "room", 8, 9),
            hostile,
        ],
        "hotels",
    )


@pytest.fixture
def client(town):
    return TestClient(create_app(key="open-sesame"))


@contextmanager
def serving(*options):
    port = free_port()
    command = [sys.executable, "-m", "sentirank", "serve", "--port", str(port), *options]
    with subprocess.Popen(
        command, env=os.environ | {"SENTIRANK_API_KEY": "open-sesame"}, stderr=subprocess.DEVNULL
    ) as server:
        try:
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as http:
                for _ in range(900):
                    try:
                        http.get("/health")
                        break
                    except httpx.TransportError:
                        time.sleep(0.1)
                yield http
        finally:
            server.terminate()


def test_rank_and_scores_return_what_the_command_prints(client, cli):
    assert client.post(f"{TOWN}/rank", json={"want": "under 100"}).json() == json.loads(
        cli("rank", "town", "--want", "under 100", "--format", "json")
    )
    assert client.get(f"{TOWN}/scores").json() == json.loads(cli("scores", "town", "--format", "json"))
    assert client.post(f"{TOWN}/explain", json={"item": "b"}).json()["comparison"]["second"] == "a"


def test_candidates(client):
    body = {"want": "under 100", "candidates": [{"id": "a", "attributes": {"price": 80}}, "gone"]}
    answer = client.post(f"{TOWN}/rank", json=body).json()
    assert ([item["id"] for item in answer["ranking"]], answer["unknown_candidates"]) == (["a"], ["gone"])
    assert client.post(f"{TOWN}/chat", json={"message": "cheap", "candidates": []}).json()["considered"] == 0


def test_any_worker_can_go_on_with_a_chat(town):
    state, considered = None, []
    for message in ("under 100", "why?", "undo", "not that one"):
        answer = TestClient(create_app()).post(f"{TOWN}/chat", json={"message": message, "state": state}).json()
        state, considered = answer["state"], [*considered, answer["considered"]]
    assert considered == [1, 1, 2, 1]


def test_writes_need_a_key_that_is_both_set_and_sent(client):
    review = [{"id": "r", "item": "b", "text": "The breakfast was great."}]
    for app, headers in ((client, {}), (client, {"X-API-Key": "wrong"}), (TestClient(create_app()), {"X-API-Key": ""})):
        assert app.post(f"{TOWN}/reviews", json=review, headers=headers).status_code == 401
        assert app.delete(f"{TOWN}/items/a", headers=headers).status_code == 401
    assert [client.post(f"{TOWN}/reviews", json=review, headers=KEY).json()["reviews"] for _ in range(2)] == [1, 0]
    quotes = {"url": f"{TOWN}/quotes", "params": {"item": "b", "aspect": "food"}}
    assert [quote["review"] for quote in client.get(**quotes).json()] == ["r"]
    assert (
        client.delete(f"{TOWN}/reviews/r", headers=KEY).json() == {"deleted": 1} and client.get(**quotes).json() == []
    )


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"want": "x" * 2001}, 422),
        ({"candidates": ["a"] * 10_001}, 422),
        ({"want": "x" * 5_000_000}, 413),
        ({"profile": "profile.json"}, 422),
        ({"model": "some/folder"}, 422),
        ({"profile": {"weights": {"nothing": 1}}}, 422),
    ],
    ids=lambda value: str(value)[:20],
)
def test_limits_and_no_request_can_name_a_file(client, body, status):
    Path("profile.json").write_text("{}")
    answer = client.post(f"{TOWN}/rank", json=body)
    assert answer.status_code == status and len(answer.text) < 1000


def test_a_chat_over_the_network_cannot_touch_profiles(client, home):
    for message in ("save as mine", "load example1"):
        assert "cannot be saved or loaded" in client.post(f"{TOWN}/chat", json={"message": message}).json()["reply"]
    assert not (home / "profiles").exists()


def test_other_sites_are_let_in_only_when_listed(town):
    def allowed(origins):
        answer = TestClient(create_app(origins=origins)).get(TOWN, headers={"Origin": "https://shop.example"})
        return answer.headers.get("access-control-allow-origin")

    assert (allowed(None), allowed(["https://other.example"]), allowed(["https://shop.example/"])) == (
        None,
        None,
        "https://shop.example",
    )


def test_two_workers_see_each_write_at_once_and_bear_many_clients(town):
    with serving("--workers", "2") as http, ThreadPoolExecutor(16) as pool:

        def price(_):
            answer = http.post(f"{TOWN}/rank", json={"candidates": ["a"]}, headers={"Connection": "close"})
            return answer.json()["ranking"][0]["attributes"]["price"]

        for new in (120, 130, 140):
            http.post(f"{TOWN}/items", json=[{"id": "a", "attributes": {"price": new}}], headers=KEY).raise_for_status()
            assert set(pool.map(price, range(32))) == {new}
        assert 'sentirank_request_seconds_count{route="rank",status="200"} 96' in http.get("/metrics").text
        assert http.get(TOWN, headers={"Host": "rebound.example"}).status_code == 400


def test_schemathesis_finds_no_server_error(town):
    Path("schemathesis.toml").write_text('[parameters]\n"path.name" = "town"\n')
    with serving() as http:
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{http.base_url}/openapi.json",
            "--checks",
            "not_a_server_error",
        ]
        options = [
            "--max-examples",
            "20",
            "--seed",
            "1",
            "--phases",
            "fuzzing",
            "--header",
            "X-API-Key: open-sesame",
            "--suppress-health-check",
            "all",
        ]
        done = subprocess.run(
            [*command, *options], capture_output=True, text=True, env=os.environ | {"NO_PROXY": "127.0.0.1"}
        )
    assert done.returncode == 0, done.stdout[-3000:]


@pytest.fixture
def page():
    require(chromium := shutil.which("chromium") or shutil.which("chromium-browser"), "needs Chromium on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        yield browser.new_page(viewport={"width": 360, "height": 740})
        browser.close()


def test_the_widget_works_by_keyboard_at_phone_width_and_keeps_text_as_text(town, page):
    expect.set_options(timeout=30_000)
    with serving() as http:
        page.goto(f"{http.base_url}/?catalogue=town")
        cards = page.locator(".card")
        expect(cards).to_have_count(2)
        expect(cards.first).to_contain_text(HOSTILE)
        for key in ("Tab", "Tab", "Tab", *"under 100", "Enter"):
            page.keyboard.press(key)
        expect(cards).to_have_count(1)
        expect(page.get_by_role("log")).to_contain_text("price at most 100")
        for key in ("Tab", "Tab", "Enter", "Tab", "Home"):  # open the priorities, and ignore the first
            page.keyboard.press(key)
        expect(cards.first).not_to_contain_text("rooms")
        page.get_by_role("button", name="Choose Birch").press("Enter")
        expect(page.locator("#booking")).to_contain_text("book Birch")
        assert page.locator("img, svg").count() == 0 and page.title() == "SentiRank demo"
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_report_needs_no_network_fits_a_phone_and_keeps_text_as_text(town, page, cli):
    cli("report", "town", "--out", "report.html")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(Path("report.html").resolve().as_uri())
    assert HOSTILE in page.inner_text("body") and page.locator("img, [onload], script").count() == 0
    assert len(requested) == 1 and page.evaluate("document.documentElement.scrollWidth") <= 360
