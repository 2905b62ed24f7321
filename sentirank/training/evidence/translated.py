"""The head for other languages. It learns to give a sentence the vector of its English, so one question serves all."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from sentirank.reading.model import Model
from sentirank.training.evidence.corpus import Corpus, principal_axes, ridge
from sentirank.training.evidence.examples import own_translations
from sentirank.training.evidence.features import token_states
from sentirank.training.evidence.fit import descend, fit_reranker
from sentirank.training.evidence.head import USUAL_LENGTH, Head
from sentirank.training.evidence.lessons import Lessons
from sentirank.training.evidence.reranker import Reranker
from sentirank.training.evidence.settings import SETTINGS

_TEXTS_PER_CALL = 1000
_STEEPEST_STANCE = 0.99  # before its tanh is undone


def fit_translated(
    english: Head, corpus: Corpus, lessons: Lessons, originals: Mapping[str, str], model: Model, work: Path
) -> tuple[Head, Reranker]:
    """The encoder has much the same states in every language, so English sentences teach it most of its subjects."""
    settings, chance = SETTINGS["translated"], random.Random(0)
    taught = [text for block in lessons.blocks for text in block.sentences]
    own = {text: original for text, original in own_translations().items() if original in corpus.number}
    public = dict(chance.sample(sorted(originals.items()), min(settings["translations"], len(originals))))
    texts = list(dict.fromkeys([*corpus.texts[: len(corpus.teacher)], *own, *public]))
    states = token_states(model, texts, work)
    head = Head(*principal_axes(states, SETTINGS["projected"]), SETTINGS["width"])
    tokens = {text: head.projected(each.float()) for text, each in zip(texts, states, strict=True)}
    is_taught = set(taught).__contains__
    twins = [(text, text) for text in dict.fromkeys([*taught, *(corpus.texts[each] for each in lessons.sentences)])]
    twins += [*public.items(), *[pair for pair in own.items() if is_taught(pair[1])] * settings["own_repeats"]]
    numbers = corpus.numbers([original for _, original in twins])
    _imitate(english, corpus, lessons, head, [tokens[text] for text, _ in twins], numbers)
    translations = {original: text for text, original in own.items()}

    def tokens_of(number: int) -> Tensor:
        text = corpus.texts[number]
        return tokens[translations.get(text, text) if chance.random() < settings["share_for_reranker"] else text]

    return head, fit_reranker(head.projection.shape[1], tokens_of, lessons)


def _imitate(
    english: Head, corpus: Corpus, lessons: Lessons, head: Head, tokens: Sequence[Tensor], numbers: Sequence[int]
) -> None:
    """`numbers` are those of the sentences' English."""
    settings, chance = SETTINGS["translated"], random.Random(0)
    subjects, stances = english.sentence(_pooled(english, [corpus.tokens[number] for number in numbers]))
    subjects, stances = subjects.detach(), stances.detach()
    _start_from(head, tokens, subjects, stances)
    questions = corpus.numbers([text for block in lessons.blocks for text in block.questions])

    def loss() -> Tensor:
        rows = chance.choices(range(len(tokens)), k=settings["sentences_per_step"])
        subject, stance = head.sentence(head.pooled_from([tokens[row] for row in rows]))
        asking = chance.choices(questions, k=settings["questions_per_step"])
        with torch.no_grad():
            each = [corpus.tokens[number] for number in asking]
            asked, bias, _ = english.question(english.pooled_from(each))
            # A translation holds none of a question's words, so its vector has to make up for them.
            by_words = english.word_bonus(each, corpus.matches(asking, [numbers[row] for row in rows]))
            bears = (asked @ subjects[rows].T + bias + by_words).sigmoid()
        bearing = binary_cross_entropy_with_logits(asked @ subject.T + bias, bears, reduction="sum") / bears.sum()
        nearness = (subject - subjects[rows]).square().sum(1).mean() + mse_loss(stance, stances[rows])
        return bearing + float(settings["nearness_weight"]) * nearness

    descend(head, loss, settings["steps"])


@torch.no_grad()
def _pooled(head: Head, tokens: Sequence[Tensor]) -> Tensor:
    starts = range(0, len(tokens), _TEXTS_PER_CALL)
    return torch.cat([head.pooled_from(tokens[start : start + _TEXTS_PER_CALL]) for start in starts])


@torch.no_grad()
def _start_from(head: Head, tokens: Sequence[Tensor], subjects: Tensor, stances: Tensor) -> None:
    pooled = _pooled(head.eval(), tokens)
    stances = stances.clamp(-_STEEPEST_STANCE, _STEEPEST_STANCE).atanh()
    for layer, targets in (
        (head.subject, subjects * USUAL_LENGTH),
        (head.stance, stances[:, :-1]),
        (head.sentiment, stances[:, -1:]),
    ):
        layer.weight[:], layer.bias[:] = ridge(pooled[:, : layer.in_features], targets)
