import json
import logging

from sentirank import Catalogue
from serving import TOWN, blocks


def lines(caplog):
    return [json.loads(record.message) for record in caplog.records if record.name == "sentirank.requests"]


def test_each_request_is_one_line_with_its_id_and_none_of_the_visitors_words(client, caplog):
    caplog.set_level(logging.INFO, "sentirank")
    answers = [
        client.post(f"{TOWN}/rank", json={"profile": {"topics": ["honeymoon"]}}),
        client.get(f"{TOWN}/items/honeymoon"),
        client.get("/v1/catalogues/honeymoon/quotes?item=honeymoon"),
        client.request("HONEYMOON", "/honeymoon"),
    ]
    logged = lines(caplog)
    assert [(line["id"], line["status"]) for line in logged] == [
        (answer.headers["X-Request-Id"], answer.status_code) for answer in answers
    ]
    assert (logged[0]["route"], logged[0]["catalogue"]) == ("rank", "town") and "honeymoon" not in caplog.text.lower()
    assert logged[0].keys() == json.loads(blocks("deployment.md", "json")[0]).keys()


def test_a_fault_is_logged_by_its_place_and_not_its_message(client, caplog, monkeypatch):
    monkeypatch.setattr(Catalogue, "details", lambda _, item: {}[item])
    answer = client.get(f"{TOWN}/items/honeymoon")
    (line,) = lines(caplog)
    assert answer.status_code == 500 and line["id"] in answer.json()["detail"]
    assert line["error"].startswith("KeyError") and __file__ in line["error"] and "honeymoon" not in caplog.text
