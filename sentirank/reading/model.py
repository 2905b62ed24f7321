"""Running a model: an int8 ONNX graph and its tokenizer."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentirank.reading.folders import SHIPPED, read_config
from sentirank.reading.meaning import STATES, Vectors, head_for, shipped_head, words_at
from sentirank.reading.respelling import respelled
from sentirank.reading.runtime import open_files
from sentirank.records.meaning import VECTOR_SIZE, Asked
from sentirank.records.polarity import POLARITIES

Array = NDArray[np.float32]

# The last axis of the model's logits, and of any analyser's chances.
MENTION = 0
POLARITY = slice(1, None)  # in the order of POLARITIES
OUTPUTS = 1 + len(POLARITIES)

# In the graph. The last two results are only of the texts that went through every layer.
RESULTS = ("logits", "own_query", "own_cues")
WORDS = "unit_word_vectors"
MOST_DOUBT = "most_doubt"
_NO_EXIT = -1.0  # as the most doubt

TOKENS_PER_CALL = 320  # enough to pay for streaming the weights, few enough to stay in cache


class Prediction(NamedTuple):
    logits: Array  # (sentences, aspects, OUTPUTS)
    meanings: Array  # each sentence as one vector; like the next, it is zeros unless the reading was thorough
    cues: Array  # the sum of its telling words' vectors
    vectors: Vectors | None = None  # for evidence, from the model that has a head for it


class EncodedAspects(NamedTuple):
    """Aspects as the model takes them. The fields are named as its inputs are."""

    queries: Array  # (aspects, width)
    cues: Array  # (aspects, tokens, hidden size)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Model:
    """A model's files, loaded. It is safe across threads."""

    def __init__(self, folder: Path) -> None:
        self.config = read_config(folder)
        self.head = head_for(self.config["sha256"])
        self._session, self._tokenizer = open_files(folder)
        self._tokenizer.enable_truncation(self.config["encoder"]["max_position_embeddings"])

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        return [encoding.ids for encoding in self._tokenizer.encode_batch_fast([*map(respelled, texts)])]

    def describe(self, descriptions: Sequence[str]) -> EncodedAspects:
        """The inputs that stand for these aspects in `predict`."""
        hidden = self.config["encoder"]["hidden_size"]
        tokens = self.tokens(descriptions)
        queries = np.empty((len(tokens), self.config["width"]), np.float32)
        cues = np.zeros((len(tokens), max(map(len, tokens)), hidden), np.float32)
        inputs = self._inputs(self._blank_aspect(), _NO_EXIT)
        for index, ids in enumerate(tokens):
            _, (query,), (own_cues,) = self._session.run(RESULTS, {"ids": [ids], **inputs})
            queries[index] = query
            cues[index, : len(ids)] = own_cues
        return EncodedAspects(queries, cues)

    def predict(self, sentences: Sequence[str], aspects: EncodedAspects, thorough: bool = True) -> Prediction:
        """Unless it is `thorough`, a sentence that leaves no doubt stops at the model's exit."""
        tokens = self.tokens(sentences)
        vectors = np.empty((len(tokens), VECTOR_SIZE), np.int8)
        outputs = [*RESULTS, *([STATES] if self.head else [])]
        inputs = self._inputs(
            aspects, _NO_EXIT if thorough or "exit" not in self.config else self.config["exit"]["most_doubt"]
        )
        prediction = Prediction(
            logits=np.empty((len(tokens), len(aspects.queries), OUTPUTS), np.float32),
            meanings=np.zeros((len(tokens), self.config["width"]), np.float32),
            cues=np.zeros((len(tokens), self.config["encoder"]["hidden_size"]), np.float32),
            vectors=vectors if self.head else None,
        )

        def fill(rows: list[int]) -> None:
            ids = np.array([tokens[row] for row in rows], np.int64)
            logits, meanings, cues, *states = self._session.run(outputs, {"ids": ids, **inputs})
            prediction.logits[rows] = logits
            if thorough:
                prediction.meanings[rows] = meanings
                prediction.cues[rows] = cues.sum(axis=1)
            if self.head:
                vectors[rows] = self.head.vectors(*states)

        _on_all_cores(fill, tokens)
        return prediction

    def states(self, texts: Sequence[str]) -> list[Array]:
        """What the evidence head reads: for each text, (tokens, hidden size)."""
        tokens, inputs = self.tokens(texts), self._inputs(self._blank_aspect(), most_doubt=1.0)
        states: dict[int, Array] = {}

        def fill(rows: list[int]) -> None:
            (read,) = self._session.run([STATES], {"ids": [tokens[row] for row in rows], **inputs})
            states.update(zip(rows, read, strict=True))

        _on_all_cores(fill, tokens)
        return [states[row] for row in range(len(tokens))]

    def word_vectors(self, tokens: Sequence[str]) -> Array:
        inputs = self._inputs(self._blank_aspect(), most_doubt=1.0)
        ids = np.array([[self._tokenizer.token_to_id(token)] for token in tokens])
        some = np.array_split(ids, math.ceil(len(ids) / TOKENS_PER_CALL))
        return np.concatenate([self._session.run([WORDS], {"ids": each, **inputs})[0][:, 0] for each in some])

    def asked(self, question: str) -> Asked:
        question = respelled(question)
        (states,), (offsets,) = self.states([question]), self.offsets([question])
        return shipped_head().asked(states[None], words_at(question, offsets))

    def offsets(self, texts: Sequence[str]) -> list[list[tuple[int, int]]]:
        """Where each token stands in its text."""
        return [encoding.offsets for encoding in self._tokenizer.encode_batch(list(texts))]

    def _inputs(self, aspects: EncodedAspects, most_doubt: float) -> dict[str, Array]:
        return aspects._asdict() | ({MOST_DOUBT: np.array(most_doubt, np.float32)} if "exit" in self.config else {})

    def _blank_aspect(self) -> EncodedAspects:
        hidden = self.config["encoder"]["hidden_size"]
        return EncodedAspects(np.zeros((1, self.config["width"]), np.float32), np.zeros((1, 1, hidden), np.float32))


Predictor = Callable[[Sequence[str]], Prediction]
"""A model that has been told its aspects."""


@cache
def load_model(folder: Path, sha256: str) -> Model:
    """Shared by all catalogues. The checksum is in the key, as the folder may be retrained."""
    return Model(folder)


@cache
def shipped_model(folder: Path = SHIPPED) -> Model:
    """By default the English one, which also reads questions."""
    return load_model(folder, read_config(folder)["sha256"])


def _on_all_cores(read: Callable[[list[int]], None], tokens: list[list[int]]) -> None:
    with ThreadPoolExecutor(cores()) as pool:
        list(pool.map(read, same_length_groups(tokens)))


def same_length_groups(tokens: list[list[int]]) -> Iterator[list[int]]:
    """With no padding, a sentence's result is the same in any company."""
    longest_first = sorted(range(len(tokens)), key=lambda row: -len(tokens[row]))
    for length, same in groupby(longest_first, key=lambda row: len(tokens[row])):
        rows = list(same)
        calls = math.ceil(len(rows) * length / TOKENS_PER_CALL)
        yield from (rows[start::calls] for start in range(min(calls, len(rows))))
