"""Fitting the head."""

import logging
import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, normalize, softplus

from sentirank.records.meaning import SUBJECT_SIZE
from sentirank.support.wording import Wording
from sentirank.training.evidence.background import Background
from sentirank.training.evidence.corpus import Corpus
from sentirank.training.evidence.head import Head
from sentirank.training.evidence.lessons import Lesson, Lessons, Mix, Opinion
from sentirank.training.evidence.reranker import Reranker
from sentirank.training.evidence.settings import SETTINGS

log = logging.getLogger(__name__)
say = Wording("training")

_STEPS_PER_LOG = 200
_OPINIONS_PER_STEP = 20


class Judged(NamedTuple):
    bearing: Tensor  # logits, (questions, sentences), like the next two
    joined_bearing: Tensor  # of each sentence run together with its opposite in the order, as if it had two subjects
    stance: Tensor
    subjects: Tensor  # of the questions read as sentences, then of the sentences
    stances: Tensor  # of the sentences
    asked: Tensor
    bias: Tensor


def judge(
    head: Head, corpus: Corpus, questions: Sequence[int], sentences: Sequence[int], states: Sequence[Tensor] = ()
) -> Judged:
    """`states` are those of the questions and then the sentences, projected, if not the ones that the corpus holds."""
    each = list(states) or [corpus.tokens[number] for number in (*questions, *sentences)]
    sums, lengths = head.sums(each)
    pooled = head.pooled(sums, lengths)
    subjects, stances = head.sentence(pooled)
    asked, bias, direction = head.question(pooled[: len(questions)])
    matches = corpus.matches(questions, sentences)
    by_words = partial(head.word_bonus, each[: len(questions)])
    own = slice(len(questions), None)
    joined, _ = head.sentence(head.pooled(sums[own] + sums[own].flip(0), lengths[own] + lengths[own].flip(0)))
    return Judged(
        bearing=asked @ subjects[own].T + bias + by_words(matches),
        joined_bearing=asked @ joined.T + bias + by_words(matches.maximum(matches.flip(1))),
        stance=direction @ stances[own].T,
        subjects=normalize(subjects),
        stances=stances[own],
        asked=asked,
        bias=bias,
    )


def fit(head: Head, corpus: Corpus, lessons: Lessons, opinions: Sequence[Opinion]) -> None:
    start_from_teacher(head, corpus)
    background, chance = Background(head, corpus, lessons.sentences), random.Random(0)

    def loss() -> Tensor:
        lesson = lessons.draw(Mix(**SETTINGS["lesson"]))
        judged = judge(head, corpus, lesson.questions, lesson.sentences)
        passed_over = background.loss(judged.asked, judged.bias, lesson.centres) / (lesson.bears * lesson.weights).sum()
        terms, sentences, sides = zip(*chance.choices(opinions, k=_OPINIONS_PER_STEP), strict=True)
        opinion = _side_loss(judge(head, corpus, terms, sentences).stance.diagonal(), torch.tensor(sides))
        others: Tensor = SETTINGS["background_weight"] * passed_over + SETTINGS["opinion_weight"] * opinion
        return pairs_loss(judged, corpus, lesson) + others

    descend(head, loss, SETTINGS["steps"])


def fit_reranker(size: int, tokens_of: Callable[[int], Tensor], lessons: Lessons) -> Reranker:
    """`tokens_of` gives a text's by its number in the corpus."""
    reranker = Reranker(size)

    def loss() -> Tensor:
        lesson = lessons.draw(Mix(**SETTINGS["reranker"]["lesson"]))
        return reranking_loss(reranker, [*map(tokens_of, lesson.questions + lesson.sentences)], lesson)

    descend(reranker, loss, SETTINGS["reranker"]["steps"])
    return reranker


def descend(head: nn.Module, next_loss: Callable[[], Tensor], steps: int) -> None:
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=SETTINGS["decay"], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, SETTINGS["rate"], total_steps=steps, pct_start=0.1, anneal_strategy="linear"
    )
    head.train()
    for step in range(1, steps + 1):
        loss = next_loss()
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        if step % _STEPS_PER_LOG == 0:
            log.info(say("fit.step", step=step, steps=steps, loss=loss.item()))
    head.eval()


def pairs_loss(judged: Judged, corpus: Corpus, lesson: Lesson) -> Tensor:
    known = (lesson.bears, lesson.weights, lesson.sides, corpus.teacher[lesson.questions + lesson.sentences])
    bears, weights, sides, teacher = (each.to(judged.bearing.device) for each in known)
    bearing = _bearing_loss(judged.bearing, bears, weights)
    surely = (bears * weights).maximum((bears * weights).flip(1))
    joined_weights = surely.where(surely > 0, weights.minimum(weights.flip(1)))
    bearing += SETTINGS["joined_weight"] * _bearing_loss(judged.joined_bearing, surely.ceil(), joined_weights)
    agreement = (sides.T @ sides).sign().fill_diagonal_(0)  # among the sentences of one subject
    stance = _side_loss(judged.stance, sides)
    stance += SETTINGS["agreement_weight"] * _side_loss(judged.stances @ judged.stances.T, agreement)
    likeness = (judged.subjects @ judged.subjects.T - teacher @ teacher.T).square().mean()
    return bearing + float(SETTINGS["stance_weight"]) * stance + float(SETTINGS["likeness_weight"]) * likeness


def reranking_loss(reranker: Reranker, tokens: Sequence[Tensor], lesson: Lesson) -> Tensor:
    """`tokens` are those of the lesson's questions, and then of its sentences."""
    bearing, stance = reranker.judge(tokens[: len(lesson.questions)], tokens[len(lesson.questions) :])
    bears, weights, sides = (each.to(bearing.device) for each in (lesson.bears, lesson.weights, lesson.sides))
    return _bearing_loss(bearing, bears, weights) + float(SETTINGS["stance_weight"]) * _side_loss(stance, sides)


def _bearing_loss(logits: Tensor, bears: Tensor, weights: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits, bears, weights, reduction="sum") / (bears * weights).sum()


def _side_loss(logits: Tensor, sides: Tensor) -> Tensor:
    return softplus(-logits * sides)[sides != 0].mean()


@torch.no_grad()
def start_from_teacher(head: Head, corpus: Corpus) -> None:
    """The linear map that best gives the teacher's leading components."""
    _, axes = torch.linalg.eigh(corpus.teacher.T @ corpus.teacher)
    targets = corpus.teacher @ axes[:, -SUBJECT_SIZE:] * SUBJECT_SIZE**0.5
    weight, head.subject.bias[:] = corpus.linear_map(range(len(targets)), targets)
    head.subject.weight[:, : weight.shape[1]] = weight
