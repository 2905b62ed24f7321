"""Two models that learn the labels, and then label more text: a large one, and the small one that is its assistant."""

import math
import random
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import torch
from torch import Tensor

from sentirank.reading.descriptions import full_descriptions
from sentirank.reading.model import MENTION, POLARITY
from sentirank.records.polarity import POLARITIES
from sentirank.training.corpus import ABSENT, Batch, Source, checksum_of, epoch, groups, paraphrase
from sentirank.training.fit import Learner, fit
from sentirank.training.network import doubt_of
from sentirank.training.recipe.corrections import corrected
from sentirank.training.recipe.guidance import Logits
from sentirank.training.recipe.material import Material
from sentirank.training.recipe.settings import SETTINGS, about
from sentirank.training.recipe.teacher import Teacher
from sentirank.training.recipe.written import DRILLS, written_sources
from sentirank.training.remembering import remembered

_SIDES = {POLARITIES.index("positive"), POLARITIES.index("negative")}


class Teachers:
    """Each is trained, or loaded, only when it is asked about a sentence that it has not read."""

    def __init__(self, material: Material) -> None:
        self._material = material

    def logits(self, sentences: Mapping[str, Iterable[str]]) -> Logits:
        """By domain. In the unlabelled text the assistant has a say too, and so have the corrections."""
        logits = self._remembered("teacher", self._by_teacher, sentences)
        for name, said in logits.items():
            second_opinions, corrections = self._second_opinions[name], self._material.corrections[name]
            for text in said.keys() & second_opinions.keys():
                said[text] = torch.lerp(second_opinions[text], said[text], SETTINGS["teacher"]["say"])
            for text in said.keys() & corrections.keys():
                said[text] = corrected(said[text], corrections[text], self._material.domains[name])
        return logits

    def batches(self, passes: Mapping[str, float], words_per_batch: int, rng: random.Random) -> Iterator[Batch]:
        """Of the text that only they have labelled."""
        material = self._material
        kinds: dict[str, Mapping[str, Collection[str]]] = {
            "unlabelled": self.pools,
            "hard": self._hard_sentences,
            "corrected": material.corrections,
        }
        for kind, pools in kinds.items():
            for name, pool in pools.items():
                aspects = material.domains[name].aspects
                for group in groups(_drawn([*pool], passes[kind], rng), str, words_per_batch):
                    descriptions = [paraphrase(aspect_name, aspect, rng) for aspect_name, aspect in aspects.items()]
                    yield Batch(f"{name}/unlabelled", list(aspects), descriptions, group, owners=[], labels=[])

    @cached_property
    def pools(self) -> dict[str, list[str]]:
        """The unlabelled sentences that are worth the large one's time."""
        corrections = self._material.corrections
        return {name: worth_asking(said, corrections[name]) for name, said in self._second_opinions.items()}

    @cached_property
    def _hard_sentences(self) -> dict[str, list[str]]:
        """The unlabelled ones that hold both praise and blame, or that the assistant labels otherwise."""
        return {
            name: [text for text, own in said.items() if _is_hard(own, self._second_opinions[name][text])]
            for name, said in self.logits(self.pools).items()
        }

    @cached_property
    def _second_opinions(self) -> Logits:
        return self._remembered("assistant", self._by_assistant, self._material.pools)

    def _remembered(
        self, who: str, label: Callable[[list[str], str], Tensor], sentences: Mapping[str, Iterable[str]]
    ) -> Logits:
        def of_domain(name: str) -> dict[str, Tensor]:
            return remembered(self._material.work / f"{who}-{name}", sentences[name], lambda new: label(new, name))

        return {name: of_domain(name) for name in sentences}

    def _by_teacher(self, texts: list[str], domain: str) -> Tensor:
        return torch.cat(list(self._teacher.label(texts, domain)))

    def _by_assistant(self, texts: list[str], domain: str) -> Tensor:
        return torch.tensor(self._assistant.predict(texts, full_descriptions(self._material.domains[domain])).logits)

    @cached_property
    def _teacher(self) -> Teacher:
        return trained_teacher(self._material)

    @cached_property
    def _assistant(self) -> Learner:
        return trained_assistant(self._material)


def trained_teacher(material: Material) -> Teacher:
    settings = SETTINGS["teacher"]
    public = [replace(each, share=about(each.name).get("teacher_share", each.share)) for each in material.sources]
    written = [
        *written_sources(material.domains, True, settings["written_share"]),
        *written_sources(material.domains, True, folder=DRILLS),
    ]
    own = [replace(each, name=f"{each.name.removeprefix('written/')}/written") for each in written]
    sources = [source for source in [*public, *own] if source.domain in material.domains]
    for source in sources:
        source.fine = {}
    teacher = Teacher(settings["base"], sources)
    teacher.network.keep_layers(settings["layers"])
    steps = _epochs(sources, settings)
    checkpoint = material.work / f"teacher-{checksum_of(steps)}.safetensors"
    fit(teacher, steps, teacher.batch_loss, settings["rate"], checkpoint, settings["frozen_layers"])
    return teacher


def trained_assistant(material: Material) -> Learner:
    settings = SETTINGS["assistant"]
    learner = Learner(settings["base"], material.sources)
    steps = _epochs(material.sources, settings)
    fit(learner, steps, learner.loss, settings["rate"], material.work / "assistant.safetensors")
    return learner


def worth_asking(said: Mapping[str, Tensor], corrected: Collection[str]) -> list[str]:
    """The sentences that the assistant doubts most, the corrected ones, and some that it is sure of, maybe wrongly."""
    settings = SETTINGS["teacher"]
    by_doubt = sorted(said, key=lambda text: -doubt_of(said[text]).item())
    count = math.ceil(settings["doubted"] * len(said))
    chosen = {*by_doubt[:count], *by_doubt[count :: settings["one_sure_in"]], *corrected}
    return [text for text in said if text in chosen]


def _epochs(sources: list[Source], settings: dict[str, Any]) -> list[Batch]:
    rng = random.Random(0)
    return [batch for _ in range(settings["epochs"]) for batch in epoch(sources, settings["words_per_batch"], rng)]


def _drawn(pool: list[str], passes: float, rng: random.Random) -> list[str]:
    sentences = pool * int(passes) + rng.sample(pool, round(passes % 1 * len(pool)))
    return rng.sample(sentences, len(sentences))


def _is_hard(logits: Tensor, second_opinion: Tensor) -> bool:
    labels = _labels(logits)
    return set(labels) >= _SIDES or POLARITIES.index("conflict") in labels or labels != _labels(second_opinion)


def _labels(logits: Tensor) -> list[int]:
    return torch.where(logits[:, MENTION] > 0, logits[:, POLARITY].argmax(-1), ABSENT).tolist()
