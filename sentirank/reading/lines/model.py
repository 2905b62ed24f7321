"""The shipped model: an int8 ONNX graph that labels a line's words, and gives a phrase's meaning as a vector."""

import json
import threading
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sentirank.reading.lines.labels import HEADS
from sentirank.reading.lines.tokens import Speller, Tokens
from sentirank.reading.runtime import CONFIG, open_files

SHIPPED = Path(__file__).with_name("shipped")
Array = NDArray[np.float32]

_loading = threading.Lock()


class Model:
    """It is safe across threads."""

    def __init__(self, folder: Path) -> None:
        self._session, tokenizer = open_files(folder)
        self.speller = Speller(tokenizer)
        self.temperatures: Mapping[str, float] = json.loads((folder / CONFIG).read_bytes())["temperatures"]

    def logits(self, tokens: Tokens) -> dict[str, Array]:
        """By head: a row for each word, but for "intent", which has one value for each label."""
        [[rows]] = self._session.run(["logits"], {"ids": [tokens.ids], "types": [tokens.hints]})
        *ends, _ = accumulate(map(len, HEADS.values()))
        by_head = dict(zip(HEADS, np.split(rows, ends, axis=1), strict=True))
        intent = np.logaddexp.reduce(by_head.pop("intent"), axis=0)
        return {head: each[tokens.firsts] for head, each in by_head.items()} | {"intent": intent}

    def probabilities(self, words: Sequence[str], hints: Sequence[int]) -> dict[str, Array]:
        """As `logits`, calibrated."""
        logits = self.logits(self.speller.line(words, hints))
        odds = {head: np.exp(each / self.temperatures[head]) for head, each in logits.items()}
        intent = odds.pop("intent")
        by_word = {head: each / each.sum(axis=1, keepdims=True) for head, each in odds.items()}
        return by_word | {"intent": intent / (1 + intent)}

    def meanings(self, phrases: Sequence[str]) -> Array:
        """A unit vector for each phrase. The graph takes no padding, so those of one length go together."""
        tokens = [self.speller.phrase(phrase) for phrase in phrases]
        vectors: dict[int, Array] = {}
        by_length = sorted(range(len(tokens)), key=lambda row: len(tokens[row].ids))
        for _, group in groupby(by_length, key=lambda row: len(tokens[row].ids)):
            rows = list(group)
            inputs = {"ids": [tokens[row].ids for row in rows], "types": [tokens[row].hints for row in rows]}
            [states] = self._session.run(["states"], inputs)
            vectors.update(zip(rows, states.mean(axis=1), strict=True))
        stacked = np.stack([vectors[row] for row in range(len(tokens))])
        units: Array = stacked / np.linalg.norm(stacked, axis=1, keepdims=True)
        return units


def shipped_model() -> Model:
    with _loading:
        return _loaded(SHIPPED)


@cache
def _loaded(folder: Path) -> Model:
    return Model(folder)
