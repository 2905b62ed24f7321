"""Every sentence and request that a page or a doc offers must find something."""

import json
import re

import pytest
from fastapi.testclient import TestClient

from sentirank.support.wording import Wording
from sentirank.web.app import create_app
from serving import blocks

HOTELS = "/v1/catalogues/hotels"


@pytest.fixture
def service(sample):
    return TestClient(create_app())


def assert_finds_something(answer):
    found = answer.raise_for_status().json()
    assert found["ranking"] and found["profile"]["wishes"] and not found["not_understood"]


@pytest.mark.parametrize("name", ["restaurants", "hotels", "phones"])
def test_the_widgets_example(service, name):
    example = service.get(f"/v1/catalogues/{name}").json()["example"]
    assert_finds_something(service.post(f"/v1/catalogues/{name}/chat", json={"message": example}))


def test_the_docs_requests(service):
    ((path, body),) = re.findall(r"curl localhost:8000(\S+).*?-d '(.*?)'", blocks("embedding.md", "sh")[0], re.S)
    assert_finds_something(service.post(path, json=json.loads(body)))
    reply = service.post(f"{HOTELS}/chat", json=json.loads(blocks("embedding.md", "json")[0])).json()
    assert reply["comparison"] and reply["chosen"]


def test_the_assistants_example(service):
    example = Wording("web")("argument.want").partition("such as: ")[2]
    assert_finds_something(service.post(f"{HOTELS}/rank", json={"want": example}))
