"""Making the evidence head from the public data and the project's own pairs."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer

from sentirank.reading.model import SHIPPED
from sentirank.reading.runtime import TOKENIZER
from sentirank.training.evidence.corpus import Corpus, principal_axes
from sentirank.training.evidence.examples import (
    FOR_CHOOSING,
    FOR_MEASURING,
    LEFT_OUT,
    Block,
    own_blocks,
    real_blocks,
    unlabelled,
)
from sentirank.training.evidence.export import export
from sentirank.training.evidence.features import remembered, teacher_vectors, token_states
from sentirank.training.evidence.fit import fit, judge
from sentirank.training.evidence.head import Head
from sentirank.training.evidence.lessons import Lessons, Opinion
from sentirank.training.evidence.names import fit_namer, named_sentences
from sentirank.training.evidence.sentiment import add_sentiment

SETTINGS: dict[str, Any] = tomllib.loads(Path(__file__).with_name("recipe.toml").read_text(encoding="utf-8"))

_THRESHOLDS = np.arange(-3, 3.1, 0.25)


def train(data: Path, out: Path, work: Path, settings: dict[str, Any] = SETTINGS) -> None:
    torch.manual_seed(0)
    own, real = own_blocks(), list(real_blocks(data))
    named = named_sentences(data, settings["general_food_words"].split())
    sided = [(term, each) for each in named if each.side for term in each.names]
    sentences, phrases = unlabelled(data, settings["unlabelled_sentences"], settings["unlabelled_phrases"])
    paired = [text for block in own + real for text in block.questions + block.sentences]
    texts = list(dict.fromkeys([*sentences, *phrases, *paired]))
    teacher = remembered(work / "teacher", texts, lambda new: teacher_vectors(settings["teacher"], new))
    texts = list(dict.fromkeys([*texts, *(each.sentence for each in named), *(term for term, _ in sided)]))
    states = remembered(work / "states", texts, lambda new: token_states(SHIPPED, settings["layers"], new))
    head = Head(*principal_axes(states, settings["projected"]), settings["width"])
    tokens = [head.projected(each.float()) for each in states]
    corpus = Corpus(texts, tokens, torch.stack(teacher), Tokenizer.from_file(str(SHIPPED / TOKENIZER)))
    subjects = [block for block in own if not (settings["leave_out_subjects"] and block.fold == FOR_MEASURING)]
    places = [block for block in real if block.fold not in LEFT_OUT]
    opinions = [Opinion(corpus.number[term], corpus.number[each.sentence], each.side) for term, each in sided]
    lessons = Lessons(corpus, subjects, places, corpus.numbers(sentences), corpus.numbers(phrases), opinions)
    fit(head, corpus, lessons, settings)
    add_sentiment(head, corpus, opinions, subjects, settings["sentiment_weight"])
    for_choosing = [block for block in real if block.fold == FOR_CHOOSING]
    namer = fit_namer(corpus, named)
    export(head, namer, _best_threshold(head, corpus, for_choosing), SHIPPED, settings["layers"], out)


@torch.no_grad()
def _best_threshold(head: Head, corpus: Corpus, blocks: Sequence[Block]) -> float:
    judged = [judge(head, corpus, corpus.numbers(each.questions), corpus.numbers(each.sentences)) for each in blocks]
    logits = np.concatenate([each.bearing.ravel() for each in judged])
    gold = np.concatenate([block.bears.ravel() for block in blocks])
    counted = logits > _THRESHOLDS[:, None]
    return float(_THRESHOLDS[np.argmax((counted & gold).sum(1) / (counted.sum(1) + gold.sum()))])
