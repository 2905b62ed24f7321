"""Word clusters and lexicons, most of them built from the review text at hand."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from scipy.sparse import coo_array
from sklearn.cluster import MiniBatchKMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.preprocessing import normalize

from sentirank import plugin

RAREST = 3
CLUSTER_SIZES = (60, 20, 7)  # words per cluster
FEWEST_WORDS, MOST_WORDS = 200, 8000  # that are clustered
NEIGHBOUR_GAPS = (1, 1, 2, 3)  # the next word counts twice
CONTEXT_SMOOTHING = 0.75  # word2vec's exponent, which keeps rare contexts from dominating
DIMENSIONS = 100
PSEUDO_COUNT = 4  # on each side of a word's odds
RIDGE = 1.5
WIDENED_GAIN = 2.0  # undoes the ridge's shrinking
LISTED_GAIN = 0.5  # so that a word that only leans one way is not counted as praise or blame
FAINTEST = 0.2  # of a widened score that is kept


def clusters(sentences: Sequence[list[str]]) -> dict[str, list[str]]:
    """K-means at three grains, on the positive PMI of neighbouring words, compressed by SVD."""
    counts = Counter(word for words in sentences for word in words)
    index = {word: n for n, (word, count) in enumerate(counts.most_common(MOST_WORDS)) if count >= RAREST}
    if len(index) < FEWEST_WORDS:
        return {}
    padding = [""] * max(NEIGHBOUR_GAPS)  # so that no pair spans two sentences
    stream = np.array([index.get(word, -1) for words in sentences for word in (*words, *padding)])
    pairs = np.concatenate([np.stack([stream[:-gap], stream[gap:]]) for gap in NEIGHBOUR_GAPS], axis=1)
    pairs = pairs[:, (pairs >= 0).all(axis=0)]
    together = coo_array((np.ones(pairs.shape[1]), pairs), (len(index), len(index))).tocsr()
    together = (together + together.T).tocoo()
    totals = together.sum(axis=0)
    contexts = totals**CONTEXT_SMOOTHING / (totals**CONTEXT_SMOOTHING).sum()
    together.data = np.maximum(np.log(together.data / totals[together.row] / contexts[together.col]), 0)
    space = normalize(TruncatedSVD(DIMENSIONS, random_state=0).fit_transform(together.tocsr()))
    grains = [
        MiniBatchKMeans(len(index) // size, n_init=1, random_state=0, batch_size=4096).fit_predict(space)
        for size in CLUSTER_SIZES
    ]
    return {word: [f"cluster {g} {labels[n]}" for g, labels in enumerate(grains)] for word, n in index.items()}


def listed() -> dict[str, float]:
    """A ready-made lexicon, as the paper has too."""
    scores = plugin.Wording("polar", __package__)["scores"]
    return {word: LISTED_GAIN * int(score) for score, words in scores.items() for word in words.split()}


def association(examples: Iterable[tuple[Iterable[str], bool]]) -> dict[str, float]:
    """PMI(word, label) - PMI(word, not label), smoothed."""
    counts = {True: Counter[str](), False: Counter[str]()}
    for words, label in examples:
        counts[label].update(set(words))
    share = (counts[True].total() + 1) / (counts[True].total() + counts[False].total() + 2)

    def odds(word: str) -> float:
        return (counts[True][word] / share + PSEUDO_COUNT) / (counts[False][word] / (1 - share) + PSEUDO_COUNT)

    everywhere = counts[True] + counts[False]
    return {word: round(math.log(odds(word)) / 2, 3) for word, count in everywhere.items() if count >= RAREST}


def widened(lexicon: Mapping[str, float], words: Sequence[str], vectors: Any) -> dict[str, float]:
    """A score for each of `words`: what their `vectors` predict, from those that the lexicon has."""
    known = [row for row, word in enumerate(words) if word in lexicon]
    x, y = vectors[known], np.array([lexicon[words[row]] for row in known], np.float32)
    weights = np.linalg.solve(
        x.T @ x + RIDGE * np.eye(x.shape[1], dtype=np.float32), x.T @ (y - y.mean() if known else y)
    )
    scores = WIDENED_GAIN * (vectors @ weights)
    return {words[row]: round(float(scores[row]), 2) for row in np.flatnonzero(abs(scores) >= FAINTEST).tolist()}
