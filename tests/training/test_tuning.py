import json
from pathlib import Path

from labelled_rows import labelled


def test_train_learns_and_exports_a_model_that_analyse_uses(cli, tiny_encoder, monkeypatch):
    monkeypatch.setattr("sentirank.training.tuning.RATE", 2e-3)
    cli("train", "restaurants", labelled(), "--out", "model", "--base", tiny_encoder, "--epochs", 30)
    (result,) = json.loads(cli("evaluate", "restaurants", "set.train.jsonl", "--model", "model", "--format", "json"))
    assert result["detection_f1"] > 90 and result["polarity_accuracy"] > 90
    assert sorted(file.name for file in Path("model").iterdir()) == [
        "README.md",
        "model.json",
        "model.onnx",
        "tokenizer.json",
    ]
