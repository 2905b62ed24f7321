import shutil

import numpy as np
import pytest

from helpers import write
from sentirank.reading.folders import MULTILINGUAL, SHIPPED, read_config
from sentirank.reading.model import Model


@pytest.mark.parametrize("file", ["model.onnx", "model.json", "tokenizer.json"])
def test_a_damaged_model_file_is_named(cli, tmp_path, file):
    damaged = shutil.copytree(SHIPPED, tmp_path / "model") / file
    damaged.write_bytes(damaged.read_bytes()[:-200])
    error = cli("analyse", "hotels", write("r.txt", "Fine."), "--model", "model", fails=True)
    assert error == f"The model file {damaged} is missing or damaged. Copy or train the model again."


def test_the_model_is_small_and_has_its_card():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 40e6
    assert "non-commercial" in (SHIPPED / "README.md").read_text(encoding="utf-8")


def test_each_language_that_is_read_has_its_figure_on_the_card():
    card = (SHIPPED / MULTILINGUAL / "README.md").read_text(encoding="utf-8")
    languages = read_config(SHIPPED / MULTILINGUAL)["languages"]
    assert len(languages) > 20 and all(f"({code}) |" in card for code in languages)


def test_only_a_sentence_that_leaves_doubt_goes_past_the_exit():
    model = Model(SHIPPED)
    aspects = model.describe(["food: the food and drinks", "service: the staff and service"])
    sentences = ["The food was absolutely delicious", "It was what it was", "The waiter was very rude"]
    thorough = model.predict(sentences, aspects).logits
    model.config["exit"]["most_doubt"] = 0.1
    went_on = np.isclose(model.predict(sentences, aspects, thorough=False).logits, thorough).all(axis=(1, 2))
    assert not went_on[0] and not went_on[2]
    model.config["exit"]["most_doubt"] = 0
    assert np.allclose(model.predict(sentences, aspects, thorough=False).logits, thorough)
