"""The model's files, and running them: an int8 ONNX graph, its tokenizer and its settings."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentirank.support.errors import SentiRankError

Array = NDArray[np.float32]

CONFIG, TOKENIZER, WEIGHTS, CARD = "model.json", "tokenizer.json", "model.onnx", "README.md"
SHIPPED = Path(__file__).with_name("shipped")
OUTPUTS = 5  # mentioned, then the four polarities
TOKENS_PER_CALL = 320  # enough to pay for streaming the weights, few enough to stay in cache


class Prediction(NamedTuple):
    logits: Array  # (sentences, aspects, OUTPUTS)
    meanings: Array  # each sentence as one vector
    words: Array  # the sum of its telling words' vectors


def locate(model: str | None) -> Path:
    """The folder of the shipped model, of a named folder, or of a model on the Hugging Face hub."""
    if model is None:
        return SHIPPED
    folder = Path(model).expanduser()
    if folder.exists() or model.count("/") != 1 or model.startswith((".", "/", "~")):
        return folder.resolve()
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(model, allow_patterns=[CONFIG, TOKENIZER, WEIGHTS]))
    except Exception as error:
        raise SentiRankError(
            f"{model} is no folder, and the hub did not give it ({type(error).__name__}). Check the name."
        ) from error


def read_config(folder: Path) -> dict[str, Any]:
    try:
        config: dict[str, Any] = json.loads((folder / CONFIG).read_bytes())
        config["sha256"], config["encoder"]["hidden_size"], config["width"], config["domains"]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise _damaged(folder / CONFIG) from error
    return config


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Model:
    """A model's files, loaded. It is safe across threads."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self.config = read_config(folder)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a call per core is faster than cores sharing a call
        options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
        options.log_severity_level = 3
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        except Exception as error:
            raise _damaged(folder / TOKENIZER) from error
        weights = (folder / WEIGHTS).read_bytes() if (folder / WEIGHTS).is_file() else b""
        if hashlib.sha256(weights).hexdigest() != self.config["sha256"]:
            raise _damaged(folder / WEIGHTS)
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._tokenizer.enable_truncation(self.config["encoder"]["max_position_embeddings"])

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        return [encoding.ids for encoding in self._tokenizer.encode_batch_fast(list(texts))]

    def describe(self, descriptions: Sequence[str]) -> dict[str, Array]:
        """The inputs that stand for these aspects in `hear`."""
        hidden = self.config["encoder"]["hidden_size"]
        blank = {
            "queries": np.zeros((1, self.config["width"]), np.float32),
            "cues": np.zeros((1, 1, hidden), np.float32),
        }
        tokens = self.tokens(descriptions)
        queries, cues = [], np.zeros((len(tokens), max(map(len, tokens)), hidden), np.float32)
        for index, ids in enumerate(tokens):
            query, own = self._session.run(["own_query", "own_cues"], {"ids": [ids], **blank})
            queries.append(query[0])
            cues[index, : len(ids)] = own[0]
        return {"queries": np.stack(queries), "cues": cues}

    def hear(self, sentences: Sequence[str], aspects: dict[str, Array]) -> Prediction:
        tokens = self.tokens(sentences)
        shapes = [(len(aspects["queries"]), OUTPUTS), (self.config["width"],), aspects["cues"].shape[2:]]
        heard = Prediction(*(np.empty((len(tokens), *shape), np.float32) for shape in shapes))

        def read(rows: list[int]) -> None:
            inputs = {"ids": np.array([tokens[row] for row in rows], np.int64), **aspects}
            logits, meanings, cues = self._session.run(["logits", "own_query", "own_cues"], inputs)
            heard.logits[rows], heard.meanings[rows] = logits, meanings
            heard.words[rows] = cues.sum(axis=1)

        with ThreadPoolExecutor(cores()) as pool:
            list(pool.map(read, _same_length_groups(tokens)))
        return heard


@cache
def load_model(folder: Path, sha256: str) -> Model:
    """Shared by all catalogues. The checksum is in the key, as the folder may be retrained."""
    return Model(folder)


def _same_length_groups(tokens: list[list[int]]) -> Iterator[list[int]]:
    """With no padding, a sentence's result is the same in any company."""
    longest_first = sorted(range(len(tokens)), key=lambda row: -len(tokens[row]))
    for length, same in groupby(longest_first, key=lambda row: len(tokens[row])):
        rows = list(same)
        calls = -(-len(rows) * length // TOKENS_PER_CALL)
        yield from (rows[start::calls] for start in range(min(calls, len(rows))))


def _damaged(path: Path) -> SentiRankError:
    cure = "Reinstall SentiRank" if path.parent == SHIPPED else "Copy or train the model again"
    return SentiRankError(f"The model file {path} is missing or damaged. {cure}.")
