import shutil

import pytest

from helpers import write
from sentirank.reading.model import SHIPPED


@pytest.mark.parametrize("file", ["model.onnx", "model.json", "tokenizer.json"])
def test_a_damaged_model_file_is_named(cli, tmp_path, file):
    damaged = shutil.copytree(SHIPPED, tmp_path / "model") / file
    damaged.write_bytes(damaged.read_bytes()[:-200])
    error = cli("analyse", "hotels", write("r.txt", "Fine."), "--model", "model", fails=True)
    assert error == f"The model file {damaged} is missing or damaged. Copy or train the model again."


def test_the_model_is_small_and_has_its_card():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 40e6
    assert "non-commercial" in (SHIPPED / "README.md").read_text(encoding="utf-8")
