"""The trained emotion reader: a linear model over hashed words, word pairs and word parts."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from sentirank import plugin

say = plugin.Wording("sentences", __package__)

EMOTIONS = ("anger", "disgust", "fear", "joy", "sadness", "surprise")
LABELS = (*EMOTIONS, "neutral")
BUCKETS = 2**17
WEIGHTS = Path(__file__).with_name("reader.npz")
_TOKEN = re.compile(r"[\w']+|[!?]+|\.\.+|[:;]-?[()dp]|[^\w\s\x00-\x7f]")
_NEGATION = re.compile(say["patterns"]["negation"])
NEGATED_WORDS = 3  # after a negation
STEM_LETTERS = (4, 5, 6)
LENGTH_DAMPING = 0.25  # a text's features are divided by their count to this power, so that long texts do not shout


def features(text: str) -> list[int]:
    words = _TOKEN.findall(text.lower().replace("’", "'"))
    found = {bucket for word in words for bucket in _word_features(word)}
    found |= {_bucket(f"{a} {b}") for a, b in pairwise(["^", *words, "$"])}
    for index, word in enumerate(words):
        if _NEGATION.fullmatch(word):
            found |= {_bucket(f"not {later}") for later in words[index + 1 : index + 1 + NEGATED_WORDS]}
    return list(found)


def read(texts: Sequence[str], path: Path = WEIGHTS) -> list[list[str]]:
    """The labels of each text: those past their thresholds, or else the nearest."""
    weights, bias = _weights_and_bias(path)
    found = []
    for text in texts:
        buckets = features(text)
        margins = weights[buckets].sum(axis=0) / len(buckets) ** LENGTH_DAMPING + bias
        found.append([label for label, margin in zip(LABELS, margins, strict=True) if margin >= min(0, margins.max())])
    return found


@cache
def version() -> str:
    return f"emotions {crc32(WEIGHTS.read_bytes()):08x}"


@lru_cache(maxsize=100_000)
def _word_features(word: str) -> tuple[int, ...]:
    stems = {f"{word[:length]}-" for length in STEM_LETTERS if len(word) >= length}
    return tuple(map(_bucket, {word, *stems}))


def _bucket(feature: str) -> int:
    return crc32(feature.encode()) % BUCKETS


@cache
def _weights_and_bias(path: Path) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    with np.load(path) as stored:
        return stored["weights"].astype(np.float32) * stored["scale"], stored["bias"]
