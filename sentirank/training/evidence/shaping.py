"""Lessons in evidence for the encoder itself, so that the states that the head reads keep a sentence's subjects."""

from collections.abc import Sequence

import torch
from torch import Tensor

from sentirank.training.evidence.corpus import Corpus, principal_axes
from sentirank.training.evidence.fit import judge, pairs_loss, reranking_loss, start_from_teacher
from sentirank.training.evidence.head import Head
from sentirank.training.evidence.lessons import Lesson, Lessons, Mix
from sentirank.training.evidence.pairs import Pairs
from sentirank.training.evidence.reranker import Reranker
from sentirank.training.evidence.settings import SETTINGS
from sentirank.training.fit import Learner
from sentirank.training.packing import states_after
from sentirank.training.recipe.guidance import add_likeness_head, unlikeness
from sentirank.training.recipe.material import Material

_SAMPLE = 3000  # texts from which the head takes its first weights
_TEXTS_PER_CALL = 100


class Shaping:
    """It adds a head and a reranker to the learner's extras. Those that are shipped are fitted afterwards."""

    def __init__(self, learner: Learner, material: Material) -> None:
        self._learner = learner
        self._pairs = Pairs(material)
        self._corpus = Corpus(self._pairs.texts, [], self._pairs.teacher, learner.tokenizer)
        self._head = learner.extras["evidence"] = self._first_head().to(learner.device)
        self._reranker = learner.extras["reranker"] = Reranker(self._head.projection.shape[1]).to(learner.device)
        add_likeness_head(learner, self._pairs.teacher.shape[1])

    def lessons(self, count: int) -> list[Lesson]:
        # Some subjects are always left out here, so that a head without them can be measured on them.
        lessons = Lessons(self._corpus, self._pairs, leave_out_subjects=True)
        return [lessons.draw(Mix(**SETTINGS["shaping"])) for _ in range(count)]

    def loss(self, lesson: Lesson) -> Tensor:
        numbers = [*lesson.questions, *lesson.sentences]
        states = self._states([self._corpus.texts[number] for number in numbers])
        tokens = [self._head.projected(each) for each in states]
        judged = judge(self._head, self._corpus, lesson.questions, lesson.sentences, tokens)
        means = torch.stack([each.mean(0) for each in states])
        unlike = unlikeness(self._learner, means, self._corpus.teacher[numbers]).mean()
        pairs = pairs_loss(judged, self._corpus, lesson) + reranking_loss(self._reranker, tokens, lesson)
        return pairs + float(SETTINGS["shaping_likeness_weight"]) * unlike

    def _states(self, texts: Sequence[str]) -> list[Tensor]:
        network, tokens = self._learner.network, self._learner.tokens(texts)
        with self._learner.half_precision():
            (states,), _ = states_after(network.encoder, [network.exit], tokens)
        return [padded[: len(own)] for padded, own in zip(states.float().unbind(), tokens, strict=True)]

    @torch.no_grad()
    def _first_head(self) -> Head:
        every = max(1, len(self._pairs.texts) // _SAMPLE)
        texts, teacher = self._pairs.texts[::every], self._pairs.teacher[::every]
        starts = range(0, len(texts), _TEXTS_PER_CALL)
        states = [each.cpu() for start in starts for each in self._states(texts[start : start + _TEXTS_PER_CALL])]
        head = Head(*principal_axes(states, SETTINGS["projected"]), SETTINGS["width"])
        start_from_teacher(
            head, Corpus(texts, [head.projected(each) for each in states], teacher, self._learner.tokenizer)
        )
        return head
