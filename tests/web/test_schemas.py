import os
import subprocess
import sys
from pathlib import Path

import pytest

from sentirank.web.app import create_app
from serving import in_a_thread

CROWD = {f"p{n}": {"wishes": {"amenities": {"all": [f"w{n} {k}" for k in range(200)]}}} for n in range(20)}


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("rank", {"want": "x" * 2001}, 422),
        ("rank", {"candidates": ["a"] * 10_001}, 422),
        ("rank", {"want": "x" * 5_000_000}, 413),
        ("rank", {"profile": "profile.json"}, 422),
        ("rank", {"model": "some/folder"}, 422),
        ("rank", {"profile": {"weights": {"nothing": 1}}}, 422),
        ("chat", {"state": {"group": CROWD}}, 422),
        ("chat", {"acts": [{"act": "why"}] * 41}, 422),
    ],
    ids=lambda value: str(value)[:20],
)
def test_limits_and_no_request_can_name_a_file(coast_client, route, body, status):
    Path("profile.json").write_text("{}")
    answer = coast_client.post(f"/v1/catalogues/coast/{route}", json=body)
    assert answer.status_code == status and len(answer.text) < 1000


def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_schema(town):
    Path("schemathesis.toml").write_text('[parameters]\n"path.name" = "town"\n')
    checks = "not_a_server_error,response_schema_conformance,status_code_conformance"
    options = f"--checks {checks} --max-examples 8 --seed 1 --phases fuzzing --suppress-health-check all".split()
    with in_a_thread(lambda _: create_app(key="open-sesame")) as port:
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"http://127.0.0.1:{port}/openapi.json"]
        done = subprocess.run(
            [*command, *options, "--header", "X-API-Key: open-sesame"],
            capture_output=True,
            text=True,
            env=os.environ | {"NO_PROXY": "127.0.0.1"},
        )
    assert done.returncode == 0, done.stdout[-3000:]
