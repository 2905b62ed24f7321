"""The default analyser: a model for each language, told the domain's aspects and sharpened by its examples."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Protocol

from sentirank.domain.domain import Domain
from sentirank.reading.examples import SURE_TO_PAY, Gain, Lesson, probabilities
from sentirank.reading.folders import ModelConfig, folders_by_language, locate, read_config
from sentirank.reading.meaning import Vectors
from sentirank.reading.model import MENTION, Array, Predictor, load_model
from sentirank.reading.respelling import respelled
from sentirank.records.opinion import ENGLISH
from sentirank.support.errors import SentiRankError
from sentirank.support.memo import Memo
from sentirank.support.wording import Wording

say = Wording("reading")

LEAN = 0.9  # in logits; for a model that states none
MOST_SYNONYMS = 8  # in a description, as in training

Accelerator = Callable[[Path, Sequence[str], str], Predictor]
"""(a model's folder, the aspects' full descriptions, a device) → that model, running there."""


class Described(Protocol):
    @property
    def description(self) -> str: ...
    @property
    def synonyms(self) -> Sequence[str]: ...


@dataclass(frozen=True)
class Reader:
    """One model, ready for a domain."""

    predict: Predictor
    lean: float

    def __call__(self, sentences: Sequence[str]) -> tuple[Array, Vectors | None]:
        """An analyser's chances and, from the same pass, the sentences' vectors."""
        prediction = self.predict([respelled(sentence) for sentence in sentences])
        prediction.logits[..., MENTION] += self.lean
        return probabilities(prediction.logits), prediction.vectors


class Transformer:
    """Called like any analyser, it reads English. The model for other languages is loaded when one is met."""

    def __init__(self, domain: Domain, model_name: str | None, device: str, accelerator: Accelerator | None) -> None:
        self._folders = folders_by_language(locate(model_name))
        self._load = partial(_reader, domain, device=device, accelerator=accelerator)
        self._loaded = Memo()
        self._english = self._reader_in(self._folders[ENGLISH])

    def __call__(self, sentences: Sequence[str]) -> Array:
        return self._english(sentences)[0]

    def reader_of(self, language: str) -> Reader | None:
        return self._reader_in(self._folders[language]) if language in self._folders else None

    def _reader_in(self, folder: Path) -> Reader:
        return self._loaded(folder, partial(self._load, folder))


def full_description(name: str, aspect: Described) -> str:
    """The text that the model reads to learn what an aspect means."""
    described = f"{name.replace('_', ' ')}: {aspect.description}"
    synonyms = [word for word in aspect.synonyms if word not in described]
    return ", ".join([described, *synonyms[:MOST_SYNONYMS]])


def full_descriptions(domain: Domain) -> list[str]:
    return [full_description(name, aspect) for name, aspect in domain.aspects.items()]


def lean(domain: Domain, config: ModelConfig) -> float:
    """What is added to the logit of a mention.

    In a domain that it never saw, or corrected by a few examples, a model misses more mentions than it invents.
    """
    return 0.0 if _is_as_trained(domain, config) else config.get("lean", LEAN)


def _is_as_trained(domain: Domain, config: ModelConfig) -> bool:
    return domain.name in config["domains"] and not domain.examples


def _reader(domain: Domain, folder: Path, device: str, accelerator: Accelerator | None) -> Reader:
    config = read_config(folder)
    predict: Predictor
    if device == "cpu":
        model = load_model(folder, config["sha256"])
        aspects = model.describe(full_descriptions(domain))
        predict = partial(model.predict, aspects=aspects, thorough=not _is_as_trained(domain, config))
    elif accelerator and device.startswith(("cuda", "mps")):
        predict = accelerator(folder, full_descriptions(domain), device)
    else:
        raise SentiRankError(say("model.no_device", device=device))
    return taught_reader(predict, domain, config)


def taught_reader(predict: Predictor, domain: Domain, config: ModelConfig) -> Reader:
    """Corrected by the domain's examples, unless cross-validation finds it better without them."""
    if domain.examples:
        lesson = Lesson(predict, domain)
        gain = None if len(domain.examples) > SURE_TO_PAY else _gain(lesson, domain, config)
        if gain is None or gain.pays:
            return Reader(lesson.corrected(), lean(domain, config))
    return Reader(predict, lean(replace(domain, examples=[]), config))


def measured_gain(predict: Predictor, domain: Domain, config: ModelConfig) -> Gain | None:
    return _gain(Lesson(predict, domain), domain, config) if domain.examples else None


def _gain(lesson: Lesson, domain: Domain, config: ModelConfig) -> Gain | None:
    return lesson.gain(lean(replace(domain, examples=[]), config), lean(domain, config))
