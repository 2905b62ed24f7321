"""The student: two teachers learn the labels and label more text, and a smaller model learns from both."""

import random
from dataclasses import replace
from functools import cache, partial
from typing import Any

import torch
from torch import Tensor

from sentirank.reading.descriptions import full_descriptions
from sentirank.training.corpus import Batch, Source, epoch, mixed
from sentirank.training.fit import Learner, fit
from sentirank.training.recipe.guidance import Guidance, logits_of, sentences_by_domain, unlabelled_batches
from sentirank.training.recipe.material import Material
from sentirank.training.recipe.settings import SETTINGS, about
from sentirank.training.recipe.teacher import Teacher


def train_student(material: Material) -> Learner:
    settings = SETTINGS["student"]
    size, passes, rng = settings["words_per_batch"], settings["passes"], random.Random(1)
    labelled = epoch(material.sources, size, rng, passes["labelled"])
    batches = mixed([*labelled, *unlabelled_batches(material, material.pools, passes["unlabelled"], size, rng)])
    teacher, student = cache(lambda: _teacher(material)), _assistant(material)

    def by_assistant(texts: list[str], domain: str) -> Tensor:
        return torch.tensor(student.predict(texts, full_descriptions(material.domains[domain])).logits)

    def by_teacher(texts: list[str], domain: str) -> Tensor:
        return torch.cat(list(teacher().label(texts, domain)))

    logits = logits_of("teacher", by_teacher, sentences_by_domain(material, batches), material.work)
    for domain, second_opinions in logits_of("assistant", by_assistant, material.pools, material.work).items():
        first = logits[domain]
        for text in first.keys() & second_opinions.keys():
            first[text] = torch.lerp(second_opinions[text], first[text], settings["teacher_share"])
    student.network.keep_layers(settings["layers"])
    loss = partial(Guidance(logits, settings["label_share"]).loss, student)
    fit(student, batches, loss, settings["rate"], material.work / "student.safetensors")
    return student


def _teacher(material: Material) -> Teacher:
    settings = SETTINGS["teacher"]
    sources = [
        replace(source, share=about(source.name).get("teacher_share", source.share))
        for source in material.sources
        if source.aspects
    ]
    for source in sources:
        source.fine = {}
    teacher = Teacher(settings["base"], sources)
    steps, checkpoint = _epochs(sources, settings), material.work / "teacher.safetensors"
    fit(teacher, steps, teacher.batch_loss, settings["rate"], checkpoint, settings["frozen_layers"])
    return teacher


def _assistant(material: Material) -> Learner:
    settings = SETTINGS["assistant"]
    learner = Learner(settings["base"], material.sources)
    steps = _epochs(material.sources, settings)
    fit(learner, steps, learner.loss, settings["rate"], material.work / "assistant.safetensors")
    return learner


def _epochs(sources: list[Source], settings: dict[str, Any]) -> list[Batch]:
    rng = random.Random(0)
    return [batch for _ in range(settings["epochs"]) for batch in epoch(sources, settings["words_per_batch"], rng)]
