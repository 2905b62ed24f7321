import numpy as np

from labelled_rows import ROWS
from sentirank.reading.model import SHIPPED, Model
from sentirank.training import accelerated


def test_torch_reads_the_shipped_file_as_onnx_does():
    sentences, prompts = ([row["text"] for row in ROWS[::9]], ["food: the food", "service: the staff and service"])
    model = Model(SHIPPED)
    by_torch = accelerated.predictor(SHIPPED, prompts, "cpu")(sentences).logits
    assert np.abs(model.predict(sentences, model.describe(prompts)).logits - by_torch).mean() < 0.15
