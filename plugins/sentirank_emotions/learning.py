"""Fits the emotion reader."""

import io
import json
from pathlib import Path
from typing import Any

import numpy as np

from sentirank import plugin
from sentirank_emotions.reader import BUCKETS, LABELS, LENGTH_DAMPING, features

say = plugin.Wording("sentences", __package__)

FEWEST_ROWS = 100
HELD_BACK = 5  # one row in this many, for setting the thresholds
PSEUDO_COUNT = 0.5  # of each feature, in naive Bayes's ratio
LEAST_SCALE = 0.25  # so that a feature which tells nothing alone may still count in company
THRESHOLDS = np.linspace(-3, 1, 21)  # the margins that are tried; mostly below 0, since each emotion is rare


def read_rows(file: Path) -> tuple[list[str], Any]:
    """Texts, and a (texts, LABELS) array of which labels each has."""
    try:
        rows = [json.loads(line) for line in file.read_text(encoding="utf-8-sig").split("\n") if line.strip()]
        return [row["text"] for row in rows], np.array([[label in row["emotions"] for label in LABELS] for row in rows])
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise plugin.SentiRankError(say("errors.not_rows", file=file, error=error)) from error


def f1(truth: Any, said: Any) -> Any:
    return 2 * (truth & said).sum(0) / np.maximum(truth.sum(0) + said.sum(0), 1)


def fit(file: Path) -> bytes:
    """Logistic regression with naive Bayes scaling. Thresholds are set on a fifth of the rows, held back."""
    with plugin.needs_extra("classic"):
        from scipy.sparse import csr_array
        from sklearn.linear_model import LogisticRegression
    texts, truth = read_rows(file)
    held = np.arange(len(texts)) % HELD_BACK == 0
    if len(texts) < FEWEST_ROWS or not truth[~held].any(axis=0).all():
        raise plugin.SentiRankError(say("errors.too_few", file=file, fewest=FEWEST_ROWS, labels=", ".join(LABELS)))
    found = [features(text) for text in texts]
    sizes = np.array([len(each) for each in found])
    starts = np.concatenate([[0], sizes.cumsum()]).astype(np.int32)
    x = csr_array(
        (np.repeat(sizes**-LENGTH_DAMPING, sizes), np.concatenate(found).astype(np.int32), starts),
        (len(texts), BUCKETS),
    )

    def weights_from(rows: Any, y: Any) -> Any:
        with_it = x[rows & y].sum(0) + PSEUDO_COUNT
        without = x[rows & ~y].sum(0) + PSEUDO_COUNT * (~y).sum() / y.sum()
        telling = np.abs(np.log(with_it / with_it.sum() * without.sum() / without)) + LEAST_SCALE
        fitted = LogisticRegression(C=1.0, solver="liblinear", dual=True, random_state=0).fit(
            csr_array(x[rows] * telling), y[rows]
        )
        return fitted.coef_.ravel() * telling, fitted.intercept_.item()

    weights = np.zeros((BUCKETS, len(LABELS)))
    bias = np.zeros(len(LABELS))
    for column, y in enumerate(truth.T):
        trial, intercept = weights_from(~held, y)
        best = THRESHOLDS[f1(y[held, None], (x[held] @ trial + intercept)[:, None] >= THRESHOLDS).argmax()]
        weights[:, column], intercept = weights_from(np.ones(len(y), bool), y)
        bias[column] = intercept - best
    scale = np.abs(weights).max(axis=0) / np.iinfo(np.int8).max
    buffer = io.BytesIO()
    np.savez_compressed(
        buffer,
        weights=np.round(weights / scale).astype(np.int8),
        scale=scale.astype(np.float32),
        bias=bias.astype(np.float32),
    )
    return buffer.getvalue()
