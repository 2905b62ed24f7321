"""Write a network as one int8 ONNX file, and read such a file back for training or a GPU.

The encoder's graph is laid out directly with ONNX Runtime's fused operators, for batches of
sentences of one length, so it needs no mask.
"""

import hashlib
import io
import json
import warnings
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, normalizers
from torch import Tensor, nn

from sentirank.reading.model import CONFIG, TOKENIZER, WEIGHTS
from sentirank.training.network import WIDTH, AspectHead, Network

OPSET = 17
# Seven bits, because processors without VNNI overflow on sums of full eight-bit products.
LARGEST_WEIGHT = 64


def export(network: Network, tokenizer: Tokenizer, sample: list[list[int]], domains: list[str], folder: Path) -> None:
    """`sample` is typical text, as token ids, for measuring the int8 ranges; `domains` are those it was trained on."""
    network = network.cpu().eval()
    model = _head_graph(network)
    encoder = _EncoderGraph(network, _input_ranges(network, sample))
    graph = model.graph
    nodes = [*encoder.nodes, *graph.node]
    inputs = [value for value in graph.input if value.name not in ("states", "words")]
    inputs.insert(0, helper.make_tensor_value_info("ids", TensorProto.INT64, ["texts", "tokens"]))
    model = helper.make_model(
        helper.make_graph(nodes, "sentirank", inputs, graph.output, [*encoder.weights, *graph.initializer]),
        opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)],
        ir_version=8,
    )
    folder.mkdir(parents=True, exist_ok=True)
    weights = model.SerializeToString()
    (folder / WEIGHTS).write_bytes(weights)
    tokenizer = Tokenizer.from_str(tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    straighten = normalizers.Replace("\u2019", "'")
    tokenizer.normalizer = normalizers.Sequence([straighten, tokenizer.normalizer])
    tokenizer.save(str(folder / TOKENIZER), pretty=False)
    settings = network.encoder.config.to_diff_dict() | {
        "max_position_embeddings": network.encoder.config.max_position_embeddings
    }
    config = {
        "sha256": hashlib.sha256(weights).hexdigest(),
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


def _input_ranges(network: Network, sample: list[list[int]]) -> dict[str, tuple[Any, Any]]:
    """The lowest and highest value seen in each input channel of each linear layer."""
    seen: dict[str, list[Tensor]] = defaultdict(list)

    def note(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        seen[name].extend(inputs[0].flatten(0, 1).aminmax(dim=0))

    with ExitStack() as hooks, torch.no_grad():
        for name, module in network.encoder.named_modules(prefix="encoder"):
            if isinstance(module, nn.Linear):
                hooks.enter_context(module.register_forward_pre_hook(partial(note, name)))
        for _, group in groupby(sorted(sample, key=len), key=len):
            network.encoder(torch.tensor(list(group)))
    stacked = {name: torch.stack(extremes).numpy() for name, extremes in seen.items()}
    return {name: (values.min(axis=0), values.max(axis=0)) for name, values in stacked.items()}


def _quantised(rows: Any, largest: int) -> tuple[Any, Any]:
    scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-8) / largest
    return np.round(rows / scales).astype(np.int8), scales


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


class _EncoderGraph:
    """A BERT encoder from `ids` to `states`, and to the unit vectors `words`."""

    def __init__(self, network: Network, ranges: dict[str, tuple[Any, Any]]) -> None:
        self.ranges = ranges
        self.config = network.encoder.config
        self.state = {name: value.numpy() for name, value in network.state_dict().items()}
        self.nodes: list[Any] = []
        self.weights: list[Any] = []
        states = self._embeddings("encoder.embeddings")
        for index in range(self.config.num_hidden_layers):
            states = self._layer(f"encoder.encoder.layer.{index}", states)
        self.nodes.append(helper.make_node("Identity", [states], ["states"]))

    def _embeddings(self, name: str) -> str:
        table = f"{name}.word_embeddings.weight"
        whole, row_scales = _quantised(self.state[table], 127)
        table, scales = self._weight(table, whole), self._weight(f"{table}.scale", row_scales)
        rows = self._node("Cast", self._node("Gather", table, "ids"), to=TensorProto.FLOAT)
        vectors = self._node("Mul", rows, self._node("Gather", scales, "ids"))
        centred = self._node("Sub", vectors, self._weight("word_centre"))
        self.nodes.append(helper.make_node("LpNormalization", [centred], ["words"], axis=-1))
        zero = self._weight("zero", np.array([0]))
        length = self._node("Shape", "ids", start=1)
        places = self._node("Slice", self._weight(f"{name}.position_embeddings.weight"), zero, length)
        kind = self._node("Gather", self._weight(f"{name}.token_type_embeddings.weight"), zero)
        return self._normalised(name, vectors, self._node("Add", places, kind))

    def _layer(self, name: str, states: str) -> str:
        attention = f"{name}.attention.self"
        for kind in ("weight", "bias"):
            parts = [self.state[f"{attention}.{part}.{kind}"] for part in ("query", "key", "value")]
            self.state[f"{attention}.qkv.{kind}"] = np.concatenate(parts)
        parts = [f"{attention}.{part}" for part in "qkv"]
        together = self._linear(f"{attention}.qkv", states)
        self.nodes.append(helper.make_node("Split", [together], parts, axis=-1))
        heard = self._fused("MultiHeadAttention", *parts, num_heads=self.config.num_attention_heads)
        projected = self._linear(f"{name}.attention.output.dense", heard)
        states = self._normalised(f"{name}.attention.output", projected, states)
        wide = self._fused("Gelu", self._linear(f"{name}.intermediate.dense", states))
        return self._normalised(f"{name}.output", self._linear(f"{name}.output.dense", wide), states)

    def _linear(self, name: str, source: str) -> str:
        """Inputs go to eight bits over ranges fixed here, so that no sentence affects another.

        A few channels are far larger than the rest. Their size is shared out between inputs and
        weights, as in "SmoothQuant: Accurate and Efficient Post-Training Quantization for Large
        Language Models".
        """
        low, high = self.ranges[name.replace("qkv", "query")]
        weight = self.state[f"{name}.weight"]
        smoothing = np.sqrt(np.abs(weight).max(axis=0) / np.maximum(np.maximum(-low, high), 1e-3))
        low, high = min((low * smoothing).min(), 0), (high * smoothing).max()
        step = self._weight(f"{name}.step", np.float32((high - low) / 255))
        zero = self._weight(f"{name}.zero", np.uint8(round(-255 * low / (high - low))))
        smoothed = self._node("Mul", source, self._weight(f"{name}.weight.smoothing", smoothing))
        whole, scales = _quantised(weight / smoothing, LARGEST_WEIGHT)
        return self._fused(
            "MatMulIntegerToFloat",
            self._node("QuantizeLinear", smoothed, step, zero),
            self._weight(f"{name}.weight", whole.T),
            step,
            self._weight(f"{name}.weight.scale", scales[:, 0]),
            zero,
            "",
            self._weight(f"{name}.bias"),
        )

    def _normalised(self, name: str, first: str, second: str) -> str:
        weights = [self._weight(f"{name}.LayerNorm.{kind}") for kind in ("weight", "bias")]
        total = self._node("Add", first, second)
        return self._node("LayerNormalization", total, *weights, epsilon=self.config.layer_norm_eps)

    def _weight(self, name: str, values: Any = None) -> str:
        self.weights.append(numpy_helper.from_array(self.state[name] if values is None else values, name))
        return name

    def _fused(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self._node(operator, *inputs, domain="com.microsoft", **attributes)

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"encoder.{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output
