import json

from fastapi.testclient import TestClient

from sentirank.web.app import create_app
from serving import TOWN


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


def test_a_chat_over_the_network_cannot_touch_profiles(client, home):
    for message in ("save as mine", "load example1"):
        assert "cannot be saved or loaded" in client.post(f"{TOWN}/chat", json={"message": message}).json()["reply"]
    assert not (home / "profiles").exists()


def test_a_results_page(client):
    page = client.post(f"{TOWN}/rank", json={"top": 1, "offset": 1, "facets": ["price"]}).json()
    assert [(item["id"], item["rank"]) for item in page["ranking"]] == [("b", 2)]
    assert sum(page["facets"]["price"].values()) == page["considered"] == 2
    birch = client.get(f"{TOWN}/items/b").json()
    assert (birch["name"], birch["attributes"]["price"], birch["aspects"]["rooms"]["positive"]) == ("Birch", 90, 8)
    assert client.get(f"{TOWN}/items/gone").status_code == 404


def test_ask_and_an_items_summary_are_the_apis_own(client, town):
    answer = client.post(f"{TOWN}/ask", json={"question": "is the staff good?", "item": "Birch"}).json()
    assert answer == town.ask("is the staff good?", item="b").to_json() and answer["evidence"]
    assert client.get(f"{TOWN}/items/a").json()["summary"] == town.summary("a").to_json()


def test_buttons_send_acts_or_a_wish_to_drop(client):
    def turn(**body):
        return client.post(f"{TOWN}/chat", json=body)

    limited = turn(acts=[{"act": "limit", "criterion": "price", "high": 100}]).json()
    assert limited["considered"] == 1
    assert turn(drop=limited["wishes"][0], state=limited["state"]).json()["considered"] == 2
    assert turn(acts=[{"act": "choose", "item": "b"}]).json()["chosen"] == "b"
    assert turn(message="cheap", drop="wifi").status_code == 422
