import json
from pathlib import Path

from helpers import write
from labelled_rows import labelled
from sentirank.training import recipe


def test_the_recipe_runs_from_a_data_folder_and_keeps_test_text_out(cli, tiny_encoder, monkeypatch):
    for stage in ("teacher", "assistant"):
        monkeypatch.setitem(
            recipe.SETTINGS, stage, recipe.SETTINGS[stage] | {"base": tiny_encoder, "epochs": 1, "frozen_layers": 1}
        )
    monkeypatch.setitem(recipe.SETTINGS["student"], "layers", [0])
    labelled("data/labelled/restaurants/own.train.jsonl")
    labelled(
        "data/labelled/restaurants/own.test.jsonl", [{"text": "The bread was warm.", "labels": {"food": "positive"}}]
    )
    write("data/catalogues/town-restaurants/reviews.csv", "text\nThe bread was warm. The chairs were hard.\n")
    cli("recipe", "data", "--out", "model", "--work", "work")
    assert json.loads(Path("work/unlabelled.json").read_text())["restaurants"] == ["The chairs were hard."]
    assert "| restaurants/own.test | 1 |" in Path("model/README.md").read_text(encoding="utf-8")
