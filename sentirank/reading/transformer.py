"""The default analyser: the model, told the domain's aspects and sharpened by its examples."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from sentirank.domain.domain import Domain
from sentirank.reading.emoji import with_emoji_in_words
from sentirank.reading.examples import probabilities, sharpened
from sentirank.reading.meaning import Vectors
from sentirank.reading.model import MENTION, Array, ModelConfig, Predictor, load_model, locate, read_config
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("reading")

LEAN = 0.9  # in logits; checked on the training file of laptops, a domain that the model never saw
MOST_SYNONYMS = 8  # in a description, as in training

Accelerator = Callable[[Path, Sequence[str], str], Predictor]
"""(a model's folder, the aspects' full descriptions, a device) → that model, running there."""


class Described(Protocol):
    @property
    def description(self) -> str: ...
    @property
    def synonyms(self) -> Sequence[str]: ...


@dataclass(frozen=True)
class Transformer:
    predict: Predictor
    lean: float

    def __call__(self, sentences: Sequence[str]) -> Array:
        return self.read(sentences)[0]

    def read(self, sentences: Sequence[str]) -> tuple[Array, Vectors | None]:
        """An analyser's chances and, from the same pass, the sentences' vectors."""
        prediction = self.predict([with_emoji_in_words(sentence) for sentence in sentences])
        prediction.logits[..., MENTION] += self.lean
        return probabilities(prediction.logits), prediction.vectors


def full_description(name: str, aspect: Described) -> str:
    """The text that the model reads to learn what an aspect means."""
    described = f"{name.replace('_', ' ')}: {aspect.description}"
    synonyms = [word for word in aspect.synonyms if word not in described]
    return ", ".join([described, *synonyms[:MOST_SYNONYMS]])


def full_descriptions(domain: Domain) -> list[str]:
    return [full_description(name, aspect) for name, aspect in domain.aspects.items()]


def lean(domain: Domain, config: ModelConfig) -> float:
    """What is added to the logit of a mention.

    In a domain that it never saw, or corrected by a few examples, the model misses more mentions than it invents.
    """
    as_trained = domain.name in config["domains"] and not domain.examples
    return 0.0 if as_trained else LEAN


def load(domain: Domain, model_name: str | None, device: str, accelerator: Accelerator | None) -> Transformer:
    folder = locate(model_name)
    config = read_config(folder)
    predict: Predictor
    if device == "cpu":
        model = load_model(folder, config["sha256"])
        predict = partial(model.predict, aspects=model.describe(full_descriptions(domain)))
    elif accelerator and device.startswith(("cuda", "mps")):
        predict = accelerator(folder, full_descriptions(domain), device)
    else:
        raise SentiRankError(say("model.no_device", device=device))
    if domain.examples:
        predict = sharpened(predict, domain)
    return Transformer(predict, lean(domain, config))
