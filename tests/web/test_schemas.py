import os
import subprocess
import sys
from pathlib import Path

import pytest

from serving import TOWN, serving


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
