import numpy as np
import pytest

from labelled_rows import ROWS
from sentirank.reading.folders import MULTILINGUAL, SHIPPED
from sentirank.reading.model import Model
from sentirank.records.meaning import SUBJECT
from sentirank.training import accelerated


@pytest.mark.parametrize("folder", [SHIPPED, SHIPPED / MULTILINGUAL], ids=["english", "multilingual"])
def test_torch_reads_the_shipped_files_as_onnx_does(folder):
    sentences, prompts = ([row["text"] for row in ROWS[::9]], ["food: the food", "service: the staff and service"])
    model = Model(folder)
    by_onnx = model.predict(sentences, model.describe(prompts))
    by_torch = accelerated.predictor(folder, prompts, "cpu")(sentences)
    assert np.abs(by_onnx.logits - by_torch.logits).mean() < 0.15
    assert np.corrcoef(by_onnx.vectors[:, SUBJECT].ravel(), by_torch.vectors[:, SUBJECT].ravel())[0, 1] > 0.97
