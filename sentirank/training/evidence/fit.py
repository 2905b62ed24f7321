"""Fitting the head."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, normalize, softplus

from sentirank.records.meaning import SUBJECT_SIZE
from sentirank.support.wording import Wording
from sentirank.training.evidence.background import Background
from sentirank.training.evidence.corpus import Corpus
from sentirank.training.evidence.head import Head
from sentirank.training.evidence.lessons import Lesson, Lessons

log = logging.getLogger(__name__)
say = Wording("training")

_STEPS_PER_LOG = 200


class Judged(NamedTuple):
    bearing: Tensor  # logits, (questions, sentences), like the next two
    joined_bearing: Tensor  # of each sentence run together with its opposite in the order, as if it had two subjects
    stance: Tensor
    subjects: Tensor  # of the questions read as sentences, then of the sentences
    stances: Tensor  # of the sentences
    asked: Tensor
    bias: Tensor


def judge(head: Head, corpus: Corpus, questions: Sequence[int], sentences: Sequence[int]) -> Judged:
    each = [corpus.tokens[number] for number in (*questions, *sentences)]
    lengths = torch.tensor([len(tokens) for tokens in each])[:, None]
    owners = torch.arange(len(each)).repeat_interleave(lengths[:, 0])
    tokens = head.tokens(torch.cat(each))
    sums = torch.zeros(len(each), tokens.shape[1]).index_add(0, owners, tokens)
    pooled = head.pooled(sums, lengths)
    subjects, stances = head.sentence(pooled)
    asked, bias, direction = head.question(pooled[: len(questions)])
    matches = corpus.matches(questions, sentences)
    word_weights = torch.zeros(len(questions), len(matches))
    word_weights[owners[: len(matches)], torch.arange(len(matches))] = head.word_weights(tokens[: len(matches)])
    own = slice(len(questions), None)
    joined, _ = head.sentence(head.pooled(sums[own] + sums[own].flip(0), lengths[own] + lengths[own].flip(0)))
    return Judged(
        bearing=asked @ subjects[own].T + bias + word_weights @ matches,
        joined_bearing=asked @ joined.T + bias + word_weights @ matches.maximum(matches.flip(1)),
        stance=direction @ stances[own].T,
        subjects=normalize(subjects),
        stances=stances[own],
        asked=asked,
        bias=bias,
    )


def fit(head: Head, corpus: Corpus, lessons: Lessons, settings: Mapping[str, Any]) -> None:
    _start_from_teacher(head, corpus)
    steps, background = settings["steps"], Background(head, corpus, lessons.sentences)
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=settings["decay"], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, settings["rate"], total_steps=steps, pct_start=0.1, anneal_strategy="linear"
    )
    head.train()
    for step in range(1, steps + 1):
        loss = _loss(
            head, corpus, background, lessons.draw(settings["blocks_per_step"], settings["places_per_step"]), settings
        )
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        if step % _STEPS_PER_LOG == 0:
            log.info(say("fit.step", step=step, steps=steps, loss=loss.item()))
    head.eval()


def _loss(head: Head, corpus: Corpus, background: Background, lesson: Lesson, settings: Mapping[str, Any]) -> Tensor:
    judged = judge(head, corpus, lesson.questions, lesson.sentences)
    bearing = _bearing_loss(judged.bearing, lesson.bears, lesson.weights)
    surely = (lesson.bears * lesson.weights).maximum((lesson.bears * lesson.weights).flip(1))
    joined_weights = surely.where(surely > 0, lesson.weights.minimum(lesson.weights.flip(1)))
    bearing += settings["joined_weight"] * _bearing_loss(judged.joined_bearing, surely.ceil(), joined_weights)
    passed_over = background.loss(judged.asked, judged.bias, lesson.centres) / (lesson.bears * lesson.weights).sum()
    bearing += settings["background_weight"] * passed_over
    agreement = (lesson.sides.T @ lesson.sides).sign().fill_diagonal_(0)  # among the sentences of one subject
    stance = _side_loss(judged.stance, lesson.sides)
    stance += settings["agreement_weight"] * _side_loss(judged.stances @ judged.stances.T, agreement)
    terms, sentences, sides = zip(*lesson.opinions, strict=True)
    opinions = judge(head, corpus, terms, sentences).stance.diagonal()
    stance += settings["opinion_weight"] * _side_loss(opinions, torch.tensor(sides))
    teacher = corpus.teacher[lesson.questions + lesson.sentences]
    likeness = (judged.subjects @ judged.subjects.T - teacher @ teacher.T).square().mean()
    return bearing + float(settings["stance_weight"]) * stance + float(settings["likeness_weight"]) * likeness


def _bearing_loss(logits: Tensor, bears: Tensor, weights: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits, bears, weights, reduction="sum") / (bears * weights).sum()


def _side_loss(logits: Tensor, sides: Tensor) -> Tensor:
    return softplus(-logits * sides)[sides != 0].mean()


@torch.no_grad()
def _start_from_teacher(head: Head, corpus: Corpus) -> None:
    """The linear map that best gives the teacher's leading components."""
    _, axes = torch.linalg.eigh(corpus.teacher.T @ corpus.teacher)
    targets = corpus.teacher @ axes[:, -SUBJECT_SIZE:] * SUBJECT_SIZE**0.5
    weight, head.subject.bias[:] = corpus.linear_map(range(len(targets)), targets)
    head.subject.weight[:, : weight.shape[1]] = weight
