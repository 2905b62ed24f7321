"""The head's files. See reading/meaning.py for how they are run."""

import hashlib
import io
import json
import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from sentirank.reading.folders import MULTILINGUAL, SHIPPED, read_config
from sentirank.reading.meaning import QUESTIONS, SETTINGS, STATES
from sentirank.records.meaning import THING_KINDS
from sentirank.training.evidence.head import GREATEST_SUBJECT, Head
from sentirank.training.evidence.names import Namer
from sentirank.training.int8 import halve_large_floats

_LARGEST_BYTE = 127
_SUBJECT_GAIN = _LARGEST_BYTE / GREATEST_SUBJECT
_OPSET = 17
_ID_DIGITS = 8
_ENGLISH, _TRANSLATED = "sentences.onnx", "translated.onnx"


class _Graph(nn.Module):
    """Texts of one length, as the encoder gives them."""

    def __init__(self, head: Head, namer: Namer | None = None) -> None:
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
        marks = self.namer(projected) if self.namer else torch.zeros_like(projected[..., : len(THING_KINDS)])
        return vector.round().to(torch.int8), marks > 0


class _Questions(_Graph):
    shift = 0.0

    def forward(self, states: Tensor) -> tuple[Tensor, ...]:
        _, tokens, pooled = self.read(states)
        subject, bias, stance = self.head.question(pooled)
        return subject / _SUBJECT_GAIN, bias + self.shift, self.head.word_weights(tokens), stance / _LARGEST_BYTE


def export(head: Head, namer: Namer, threshold: float, translated: Head, out: Path) -> None:
    """`threshold` is the logit from which a sentence bears on a question. `translated` is for other languages."""
    questions = _Questions(head)
    questions.shift = -threshold
    files = {
        _ENGLISH: _exported(_Sentences(head, namer), ["vectors", "marks"]),
        _TRANSLATED: _exported(_Sentences(translated), ["vectors", "marks"]),
        QUESTIONS: _exported(questions, ["subject", "bias", "word_weights", "stance"]),
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (out / name).write_bytes(content)
    encoders = {read_config(SHIPPED)["sha256"]: _ENGLISH, read_config(SHIPPED / MULTILINGUAL)["sha256"]: _TRANSLATED}
    settings = {"id": hashlib.sha256(b"".join(files.values())).hexdigest()[:_ID_DIGITS], "encoders": encoders}
    (out / SETTINGS).write_text(json.dumps(settings, indent=1) + "\n", encoding="utf-8")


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
    model = onnx.load_from_string(buffer.getvalue())
    halve_large_floats(model.graph)
    return bytes(model.SerializeToString())
