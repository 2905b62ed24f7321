"""Write the aspect model as one int8 ONNX file, and read such a file back for training or a GPU."""

import io
import json
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer
from torch import Tensor, nn

from sentirank.reading.meaning import STATES
from sentirank.reading.model import MOST_DOUBT, RESULTS, WORDS
from sentirank.reading.runtime import CONFIG, WEIGHTS
from sentirank.training.coding import CodedTable
from sentirank.training.int8 import OPSET, WORD_TABLE, WORD_VECTORS, EncoderGraph
from sentirank.training.network import WIDTH, AspectHead, AspectReader, Network, doubt_of

_ASPECT_INPUTS = {"queries": ["aspects", None], "cues": ["aspects", "cue_tokens", None]}


def export(
    network: Network, tokenizer: Tokenizer, sample: list[list[int]], facts: Mapping[str, Any], folder: Path
) -> None:
    """`sample` is typical text, as token ids, for measuring the int8 ranges. `facts` go into model.json."""
    network = network.cpu().eval()
    graph = EncoderGraph(network.encoder, sample, words=network.coded_words)
    graph.inputs += [_floats(name, shape) for name, shape in _ASPECT_INPUTS.items()]
    centred = graph.node("Sub", WORD_VECTORS, graph.weight("word_centre", network.word_centre.numpy()))
    words = graph.node("LpNormalization", centred, axis=-1)
    if network.early:
        results, states = _with_exit(graph, network, network.early, words)
    else:
        states = graph.layers(graph.embedded)
        results = _add_module(graph, _Last(network.head), states, words)
    names = [*RESULTS, STATES, WORDS]
    for result, name in zip([*results, states, words], names, strict=True):
        graph.node("Identity", result, output=name)
    checksum = graph.save([_floats(name) for name in names], tokenizer, folder)
    settings = network.encoder.config.to_diff_dict() | {
        "max_position_embeddings": network.encoder.config.max_position_embeddings
    }
    encoder = {key: value for key, value in settings.items() if not key.startswith("_")}
    config = {"sha256": checksum, "encoder": encoder, "width": WIDTH, **facts}
    (folder / CONFIG).write_text(json.dumps(config, indent=1) + "\n", encoding="utf-8")


def _with_exit(graph: EncoderGraph, network: Network, early: AspectReader, words: str) -> tuple[list[str], str]:
    """The names of the results, and of the states at the exit. Only the texts that leave a doubt go on from there."""
    graph.inputs.append(_floats(MOST_DOUBT, []))
    states = graph.layers(graph.embedded, slice(network.exit))
    first_logits, doubt = _add_module(graph, _Early(early), states, words)
    places = graph.node("Transpose", graph.node("NonZero", graph.node("Greater", doubt, MOST_DOUBT)))
    any_left = graph.node("Cast", graph.node("Size", places), to=TensorProto.BOOL)
    trunk, graph.nodes = graph.nodes, []
    deep = graph.layers(graph.node("GatherND", states, places), slice(network.exit, None))
    logits, *described = _add_module(graph, _Last(network.head), deep, graph.node("GatherND", words, places))
    going_on = _branch(graph, [graph.node("ScatterND", first_logits, places, logits), *described])
    nothing = [graph.node("Constant", value=numpy_helper.from_array(np.zeros(0, np.float32))) for _ in described]
    stopping = _branch(graph, [graph.node("Identity", first_logits), *nothing])
    results = [f"either.{name}" for name in RESULTS]
    graph.nodes = [*trunk, helper.make_node("If", [any_left], results, then_branch=going_on, else_branch=stopping)]
    return results, states


def _branch(graph: EncoderGraph, outputs: Sequence[str]) -> Any:
    """The graph's nodes so far, taken out as a branch."""
    nodes, graph.nodes = graph.nodes, []
    return helper.make_graph(nodes, outputs[0], [], [_floats(name) for name in outputs])


def _floats(name: str, shape: Sequence[str | None] | None = None) -> Any:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)


class _Last(nn.Module):
    """The head on texts of one length, each read as a sentence and as an aspect's description."""

    def __init__(self, head: AspectHead) -> None:
        super().__init__()
        self.head = head

    def forward(self, states: Tensor, words: Tensor, queries: Tensor, cues: Tensor) -> tuple[Tensor, ...]:
        mask = torch.ones_like(states[..., 0])
        return self.head(states, words, mask, queries, cues), *self.head.describe(states, words, mask)


class _Early(nn.Module):
    """The logits at the exit, and each text's doubt."""

    def __init__(self, early: AspectReader) -> None:
        super().__init__()
        self.early = early

    def forward(self, states: Tensor, words: Tensor, queries: Tensor, cues: Tensor) -> tuple[Tensor, Tensor]:
        logits = self.early(states, words, torch.ones_like(states[..., 0]), queries, cues)
        return logits, doubt_of(logits)


def _add_module(graph: EncoderGraph, module: _Early | _Last, states: str, words: str) -> list[str]:
    """Add its nodes and weights, and return the names of its outputs."""
    text = torch.zeros(2, 7, graph.config.hidden_size)
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module,
            (text, text.clone(), torch.zeros(3, WIDTH), torch.zeros(3, 5, graph.config.hidden_size)),
            buffer,  # type: ignore[arg-type]
            input_names=["states", "words", *_ASPECT_INPUTS],
            dynamic_axes={"states": [0, 1], "words": [0, 1], "queries": [0], "cues": [0, 1]},
            opset_version=OPSET,
            do_constant_folding=False,  # keeps the weights' names
            dynamo=False,
        )
    own = onnx.load_from_string(buffer.getvalue()).graph
    made = [name for node in own.node for name in node.output]
    names = {name: f"{type(module).__name__}.{name}" for name in made} | {"states": states, "words": words}
    for node in own.node:
        node.name = ""
        node.input[:] = [names.get(name, name) for name in node.input]
        node.output[:] = [names[name] for name in node.output]
    graph.nodes += own.node
    graph.weights += own.initializer
    return [names[output.name] for output in own.output]


def exported_weights(folder: Path) -> tuple[dict[str, Tensor], CodedTable | None]:
    """An exported model's weights as floats, under their names in `Network`, and its word vectors if they are coded."""
    stored = {
        tensor.name.removesuffix(".half"): torch.tensor(numpy_helper.to_array(tensor))
        for tensor in onnx.load(folder / WEIGHTS).graph.initializer
    }
    for name in [name for name in stored if f"{name}.scale" in stored]:
        scale = stored.pop(f"{name}.scale")
        restored = stored[name] * scale
        stored[name] = restored.T * stored.pop(f"{name}.smoothing") if scale.ndim == 1 else restored
    for name in [name for name in stored if name.endswith((".qkv.weight", ".qkv.bias"))]:
        for part, values in zip(("query", "key", "value"), stored.pop(name).chunk(3), strict=True):
            stored[name.replace("qkv", part)] = values
    if WORD_TABLE in stored:
        return stored, None
    words = CodedTable._make(stored[f"{WORD_TABLE}.{part}"] for part in CodedTable._fields)
    return stored | {WORD_TABLE: words.decoded()}, words
