"""The exported model on held-out lines: how to calibrate it, and how often it is right."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from sentirank.reading.lines.labels import BEGINS, INTENTS
from sentirank.reading.lines.model import Array
from sentirank.training.understanding.examples import WORD_HEADS, Example

Judged = Sequence[tuple[Example, Mapping[str, Array]]]
"""Examples, each with the model's logits."""

_TEMPERATURES = np.geomspace(0.5, 4, 43).round(2).tolist()


def temperatures(judged: Judged) -> dict[str, float]:
    """Each head's likeliest, as in "On Calibration of Modern Neural Networks"."""
    targets = torch.tensor([target for example, _ in judged for target in example.targets])
    losses: dict[str, Callable[[Tensor], Tensor]] = {
        head: partial(cross_entropy, target=wanted) for head, wanted in zip(WORD_HEADS, targets.T, strict=True)
    }
    intents = torch.tensor([[float(intent in example.line.intents) for intent in INTENTS] for example, _ in judged])
    losses["intent"] = partial(binary_cross_entropy_with_logits, target=intents)
    found = {}
    for head, loss in losses.items():
        logits = torch.tensor(np.vstack([each[head] for _, each in judged]))
        found[head] = _TEMPERATURES[int(np.argmin([float(loss(logits / each)) for each in _TEMPERATURES]))]
    return found


def accuracies(judged: Judged) -> dict[str, float]:
    """Percentages of lines, and of mentions, whose labels are exactly those written."""
    edges, intents, roles = [], [], []
    for example, logits in judged:
        wanted = dict(zip(WORD_HEADS, np.array(example.targets).T, strict=True))
        edges.append((logits["edge"].argmax(axis=1) == wanted["edge"]).all())
        roles += (logits["role"].argmax(axis=1) == wanted["role"])[wanted["edge"] == BEGINS].tolist()
        given = {intent for intent, logit in zip(INTENTS, logits["intent"], strict=True) if logit > 0}
        intents.append(given == example.line.intents)
    shares = {"edges": edges, "roles": roles, "intents": intents}
    return {name: 100 * float(np.mean(right)) for name, right in shares.items()}
