from concurrent.futures import ThreadPoolExecutor

from fastapi.testclient import TestClient

from sentirank.web.app import create_app
from serving import KEY, TOWN, serving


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
