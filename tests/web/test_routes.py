import json

from fastapi.testclient import TestClient

from sentirank.web.app import create_app
from serving import KEY, TOWN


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


def test_a_chat_over_the_network_cannot_touch_profiles(client, home):
    for message in ("save as mine", "load example1"):
        assert "cannot be saved or loaded" in client.post(f"{TOWN}/chat", json={"message": message}).json()["reply"]
    assert not (home / "profiles").exists()
