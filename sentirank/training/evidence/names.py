"""Marking the tokens that name a dish or a drink, or a feature: the examples, and the fitting."""

import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from sentirank.reading.sentences import split_sentences
from sentirank.reading.wordclasses import is_function_word
from sentirank.records.meaning import THING_KINDS, ThingKind
from sentirank.records.polarity import combined
from sentirank.support.terms import terms_of
from sentirank.training.evidence.corpus import Corpus
from sentirank.training.evidence.examples import LEFT_OUT, folds_of_places, rows_in

_FOOD_SETS = ("restaurants/semeval14", "restaurants/semeval16", "restaurants/memd")
_FEATURE_SETS = ("hotels/oats", "hotels/memd", "phones/roast")
_SENTENCES_PER_SET = 1000
_WIDTH = 64
_DROPOUT = 0.3
_EPOCHS = 12
_BATCH = 48
_RATE = 3e-3
_DECAY = 0.1
_NAME_WEIGHT = 1.5  # the lists miss some names that the texts hold


class Named(NamedTuple):
    sentence: str
    kind: ThingKind
    names: list[str]
    side: int = 0
    """1 if it praises them all, -1 if it faults them all."""


class Namer(nn.Module):
    """Each token, seen with the one before it and the one after."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(_DROPOUT)
        self.features = nn.Linear(size, _WIDTH)
        self.marks = nn.Linear(3 * _WIDTH, len(THING_KINDS))

    def forward(self, projected: Tensor) -> Tensor:
        features = self.features(self.dropout(projected)).relu()
        before, after = pad(features[..., :-1, :], (0, 0, 1, 0)), pad(features[..., 1:, :], (0, 0, 0, 1))
        logits: Tensor = self.marks(torch.cat([before, features, after], -1))
        return logits


def named_sentences(data: Path, general_words: Sequence[str]) -> list[Named]:
    """`general_words` are those of food that name no dish."""
    folds = folds_of_places(data)
    named = [
        Named(row["text"][start:stop], "dishes", row["dishes"] + row["drinks"])
        for row in rows_in(data / "questions" / "restaurants.reviews.jsonl")
        if folds[row["restaurant"]] not in LEFT_OUT
        for start, stop in split_sentences(row["text"])
    ]
    for name in (*_FOOD_SETS, *_FEATURE_SETS):
        path = data / "labelled" / f"{name}.train.jsonl"
        own = list(_dishes(path, general_words) if name in _FOOD_SETS else _features(path))
        named += random.Random(0).sample(own, min(_SENTENCES_PER_SET, len(own)))
    return named


def _dishes(path: Path, general_words: Sequence[str]) -> Iterator[Named]:
    """The sets don't say which aspect a term is of, so sentences that mix food with another are no use."""
    for row in rows_in(path):
        if "food" not in row["labels"]:
            yield Named(row["text"], "dishes", [])
        elif len(row["labels"]) == 1:
            terms = [term for term in row.get("terms", []) if term.lower().split()[-1] not in general_words]
            yield Named(row["text"], "dishes", terms, _side(row))


def _features(path: Path) -> Iterator[Named]:
    for row in rows_in(path):
        spans = split_sentences(row["text"])
        for start, stop in spans:
            yield Named(row["text"][start:stop], "features", row.get("terms", []), _side(row) * (len(spans) == 1))


def _side(row: Mapping[str, Any]) -> int:
    return {"positive": 1, "negative": -1}.get(combined(row["labels"].values()), 0)


def fit_namer(corpus: Corpus, named: Sequence[Named]) -> Namer:
    examples = [(corpus.tokens[corpus.number[each.sentence]], _marks(corpus, each)) for each in named]
    namer, chance = Namer(corpus.tokens[0].shape[1]), random.Random(0)
    optimiser = torch.optim.AdamW(namer.parameters(), weight_decay=_DECAY)
    starts = range(0, len(examples), _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=_EPOCHS * len(starts))
    for _ in range(_EPOCHS):
        chance.shuffle(examples)
        for start in starts:
            tokens, marks = map(torch.cat, zip(*examples[start : start + _BATCH], strict=True))
            known = ~marks.isnan()
            logits = namer(tokens)[known]
            optimiser.zero_grad()
            loss = binary_cross_entropy_with_logits(logits, marks[known], pos_weight=torch.tensor(_NAME_WEIGHT))
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
    return namer.eval()


def _marks(corpus: Corpus, named: Named) -> Tensor:
    """(tokens, kinds), with NaN for the other kind. "and" is a part of a name only between two others."""
    terms = corpus.terms_by_token(corpus.number[named.sentence])
    wanted = {term for name in terms_of(named.names) for term in name}
    held = [term in wanted for term in terms]
    telling = [is_held and not is_function_word(term) for term, is_held in zip(terms, held, strict=True)]
    flanked = [False, *(before and after for before, after in zip(telling, telling[2:], strict=False)), False]
    marks = torch.full((len(terms), len(THING_KINDS)), torch.nan)
    marks[:, THING_KINDS.index(named.kind)] = torch.tensor(telling) | (torch.tensor(held) & torch.tensor(flanked))
    return marks
