"""The default analyser: the model, told the domain's aspects and sharpened by its examples."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

import numpy as np

from sentirank.domain.domain import Domain
from sentirank.reading.examples import probabilities, sharpened
from sentirank.reading.model import Array, Prediction, load_model, locate, read_config
from sentirank.support.errors import SentiRankError

UNSEEN_LEAN = 0.9  # in logits: in a domain that it never saw, the model misses more mentions than it invents


Accelerator = Callable[[Path, Sequence[str], str], Callable[[Sequence[str]], Prediction]]
"""(a model's folder, the aspects' prompts, a device) → that model, running there."""


class Described(Protocol):
    @property
    def description(self) -> str: ...
    @property
    def synonyms(self) -> Sequence[str]: ...


def prompt(name: str, aspect: Described) -> str:
    """The text that the model reads to learn what an aspect means."""
    described = f"{name.replace('_', ' ')}: {aspect.description}"
    return ", ".join([described, *[word for word in aspect.synonyms if word not in described][:8]])


def load(
    domain: Domain, model_name: str | None, device: str, accelerator: Accelerator | None
) -> Callable[[Sequence[str]], Array]:
    config = read_config(folder := locate(model_name))
    prompts = [prompt(name, aspect) for name, aspect in domain.aspects.items()]
    hear: Callable[[Sequence[str]], Prediction]
    if device == "cpu":
        model = load_model(folder, config["sha256"])
        hear = partial(model.hear, aspects=model.describe(prompts))
    elif accelerator and device.startswith(("cuda", "mps")):
        hear = accelerator(folder, prompts, device)
    else:
        raise SentiRankError(f"There is no device {device!r}. Choose cpu, cuda or mps.")
    if domain.examples:
        logits = sharpened(hear, domain)
        return lambda sentences: probabilities(logits(sentences))
    lean = np.array([0 if domain.name in config["domains"] else UNSEEN_LEAN, 0, 0, 0, 0], np.float32)
    return lambda sentences: probabilities(hear(sentences).logits + lean)
