"""The head's files. See reading/meaning.py for how they are run."""

import hashlib
import io
import json
import warnings
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

import onnx
import torch
from torch import Tensor, nn

from sentirank.reading.folders import MULTILINGUAL, SHIPPED, read_config
from sentirank.reading.meaning import QUESTIONS, SETTINGS, STATES
from sentirank.reading.reranking import INPUTS, token_places
from sentirank.records.meaning import LARGEST_BYTE, THING_KINDS
from sentirank.training.evidence.head import GREATEST_SUBJECT, Head
from sentirank.training.evidence.names import Namer
from sentirank.training.evidence.reranker import Reranker
from sentirank.training.int8 import halve_large_floats

_SUBJECT_GAIN = LARGEST_BYTE / GREATEST_SUBJECT
_OPSET = 17
_ID_DIGITS = 8
_ENGLISH, _TRANSLATED = "sentences.onnx", "translated.onnx"
_RERANKERS = ("reranker.onnx", "translated-reranker.onnx")


class Heads(NamedTuple):
    """Those of one encoder."""

    head: Head
    reranker: Reranker


class _Sentences(nn.Module):
    """Texts of one length, as the encoder gives them. It runs on every token of an import, so it projects none."""

    def __init__(self, head: Head, namer: Namer | None = None) -> None:
        super().__init__()
        self.head, self.features, self.namer = head, _unprojected(head.features, head), deepcopy(namer)
        if self.namer:
            self.namer.features = _unprojected(self.namer.features, head)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        sums = torch.cat([self.head.projected(states.mean(1)), self.features(states).relu().sum(1)], -1)
        subject, stance = self.head.sentence(self.head.pooled(sums, lengths=torch.ones(1)))
        vector = torch.cat([subject * _SUBJECT_GAIN, stance * LARGEST_BYTE], -1)
        marks = self.namer(states) if self.namer else torch.zeros_like(states[..., : len(THING_KINDS)])
        return vector.round().to(torch.int8), marks > 0


@torch.no_grad()
def _unprojected(layer: nn.Linear, head: Head) -> nn.Linear:
    """The same layer, for states as the encoder gives them."""
    folded = nn.Linear(len(head.centre), layer.out_features)
    folded.weight[:] = layer.weight @ head.projection.T
    folded.bias[:] = layer.bias - folded.weight @ head.centre
    return folded


class _Questions(nn.Module):
    def __init__(self, head: Head, threshold: float) -> None:
        super().__init__()
        self.head, self.threshold = head, threshold

    def forward(self, states: Tensor) -> tuple[Tensor, ...]:
        tokens = self.head.tokens(self.head.projected(states))
        pooled = self.head.pooled(tokens.sum(1), torch.ones_like(tokens[..., :1]).sum(1))
        subject, bias, stance = self.head.question(pooled)
        return subject / _SUBJECT_GAIN, bias - self.threshold, self.head.word_weights(tokens), stance / LARGEST_BYTE


class _Reranking(nn.Module):
    """One question."""

    def __init__(self, heads: Heads) -> None:
        super().__init__()
        self.head, self.reranker = heads

    def forward(self, asked: Tensor, said: Tensor, places: Tensor) -> tuple[Tensor, Tensor]:
        owners = torch.ones_like(asked[None, :, 0])
        return self.reranker.forward(self.head.projected(asked), owners, self.head.projected(said), places)


def export(english: Heads, translated: Heads, namer: Namer, threshold: float, out: Path) -> None:
    """`threshold` is the logit from which a sentence's vector bears on a question."""
    files = {
        _ENGLISH: _of_states(_Sentences(english.head, namer), ["vectors", "marks"]),
        _TRANSLATED: _of_states(_Sentences(translated.head), ["vectors", "marks"]),
        QUESTIONS: _of_states(_Questions(english.head, threshold), ["subject", "bias", "word_weights", "stance"]),
    }
    vectors_id = hashlib.sha256(b"".join(files.values())).hexdigest()[:_ID_DIGITS]
    files |= zip(_RERANKERS, map(_of_reranker, (english, translated)), strict=True)
    out.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (out / name).write_bytes(content)
    checksums = [read_config(folder)["sha256"] for folder in (SHIPPED, SHIPPED / MULTILINGUAL)]
    settings = {
        "id": vectors_id,
        "encoders": dict(zip(checksums, (_ENGLISH, _TRANSLATED), strict=True)),
        "rerankers": dict(zip(checksums, _RERANKERS, strict=True)),
    }
    (out / SETTINGS).write_text(json.dumps(settings, indent=1) + "\n", encoding="utf-8")


def _of_states(graph: _Sentences | _Questions, outputs: list[str]) -> bytes:
    by_token = {"marks", "word_weights", STATES}
    axes = {name: [0, 1] if name in by_token else [0] for name in (STATES, *outputs)}
    return _exported(graph, {STATES: torch.zeros(2, 7, len(graph.head.centre))}, outputs, axes)


def _of_reranker(heads: Heads) -> bytes:
    size, lengths = len(heads.head.centre), [3, 4]
    examples = torch.zeros(5, size), torch.zeros(sum(lengths), size), torch.tensor(token_places(lengths))
    axes = dict(zip(INPUTS, ([0], [0], [0, 1]), strict=True)) | {"bearing": [1], "stance": [1]}
    return _exported(_Reranking(heads), dict(zip(INPUTS, examples, strict=True)), ["bearing", "stance"], axes)


def _exported(graph: nn.Module, inputs: dict[str, Tensor], outputs: list[str], axes: dict[str, list[int]]) -> bytes:
    """`axes` are those whose lengths vary."""
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            graph.eval(),
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=_OPSET,
            dynamo=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    halve_large_floats(model.graph)
    return bytes(model.SerializeToString())
