"""The evidence head: it reads the review encoders' states, and gives sentences and questions their vectors."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentirank.reading.runtime import damaged, session_of
from sentirank.reading.wordclasses import is_function_word
from sentirank.records.meaning import MARKED_TOKENS, THING_KINDS, Asked
from sentirank.support.memo import Memo

SETTINGS, QUESTIONS = "evidence.json", "questions.onnx"
STATES = "token_states"
FOLDER = Path(__file__).with_name("evidence")
WORD = re.compile(r"[^\W_]+")

Vectors = NDArray[np.int8]


class SentenceHead:
    """The part that reads one encoder's sentences."""

    def __init__(self, file: Path) -> None:
        self._session = _session(file)

    def vectors(self, states: NDArray[np.float32]) -> Vectors:
        """`states` are of sentences of one length."""
        vectors, marks = self._session.run(None, {STATES: states})
        bits = np.zeros((len(states), len(THING_KINDS), MARKED_TOKENS), bool)
        bits[..., : marks.shape[1]] = marks[:, :MARKED_TOKENS].transpose(0, 2, 1)
        return np.concatenate([vectors, np.packbits(bits.reshape(len(states), -1), axis=1).view(np.int8)], axis=1)


class MeaningHead:
    def __init__(self, folder: Path) -> None:
        self._folder, self._sessions = folder, Memo()
        try:
            settings = json.loads((folder / SETTINGS).read_bytes())
            self.id: str = settings["id"]
            self.encoders: dict[str, str] = settings["encoders"]
            """By the checksum of each model whose states it can read, the file that reads them."""
            self._rerankers: dict[str, str] = settings["rerankers"]
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise damaged(folder / SETTINGS) from error

    def asked(self, states: NDArray[np.float32], words: Sequence[str]) -> Asked:
        """`words` has the word of each token."""
        (subject,), ((bias,),), (weights,), (stance,) = self._opened(QUESTIONS).run(None, {STATES: states})
        by_word = defaultdict[str, float](float)
        for word, weight in zip(words, weights.tolist(), strict=True):
            by_word[word.lower()] += weight
        return Asked(
            subject, float(bias), {word: weight for word, weight in by_word.items() if is_telling(word)}, stance
        )

    def reranker(self, encoder_checksum: str) -> Any:
        return self._opened(self._rerankers[encoder_checksum])

    def _opened(self, file: str) -> Any:
        return self._sessions(file, lambda: _session(self._folder / file))


def _session(file: Path) -> Any:
    try:
        return session_of(file)
    except Exception as error:
        raise damaged(file) from error


@cache
def shipped_head() -> MeaningHead:
    return MeaningHead(FOLDER)


def head_for(encoder_checksum: str) -> SentenceHead | None:
    file = shipped_head().encoders.get(encoder_checksum)
    return SentenceHead(FOLDER / file) if file else None


def is_telling(word: str) -> bool:
    """Whether it is worth looking for."""
    return len(word) > 1 and not is_function_word(word.lower())


def words_at(text: str, offsets: Sequence[tuple[int, int]]) -> list[str]:
    """The word that each token is a part of, or ""."""
    word_at = {index: word[0] for word in WORD.finditer(text) for index in range(*word.span())}
    return [word_at.get(start, "") if stop > start else "" for start, stop in offsets]
