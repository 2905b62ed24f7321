"""A second look at the few sentences that could decide an answer: each is read beside the question, token by token."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sentirank.reading.folders import MULTILINGUAL, SHIPPED
from sentirank.reading.language import language_of_sentence
from sentirank.reading.meaning import shipped_head
from sentirank.reading.model import Array, Model, shipped_model
from sentirank.records.opinion import ENGLISH

INPUTS = ("asked", "said", "places")


def reranked(question: str, sentences: Sequence[tuple[str, str]]) -> Array:
    """(2, sentences): the logits of "bears on it" and of "affirms it". Each comes with its review's language."""
    folders = {
        text: SHIPPED if language_of_sentence(text, language) == ENGLISH else SHIPPED / MULTILINGUAL
        for text, language in sentences
    }
    logits: dict[str, Array] = {}
    for folder in set(folders.values()):
        texts = sorted(text for text, own in folders.items() if own == folder)
        logits.update(zip(texts, _by(shipped_model(folder), question, texts).T, strict=True))
    return np.array([logits[text] for text, _ in sentences], np.float32).reshape(-1, 2).T


def _by(model: Model, question: str, sentences: Sequence[str]) -> Array:
    asked, *said = model.states([question, *sentences])
    inputs = asked, np.concatenate(said), token_places([*map(len, said)])
    reranker = shipped_head().reranker(model.config["sha256"])
    return np.concatenate(reranker.run(None, dict(zip(INPUTS, inputs, strict=True))))


def token_places(lengths: Sequence[int]) -> NDArray[np.int64]:
    """(sentences, longest): where each token stands when all lie end to end. Padding stands one past the last."""
    ends = np.cumsum(lengths)[:, None]
    places = ends - np.array(lengths)[:, None] + np.arange(max(lengths))
    return np.asarray(np.where(places < ends, places, ends[-1]), np.int64)
