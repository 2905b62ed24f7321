import json
from pathlib import Path

from helpers import write
from labelled_rows import ROWS, labelled


def test_train_learns_and_exports_a_model_that_analyse_uses(cli, tiny_encoder, monkeypatch):
    monkeypatch.setattr("sentirank.training.tuning.RATE_FROM_BACKBONE", 2e-3)
    cli("train", "restaurants", labelled(), "--out", "model", "--base", tiny_encoder, "--epochs", 30)
    (result,) = json.loads(cli("evaluate", "restaurants", "set.train.jsonl", "--model", "model", "--format", "json"))
    assert result["detection_f1"] > 90 and result["polarity_accuracy"] > 90
    assert sorted(file.name for file in Path("model").iterdir()) == [
        "README.md",
        "model.json",
        "model.onnx",
        "tokenizer.json",
    ]


def test_a_model_tuned_from_the_shipped_one_still_reads_other_languages(cli):
    cli("train", "restaurants", labelled(rows=ROWS[::18]), "--out", "model", "--epochs", 1)
    reviews = write("r.txt", "The soup was awful.\nDie Suppe war leider kalt und schmeckte nicht.\n")
    assert cli("analyse", "restaurants", reviews, "--model", "model").count("food negative") == 2
