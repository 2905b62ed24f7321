"""The model's files, and running them: an int8 ONNX graph, its tokenizer and its settings."""

import json
import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from sentirank.reading import hub
from sentirank.reading.meaning import STATES, Vectors, head_for, words_at
from sentirank.reading.runtime import CONFIG, damaged, open_files
from sentirank.records.meaning import VECTOR_SIZE, Asked
from sentirank.records.polarity import POLARITIES

Array = NDArray[np.float32]

SHIPPED = Path(__file__).with_name("shipped")

# The last axis of the model's logits, and of any analyser's chances.
MENTION = 0
POLARITY = slice(1, None)  # in the order of POLARITIES
OUTPUTS = 1 + len(POLARITIES)

TOKENS_PER_CALL = 320  # enough to pay for streaming the weights, few enough to stay in cache


class Prediction(NamedTuple):
    logits: Array  # (sentences, aspects, OUTPUTS)
    meanings: Array  # each sentence as one vector
    cues: Array  # the sum of its telling words' vectors
    vectors: Vectors | None = None  # for evidence, from the model that has a head for it


class EncodedAspects(NamedTuple):
    """Aspects as the model takes them. The fields are named as its inputs are."""

    queries: Array  # (aspects, width)
    cues: Array  # (aspects, tokens, hidden size)


class ModelConfig(TypedDict):
    """What model.json holds."""

    sha256: str  # of the weights
    encoder: dict[str, Any]  # as transformers writes it
    width: int  # of a query, and of a sentence's meaning
    domains: list[str]  # those that it was trained on


def locate(model: str | None) -> Path:
    """The folder of the shipped model, of a named folder, or of a model on the Hugging Face hub."""
    if model is None:
        return SHIPPED
    return hub.folder_of(model) if hub.is_hub_id(model) else Path(model).expanduser().resolve()


def read_config(folder: Path) -> ModelConfig:
    try:
        config: ModelConfig = json.loads((folder / CONFIG).read_bytes())
        complete = ModelConfig.__required_keys__ <= set(config) and "hidden_size" in config["encoder"]
    except (OSError, ValueError, TypeError) as error:
        raise damaged(folder / CONFIG) from error
    if not complete:
        raise damaged(folder / CONFIG)
    return config


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Model:
    """A model's files, loaded. It is safe across threads."""

    def __init__(self, folder: Path) -> None:
        self.config = read_config(folder)
        self.head = head_for(self.config["sha256"])
        self._session, self._tokenizer = open_files(folder, self.head.tap if self.head else b"")
        self._tokenizer.enable_truncation(self.config["encoder"]["max_position_embeddings"])

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        return [encoding.ids for encoding in self._tokenizer.encode_batch_fast(list(texts))]

    def describe(self, descriptions: Sequence[str]) -> EncodedAspects:
        """The inputs that stand for these aspects in `predict`."""
        hidden = self.config["encoder"]["hidden_size"]
        tokens = self.tokens(descriptions)
        queries = np.empty((len(tokens), self.config["width"]), np.float32)
        cues = np.zeros((len(tokens), max(map(len, tokens)), hidden), np.float32)
        for index, ids in enumerate(tokens):
            (query,), (own_cues,) = self._read_alone(ids, ["own_query", "own_cues"])
            queries[index] = query
            cues[index, : len(ids)] = own_cues
        return EncodedAspects(queries, cues)

    def predict(self, sentences: Sequence[str], aspects: EncodedAspects) -> Prediction:
        tokens = self.tokens(sentences)
        vectors = np.empty((len(tokens), VECTOR_SIZE), np.int8)
        outputs = ["logits", "own_query", "own_cues", *([STATES] if self.head else [])]
        prediction = Prediction(
            logits=np.empty((len(tokens), len(aspects.queries), OUTPUTS), np.float32),
            meanings=np.empty((len(tokens), self.config["width"]), np.float32),
            cues=np.empty((len(tokens), self.config["encoder"]["hidden_size"]), np.float32),
            vectors=vectors if self.head else None,
        )

        def fill(rows: list[int]) -> None:
            inputs = {"ids": np.array([tokens[row] for row in rows], np.int64), **aspects._asdict()}
            logits, meanings, cues, *states = self._session.run(outputs, inputs)
            prediction.logits[rows] = logits
            prediction.meanings[rows] = meanings
            prediction.cues[rows] = cues.sum(axis=1)
            if self.head:
                vectors[rows] = self.head.vectors(*states)

        with ThreadPoolExecutor(cores()) as pool:
            list(pool.map(fill, _same_length_groups(tokens)))
        return prediction

    def asked(self, question: str) -> Asked:
        assert self.head
        encoding = self._tokenizer.encode(question)
        (states,) = self._read_alone(encoding.ids, [STATES])
        return self.head.asked(states, words_at(question, encoding.offsets))

    def offsets(self, texts: Sequence[str]) -> list[list[tuple[int, int]]]:
        """Where each token stands in its text."""
        return [encoding.offsets for encoding in self._tokenizer.encode_batch(list(texts))]

    def _read_alone(self, ids: list[int], outputs: list[str]) -> list[Array]:
        hidden = self.config["encoder"]["hidden_size"]
        blank = EncodedAspects(np.zeros((1, self.config["width"]), np.float32), np.zeros((1, 1, hidden), np.float32))
        return list(self._session.run(outputs, {"ids": [ids], **blank._asdict()}))


Predictor = Callable[[Sequence[str]], Prediction]
"""A model that has been told its aspects."""


@cache
def load_model(folder: Path, sha256: str) -> Model:
    """Shared by all catalogues. The checksum is in the key, as the folder may be retrained."""
    return Model(folder)


@cache
def shipped_model() -> Model:
    return load_model(SHIPPED, read_config(SHIPPED)["sha256"])


def _same_length_groups(tokens: list[list[int]]) -> Iterator[list[int]]:
    """With no padding, a sentence's result is the same in any company."""
    longest_first = sorted(range(len(tokens)), key=lambda row: -len(tokens[row]))
    for length, same in groupby(longest_first, key=lambda row: len(tokens[row])):
        rows = list(same)
        calls = math.ceil(len(rows) * length / TOKENS_PER_CALL)
        yield from (rows[start::calls] for start in range(min(calls, len(rows))))
