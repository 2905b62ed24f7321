"""The English model: the student goes on, with the written sentences, an early exit and the evidence pairs."""

import random
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from torch import Tensor

from sentirank.training.corpus import Batch, Source, checksum_of, epoch, mixed
from sentirank.training.evidence.lessons import Lesson
from sentirank.training.evidence.shaping import Shaping
from sentirank.training.fit import Learner, fit
from sentirank.training.recipe.guidance import Guidance, sentences_by_domain, students_logits, unlabelled_batches
from sentirank.training.recipe.material import Material
from sentirank.training.recipe.settings import SETTINGS
from sentirank.training.recipe.strangers import with_strangers
from sentirank.training.recipe.vectors import likeness_vectors
from sentirank.training.recipe.vocabulary import without_closing_tokens
from sentirank.training.recipe.written import written_sources


def train_english(material: Material, student: Path) -> Learner:
    settings = SETTINGS["english"]
    written = list(written_sources(material.domains, True))
    learner = Learner(str(student), [*material.sources, *written])
    without_closing_tokens(learner.tokenizer)
    learner.add_exit(settings["exit"])
    learner.drop_dropout()
    shaping = Shaping(learner, material)
    for each in settings["rounds"]:
        sources = with_strangers(written, material) if each["strangers"] else written
        batches = _batches(material, material.sources, sources, each["passes"], random.Random(each["seed"]))
        _learn(learner, _guidance(material, student, batches), shaping, batches, each, material.work)
    _settle(learner, material, student, with_strangers(written, material))
    learner.network.shift(settings["mention_bias"], SETTINGS["settling"]["neutral_bias"])
    learner.facts["lean"] = settings["lean"]
    return learner


def _learn(
    learner: Learner,
    guidance: Guidance,
    shaping: Shaping,
    batches: list[Batch],
    settings: Mapping[str, Any],
    work: Path,
) -> None:
    guidance.prepare(learner)
    steps: list[Batch | Lesson] = [*batches]
    rng = random.Random(5)
    for lesson in shaping.lessons(settings["evidence_steps"]):
        steps.insert(rng.randrange(len(steps) + 1), lesson)

    def loss(step: Batch | Lesson) -> Tensor:
        if isinstance(step, Lesson):
            return float(settings["evidence_weight"]) * shaping.loss(step)
        return guidance.loss(learner, step)

    fit(learner, steps, loss, settings["rate"], work / f"english-{checksum_of(batches)}.safetensors")


def _settle(learner: Learner, material: Material, student: Path, written: list[Source]) -> None:
    """The readers and the layers past the exit end on the sets that define the labels, and on the hardest kinds of
    sentence. Evidence reads none of those layers.
    """
    settings = SETTINGS["settling"]
    references = [source for source in material.sources if source.reference]
    drills = written_sources(material.domains, True, folder="reviews/drills")
    batches = _batches(material, references, written, settings["passes"], random.Random(settings["seed"]))
    batches = mixed(
        [*batches, *epoch(drills, settings["words_per_drill"], random.Random(6), settings["passes"]["drills"])]
    )
    guidance = Guidance(
        students_logits(material, student, sentences_by_domain(material, batches)), settings["label_share"]
    )
    checkpoint = material.work / f"settling-{checksum_of(batches)}.safetensors"
    fit(learner, batches, partial(guidance.loss, learner), settings["rate"], checkpoint, learner.network.exit)


def _batches(
    material: Material, public: list[Source], written: list[Source], passes: Mapping[str, float], rng: random.Random
) -> list[Batch]:
    size = SETTINGS["english"]["words_per_batch"]
    batches = epoch(public, size, rng, passes["labelled"])
    batches += unlabelled_batches(material, material.pools, passes["unlabelled"], size, rng)
    batches += unlabelled_batches(material, material.corrections, passes["corrected"], size, rng)
    batches += epoch(written, size, rng, passes["written"])
    return mixed(batches)


def _guidance(material: Material, student: Path, batches: list[Batch]) -> Guidance:
    settings = SETTINGS["english"]
    logits = students_logits(material, student, sentences_by_domain(material, batches))
    pooled = (text for pool in material.pools.values() for text in pool[: round(settings["likened"] * len(pool))])
    return Guidance(logits, settings["label_share"], likeness_vectors(material, pooled), settings["likeness_weight"])
