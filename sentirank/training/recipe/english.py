"""The English model: the assistant's lower layers learn from the teachers, the labels and the evidence pairs."""

import random
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

from torch import Tensor

from sentirank.training.corpus import Batch, Source, checksum_of, epoch, mixed
from sentirank.training.evidence.lessons import Lesson
from sentirank.training.evidence.shaping import Shaping
from sentirank.training.fit import Learner, fit
from sentirank.training.recipe.guidance import Guidance, sentences_by_domain
from sentirank.training.recipe.material import Material
from sentirank.training.recipe.settings import SETTINGS
from sentirank.training.recipe.strangers import with_strangers
from sentirank.training.recipe.teachers import Teachers, trained_assistant
from sentirank.training.recipe.vectors import likened, likeness_vectors
from sentirank.training.recipe.vocabulary import without_closing_tokens
from sentirank.training.recipe.written import DRILLS, written_sources


def train_english(material: Material, teachers: Teachers) -> Learner:
    return _Course(material, teachers).taken()


class _Course:
    def __init__(self, material: Material, teachers: Teachers) -> None:
        self._material, self._teachers, self._settings = material, teachers, SETTINGS["english"]
        self._written = list(written_sources(material.domains, True))
        self._learner = trained_assistant(material)
        # Its heads start from the states as they are when the first lesson comes.
        self._shaping = cache(lambda: Shaping(self._learner, material))

    def taken(self) -> Learner:
        learner, settings = self._learner, self._settings
        learner.network.keep_layers(settings["layers"])
        without_closing_tokens(learner.tokenizer)
        learner.add_exit(settings["exit"])
        learner.add_offsets(self._written)
        for each in settings["rounds"]:
            self._learn(each)
            learner.drop_dropout()
        self._settle(SETTINGS["settling"])
        learner.network.shift(settings["mention_bias"], SETTINGS["settling"]["neutral_bias"])
        learner.facts["lean"] = settings["lean"]
        return learner

    def _learn(self, settings: Mapping[str, Any]) -> None:
        batches = self._batches(self._material.sources, settings)
        guidance = Guidance(
            self._teachers.logits(sentences_by_domain(self._material, batches)),
            self._settings["label_share"],
            likeness_vectors(self._material, likened(self._material)),
            self._settings["likeness_weight"],
        )
        guidance.prepare(self._learner)

        def loss(step: Batch | Lesson) -> Tensor:
            if isinstance(step, Lesson):
                return float(settings["evidence_weight"]) * self._shaping().loss(step)
            return guidance.loss(self._learner, step)

        steps = self._with_lessons(batches, settings.get("evidence_steps", 0))
        checkpoint = self._material.work / f"english-{checksum_of(batches)}.safetensors"
        fit(self._learner, steps, loss, settings["rate"], checkpoint)

    def _with_lessons(self, batches: Sequence[Batch], count: int) -> list[Batch | Lesson]:
        steps: list[Batch | Lesson] = [*batches]
        rng = random.Random(5)
        for lesson in self._shaping().lessons(count) if count else []:
            steps.insert(rng.randrange(len(steps) + 1), lesson)
        return steps

    def _settle(self, settings: Mapping[str, Any]) -> None:
        """The readers and the layers past the exit end on the sets that define the labels, and on the hardest kinds of
        sentence. Evidence reads none of those layers.
        """
        material, learner = self._material, self._learner
        batches = self._batches([source for source in material.sources if source.reference], settings)
        drills = written_sources(material.domains, True, settings["passes"]["drills"], DRILLS)
        batches = mixed([*batches, *epoch(drills, settings["words_per_drill"], random.Random(6))])
        guidance = Guidance(self._teachers.logits(sentences_by_domain(material, batches)), settings["label_share"])
        checkpoint = material.work / f"settling-{checksum_of(batches)}.safetensors"
        fit(learner, batches, partial(guidance.loss, learner), settings["rate"], checkpoint, learner.network.exit)

    def _batches(self, public: list[Source], settings: Mapping[str, Any]) -> list[Batch]:
        material, size = self._material, self._settings["words_per_batch"]
        passes, rng = settings["passes"], random.Random(settings["seed"])
        written = with_strangers(self._written, material) if settings["strangers"] else self._written
        batches = epoch(public, size, rng, passes["labelled"])
        batches += self._teachers.batches(passes, size, rng)
        batches += epoch(written, size, rng, passes["written"])
        return mixed(batches)
