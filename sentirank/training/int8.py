"""A BERT encoder as an int8 ONNX graph.

It is laid out directly with ONNX Runtime's fused operators, for batches of texts of one length, so it needs no mask.
"""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from itertools import count, groupby
from pathlib import Path
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, normalizers
from torch import Tensor, nn

from sentirank.reading.runtime import TOKENIZER, WEIGHTS
from sentirank.training.coding import CodedTable

OPSET = 17
# Seven bits, because processors without VNNI overflow on sums of full eight-bit products.
LARGEST_WEIGHT = 64
_MIGRATION = 0.75  # of an input's size to the weights; the paper's usual 0.5 leaves twice the error in the logits
WORD_VECTORS = "word_vectors"
WORD_TABLE = "encoder.embeddings.word_embeddings.weight"
_LEAST_HALVED = 16_384  # numbers in a matrix

Texts = list[list[int]]


class EncoderGraph:
    """From `ids` to `embedded`. A model adds `layers`, and its head to `nodes`, `weights` and `inputs`."""

    def __init__(
        self, encoder: Any, sample: Texts, kinds: Texts | None = None, words: CodedTable | None = None
    ) -> None:
        """`sample` is typical text, for measuring the int8 ranges. With its `kinds`, token `types` are an input too."""
        self.ranges = _input_ranges(encoder, sample, kinds)
        self.config = encoder.config
        self.state = {name: value.numpy() for name, value in encoder.state_dict(prefix="encoder.").items()}
        self.nodes: list[Any] = []
        self.weights: list[Any] = []
        names = ["ids", "types"] if kinds else ["ids"]
        self.inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, ["texts", "tokens"]) for name in names]
        self._numbers = count()
        vectors = self._decoded_words(words) if words else self._words()
        self.embedded = self._embeddings(self.node("Identity", vectors, output=WORD_VECTORS), typed=bool(kinds))

    def layers(self, states: str, which: slice = slice(None)) -> str:
        for index in range(self.config.num_hidden_layers)[which]:
            states = self._layer(f"encoder.encoder.layer.{index}", states)
        return states

    def save(self, outputs: Sequence[Any], tokenizer: Tokenizer, folder: Path) -> str:
        """Write the graph and its tokenizer, and return the graph's checksum."""
        model = helper.make_model(
            helper.make_graph(self.nodes, "sentirank", self.inputs, outputs, self.weights),
            opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)],
            ir_version=8,
        )
        halve_large_floats(model.graph)
        folder.mkdir(parents=True, exist_ok=True)
        weights = model.SerializeToString()
        (folder / WEIGHTS).write_bytes(weights)
        tokenizer = Tokenizer.from_str(tokenizer.to_str())
        tokenizer.no_padding()
        tokenizer.no_truncation()
        straighten = normalizers.Replace("\u2019", "'")
        tokenizer.normalizer = normalizers.Sequence([straighten, tokenizer.normalizer])
        tokenizer.save(str(folder / TOKENIZER), pretty=False)
        return hashlib.sha256(weights).hexdigest()

    def _words(self) -> str:
        whole, row_scales = _quantised(self.state[WORD_TABLE], 127)
        table, scales = self.weight(WORD_TABLE, whole), self.weight(f"{WORD_TABLE}.scale", row_scales)
        rows = self.node("Cast", self.node("Gather", table, "ids"), to=TensorProto.FLOAT)
        return self.node("Mul", rows, self.node("Gather", scales, "ids"))

    def _decoded_words(self, words: CodedTable) -> str:
        codes, book, sizes, centre = (self.weight(f"{WORD_TABLE}.{k}", v.numpy()) for k, v in words._asdict().items())
        parts = self.node("Gather", book, self.node("Cast", self.node("Gather", codes, "ids"), to=TensorProto.INT32))
        rows = self.node("Reshape", parts, self.weight("whole_rows", np.array([0, 0, -1])))
        return self.node("Add", self.node("Mul", rows, self.node("Gather", sizes, "ids")), centre)

    def _embeddings(self, vectors: str, typed: bool) -> str:
        name = "encoder.embeddings"
        zero = self.weight("zero", np.array([0]))
        length = self.node("Shape", "ids", start=1)
        places = self.node("Slice", self.weight(f"{name}.position_embeddings.weight"), zero, length)
        kind = self.node("Gather", self.weight(f"{name}.token_type_embeddings.weight"), "types" if typed else zero)
        return self._normalised(name, vectors, self.node("Add", places, kind))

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
        smoothing = (
            np.abs(weight).max(axis=0) ** (1 - _MIGRATION) / np.maximum(np.maximum(-low, high), 1e-3) ** _MIGRATION
        )
        low, high = min((low * smoothing).min(), 0), (high * smoothing).max()
        step = self.weight(f"{name}.step", np.float32((high - low) / 255))
        zero = self.weight(f"{name}.zero", np.uint8(round(-255 * low / (high - low))))
        smoothed = self.node("Mul", source, self.weight(f"{name}.weight.smoothing", smoothing))
        whole, scales = _quantised(weight / smoothing, LARGEST_WEIGHT)
        return self._fused(
            "MatMulIntegerToFloat",
            self.node("QuantizeLinear", smoothed, step, zero),
            self.weight(f"{name}.weight", whole.T),
            step,
            self.weight(f"{name}.weight.scale", scales[:, 0]),
            zero,
            "",
            self.weight(f"{name}.bias"),
        )

    def _normalised(self, name: str, first: str, second: str) -> str:
        weights = [self.weight(f"{name}.LayerNorm.{kind}") for kind in ("weight", "bias")]
        total = self.node("Add", first, second)
        return self.node("LayerNormalization", total, *weights, epsilon=self.config.layer_norm_eps)

    def weight(self, name: str, values: Any = None) -> str:
        self.weights.append(numpy_helper.from_array(self.state[name] if values is None else values, name))
        return name

    def _fused(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self.node(operator, *inputs, domain="com.microsoft", **attributes)

    def node(self, operator: str, *inputs: str, output: str | None = None, **attributes: Any) -> str:
        output = output or f"encoder.{next(self._numbers)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output


def halve_large_floats(graph: Any) -> None:
    """They are stored in 16 bits, and widened when the file is loaded."""
    for tensor in graph.initializer:
        values = numpy_helper.to_array(tensor)
        if values.dtype == np.float32 and values.size >= _LEAST_HALVED and values.shape[-1] > 1:
            name = tensor.name
            tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            graph.node.insert(0, helper.make_node("Cast", [tensor.name], [name], to=TensorProto.FLOAT))


def _input_ranges(encoder: Any, sample: Texts, kinds: Texts | None) -> dict[str, tuple[Any, Any]]:
    """The lowest and highest value seen in each input channel of each linear layer."""
    seen: dict[str, list[Tensor]] = defaultdict(list)

    def note(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        seen[name].extend(inputs[0].flatten(0, 1).aminmax(dim=0))

    with ExitStack() as hooks, torch.no_grad():
        for name, module in encoder.named_modules(prefix="encoder"):
            if isinstance(module, nn.Linear):
                hooks.enter_context(module.register_forward_pre_hook(partial(note, name)))
        rows = sorted(range(len(sample)), key=lambda row: len(sample[row]))
        for _, group in groupby(rows, key=lambda row: len(sample[row])):
            alike = list(group)
            types = torch.tensor([kinds[row] for row in alike]) if kinds else None
            encoder(torch.tensor([sample[row] for row in alike]), token_type_ids=types)
    stacked = {name: torch.stack(extremes).numpy() for name, extremes in seen.items()}
    return {name: (values.min(axis=0), values.max(axis=0)) for name, values in stacked.items()}


def _quantised(rows: Any, largest: int) -> tuple[Any, Any]:
    scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-8) / largest
    return np.round(rows / scales).astype(np.int8), scales
