import pytest
from fastapi.testclient import TestClient

from sentirank.web.app import create_app
from serving import hostile_town


@pytest.fixture
def town():
    return hostile_town()


@pytest.fixture
def client(town):
    return TestClient(create_app(key="open-sesame"))
