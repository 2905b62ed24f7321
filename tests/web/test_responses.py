import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import jsonschema

from serving import KEY

ONE = "/v1/catalogues/{name}"
CALLS = [
    ("get", "/v1/catalogues", {}),
    ("get", ONE, {}),
    (
        "post",
        f"{ONE}/rank",
        {"json": {"facets": True, "profile": {"wishes": {"city": {"not": "x"}}, "origin": [1, 2]}}},
    ),
    ("post", f"{ONE}/explain", {"json": {"item": "b"}}),
    ("post", f"{ONE}/chat", {"json": {"acts": [{"act": "limit", "criterion": "price", "high": 80}]}}),
    ("post", f"{ONE}/chat", {"json": {"acts": [{"act": "compare"}]}}),
    ("get", f"{ONE}/items/{{key}}", {}),
    ("post", f"{ONE}/ask", {"json": {"item": "a", "question": "is the staff good?"}}),
    ("get", f"{ONE}/scores", {}),
    ("get", f"{ONE}/quotes", {"params": {"item": "a"}}),
    ("post", f"{ONE}/items", {"json": [{"id": "b", "price": "ask us"}]}),
    ("post", f"{ONE}/sync", {"json": {"items": [{"id": "b"}], "dry_run": True}}),
    ("delete", f"{ONE}/items/{{key}}", {}),
]


def closed(schema):
    """The schema, allowing no field that it does not name."""
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    closing = {"additionalProperties": False} if "properties" in schema else {}
    return {key: closed(value) for key, value in schema.items()} | closing


def test_the_schema_describes_every_field_that_is_sent(client):
    described = closed(client.get("/openapi.json").json())
    for method, path, options in CALLS:
        answer = client.request(method, path.format(name="town", key="a"), headers=KEY, **options).raise_for_status()
        schema = described["paths"][path][method]["responses"]["200"]["content"]["application/json"]["schema"]
        assert "$ref" in schema.get("items", schema), path
        jsonschema.Draft202012Validator(schema | {"components": described["components"]}).validate(answer.json())


def test_a_client_generated_from_the_schema_works(client, monkeypatch):
    Path("schema.json").write_text(json.dumps(client.get("/openapi.json").json()))
    Path("config.json").write_text('{"post_hooks": []}')
    options = "--path schema.json --config config.json --meta none --output-path generated --fail-on-warning".split()
    subprocess.run([sys.executable, "-m", "openapi_python_client", "generate", *options], check=True)
    monkeypatch.syspath_prepend(Path.cwd())
    models = import_module("generated.models")
    client.headers.update(KEY)
    generated = import_module("generated").Client("").set_httpx_client(client)

    def call(operation, *arguments, **options):
        return import_module(f"generated.api.{operation}").sync("town", *arguments, client=generated, **options)

    assert call("writing.add_items", body=[models.NewItem(id="c", name="Cedar")]).item_changes.added == 1
    ranking = call("reading.rank", body=models.RankRequest(top=1, offset=1, facets=True))
    assert (ranking.considered, ranking.ranking[0].rank, ranking.facets["price"]["low"]) == (3, 2, 1)
    first = call("reading.chat", body=models.ChatRequest())
    state = models.State.from_dict(first.state.to_dict())
    assert call("reading.chat", body=models.ChatRequest(message="under 100", state=state)).cards[0].item == "b"
    assert call("reading.item", "a").summary.praised
    assert call("reading.ask", body=models.AskRequest(question="is the staff good?", item="a")).evidence
    assert call("reading.explain", body=models.ExplainRequest(item="b")).comparison.second == "a"
