"""Write the network as a model folder."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from onnx import TensorProto, helper
from tokenizers import Tokenizer

from sentirank.reading.lines.labels import HEADS
from sentirank.reading.lines.tokens import Tokens
from sentirank.reading.runtime import CONFIG
from sentirank.training.int8 import EncoderGraph
from sentirank.training.understanding.network import Tagger


def export(tagger: Tagger, tokenizer: Tokenizer, sample: Sequence[Tokens], folder: Path) -> None:
    """`sample` is typical text, for measuring the int8 ranges. The model is not yet calibrated."""
    graph = EncoderGraph(tagger.eval().encoder, [text.ids for text in sample], [text.hints for text in sample])
    head = {name: value.numpy() for name, value in tagger.head.state_dict().items()}
    states = graph.node("Identity", graph.layers(graph.embedded), output="states")
    product = graph.node("MatMul", states, graph.weight("head.weight", head["weight"].T))
    logits = graph.node("Add", product, graph.weight("head.bias", head["bias"]), output="logits")
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in (logits, states)]
    _write(folder, {"sha256": graph.save(outputs, tokenizer, folder), "temperatures": dict.fromkeys(HEADS, 1.0)})


def set_temperatures(folder: Path, temperatures: Mapping[str, float]) -> None:
    _write(folder, json.loads((folder / CONFIG).read_bytes()) | {"temperatures": temperatures})


def _write(folder: Path, config: Mapping[str, object]) -> None:
    (folder / CONFIG).write_text(json.dumps(config, indent=1) + "\n", encoding="utf-8")
