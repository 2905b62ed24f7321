"""The default analyser: a model for each language, told the domain's aspects and sharpened by its examples."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from sentirank.domain.domain import Domain
from sentirank.reading.descriptions import by_parts, full_descriptions
from sentirank.reading.examples import SURE_TO_PAY, Gain, Lesson, probabilities
from sentirank.reading.folders import ModelConfig, folders_by_language, locate, read_config
from sentirank.reading.meaning import Vectors
from sentirank.reading.model import MENTION, Array, Predictor, load_model
from sentirank.records.opinion import ENGLISH
from sentirank.support.errors import SentiRankError
from sentirank.support.memo import Memo
from sentirank.support.wording import Wording

say = Wording("reading")

LEAN = 0.9  # in logits; for a model that states none

Accelerator = Callable[[Path, Sequence[str], str], Predictor]
"""(a model's folder, some descriptions of aspects, a device) → that model, running there."""


@dataclass(frozen=True)
class Reader:
    """One model, ready for a domain."""

    predict: Predictor
    lean: float

    def __call__(self, sentences: Sequence[str]) -> tuple[Array, Vectors | None]:
        """An analyser's chances and, from the same pass, the sentences' vectors."""
        prediction = self.predict(sentences)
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


def lean(domain: Domain, config: ModelConfig) -> float:
    """What is added to the logit of a mention.

    In a domain that it never saw, or corrected by a few examples, a model misses more mentions than it invents.
    """
    return 0.0 if _is_as_trained(domain, config) else config.get("lean", LEAN)


def _is_as_trained(domain: Domain, config: ModelConfig) -> bool:
    return domain.name in config["domains"] and not domain.examples


def _reader(domain: Domain, folder: Path, device: str, accelerator: Accelerator | None) -> Reader:
    config = read_config(folder)

    def predictor_for(descriptions: Sequence[str]) -> Predictor:
        if device == "cpu":
            return on_processor(folder, descriptions, thorough=not _is_as_trained(domain, config))
        if accelerator and device.startswith(("cuda", "mps")):
            return accelerator(folder, descriptions, device)
        raise SentiRankError(say("model.no_device", device=device))

    return taught_reader(told_of(domain, config, predictor_for), domain, config)


def on_processor(folder: Path, descriptions: Sequence[str], thorough: bool = True) -> Predictor:
    model = load_model(folder, read_config(folder)["sha256"])
    return partial(model.predict, aspects=model.describe(descriptions), thorough=thorough)


def told_of(domain: Domain, config: ModelConfig, predictor_for: Callable[[Sequence[str]], Predictor]) -> Predictor:
    if domain.name in config["domains"]:
        return predictor_for(full_descriptions(domain))
    return by_parts(predictor_for, domain.aspects)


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
