"""The head's files. See reading/meaning.py for how they are run."""

import hashlib
import io
import json
import warnings
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from sentirank.reading.meaning import QUESTIONS, SENTENCES, SETTINGS, STATES, TAP
from sentirank.reading.model import read_config
from sentirank.reading.runtime import WEIGHTS
from sentirank.training.evidence.features import layer_outputs
from sentirank.training.evidence.head import GREATEST_SUBJECT, Head
from sentirank.training.evidence.names import Namer

_LARGEST_BYTE = 127
_SUBJECT_GAIN = _LARGEST_BYTE / GREATEST_SUBJECT
_OPSET = 17
_ID_DIGITS = 8


class _Graph(nn.Module):
    """Texts of one length, as the encoder gives them."""

    def __init__(self, head: Head, namer: Namer) -> None:
        super().__init__()
        self.head, self.namer = head, namer

    def read(self, states: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        projected = self.head.projected(states)
        tokens = self.head.tokens(projected)
        return projected, tokens, self.head.pooled(tokens.sum(1), torch.ones_like(tokens[..., :1]).sum(1))


class _Sentences(_Graph):
    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        projected, _, pooled = self.read(states)
        subject, stance = self.head.sentence(pooled)
        vector = torch.cat([subject * _SUBJECT_GAIN, stance * _LARGEST_BYTE], -1)
        return vector.round().to(torch.int8), self.namer(projected) > 0


class _Questions(_Graph):
    shift = 0.0

    def forward(self, states: Tensor) -> tuple[Tensor, ...]:
        _, tokens, pooled = self.read(states)
        subject, bias, stance = self.head.question(pooled)
        return subject / _SUBJECT_GAIN, bias + self.shift, self.head.word_weights(tokens), stance / _LARGEST_BYTE


def export(head: Head, namer: Namer, threshold: float, encoder: Path, layers: Sequence[int], out: Path) -> None:
    """`threshold` is the logit from which a sentence bears on a question."""
    questions = _Questions(head, namer)
    questions.shift = -threshold
    files = {
        TAP: _tap(encoder, layers),
        SENTENCES: _exported(_Sentences(head, namer), ["vectors", "marks"]),
        QUESTIONS: _exported(questions, ["subject", "bias", "word_weights", "stance"]),
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (out / name).write_bytes(content)
    made_by = hashlib.sha256(files[SENTENCES]).hexdigest()[:_ID_DIGITS]
    settings = {"id": made_by, "encoder": read_config(encoder)["sha256"]}
    (out / SETTINGS).write_text(json.dumps(settings, indent=1) + "\n", encoding="utf-8")


def _tap(encoder: Path, layers: Sequence[int]) -> bytes:
    tap = onnx.ModelProto()
    names = layer_outputs(onnx.load(encoder / WEIGHTS), layers)
    tap.graph.node.append(onnx.helper.make_node("Concat", names, [STATES], axis=-1))
    tap.graph.output.append(onnx.helper.make_tensor_value_info(STATES, onnx.TensorProto.FLOAT, None))
    return bytes(tap.SerializeToString())


def _exported(graph: _Graph, outputs: list[str]) -> bytes:
    buffer = io.BytesIO()
    by_token = {"marks", "word_weights", STATES}
    axes = {name: {0: "texts", 1: "tokens"} if name in by_token else {0: "texts"} for name in (STATES, *outputs)}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            graph.eval(),
            (torch.zeros(2, 7, len(graph.head.centre)),),
            buffer,  # type: ignore[arg-type]
            input_names=[STATES],
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=_OPSET,
            dynamo=False,
        )
    return buffer.getvalue()
