"""Write the aspect model as one int8 ONNX file, and read such a file back for training or a GPU."""

import io
import json
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import numpy_helper
from tokenizers import Tokenizer
from torch import Tensor, nn

from sentirank.reading.runtime import CONFIG, WEIGHTS
from sentirank.training.int8 import OPSET, STATES, WORD_VECTORS, EncoderGraph
from sentirank.training.network import WIDTH, AspectHead, Network


def export(network: Network, tokenizer: Tokenizer, sample: list[list[int]], domains: list[str], folder: Path) -> None:
    """`sample` is typical text, as token ids, for measuring the int8 ranges; `domains` are those it was trained on."""
    network = network.cpu().eval()
    encoder = EncoderGraph(network.encoder, sample)
    centred = encoder.node("Sub", WORD_VECTORS, encoder.weight("word_centre", network.word_centre.numpy()))
    encoder.node("LpNormalization", centred, output="words", axis=-1)
    head = _head_graph(network).graph
    encoder.nodes += head.node
    encoder.weights += head.initializer
    encoder.inputs += [value for value in head.input if value.name not in (STATES, "words")]
    checksum = encoder.save(head.output, tokenizer, folder)
    settings = network.encoder.config.to_diff_dict() | {
        "max_position_embeddings": network.encoder.config.max_position_embeddings
    }
    config = {
        "sha256": checksum,
        "encoder": {key: value for key, value in settings.items() if not key.startswith("_")},
        "width": WIDTH,
        "domains": domains,
    }
    (folder / CONFIG).write_text(json.dumps(config, indent=1) + "\n", encoding="utf-8")


def exported_weights(folder: Path) -> dict[str, Tensor]:
    """An exported model's weights as floats, under their names in `Network`."""
    stored = {
        tensor.name: torch.tensor(numpy_helper.to_array(tensor))
        for tensor in onnx.load(folder / WEIGHTS).graph.initializer
    }
    for name in [name for name in stored if f"{name}.scale" in stored]:
        scale = stored.pop(f"{name}.scale")
        restored = stored[name] * scale
        stored[name] = restored.T * stored.pop(f"{name}.smoothing") if scale.ndim == 1 else restored
    for name in [name for name in stored if name.endswith((".qkv.weight", ".qkv.bias"))]:
        for part, values in zip(("query", "key", "value"), stored.pop(name).chunk(3), strict=True):
            stored[name.replace("qkv", part)] = values
    return stored


class _Unpadded(nn.Module):
    """The head on texts of one length, each read as a sentence and as an aspect's description."""

    def __init__(self, head: AspectHead) -> None:
        super().__init__()
        self.head = head

    def forward(self, states: Tensor, words: Tensor, queries: Tensor, cues: Tensor) -> tuple[Tensor, ...]:
        mask = torch.ones_like(states[..., 0])
        return self.head(states, words, mask, queries, cues), *self.head.describe(states, words, mask)


def _head_graph(network: Network) -> Any:
    hidden = len(network.word_centre)
    text = torch.zeros(2, 7, hidden)
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Unpadded(network.head),
            (text, text.clone(), torch.zeros(3, WIDTH), torch.zeros(3, 5, hidden)),
            buffer,  # type: ignore[arg-type]
            input_names=["states", "words", "queries", "cues"],
            output_names=["logits", "own_query", "own_cues"],
            dynamic_axes={
                "states": {0: "texts", 1: "tokens"},
                "words": {0: "texts", 1: "tokens"},
                "queries": {0: "aspects"},
                "cues": {0: "aspects", 1: "cue_tokens"},
                "logits": {0: "texts", 1: "aspects"},
                "own_query": {0: "texts"},
                "own_cues": {0: "texts", 1: "tokens"},
            },
            opset_version=OPSET,
            do_constant_folding=False,  # keeps the weights' names
            dynamo=False,
        )
    return onnx.load_from_string(buffer.getvalue())
