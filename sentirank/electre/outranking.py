"""ELECTRE-III on bare arrays: checks the input, runs the kernel, and reads off the preorders."""

from bisect import bisect_right
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from sentirank.electre import kernel
from sentirank.electre.kernel import Floats, Ints, Problem
from sentirank.support.errors import SentiRankError, TooManyError

MOST_ALTERNATIVES = 50_000
DEFAULT_DISTILLATION = (-0.15, 0.3)
_WORTH_A_THREAD = 300


@dataclass(frozen=True)
class Linear:
    """The threshold alpha × value + beta, stated on the worse value or, if inverse, the better."""

    alpha: float
    beta: float
    mode: Literal["direct", "inverse"] = "direct"


Threshold = float | Linear | None
Thresholds = Threshold | Sequence[Threshold] | Floats


@dataclass(frozen=True)
class Outranking:
    """The result, in row order. Ranks and classes count from 1, the best."""

    ranks: Ints
    descending: Ints
    ascending: Ints
    _problem: Problem = field(repr=False)

    @property
    def median(self) -> Ints:
        """Classes of the median preorder."""
        keys = self.ranks * (2 * len(self.ranks) + 1) + self.descending + self.ascending
        return np.unique(keys, return_inverse=True)[1] + 1

    def relation(self, a: int, b: int) -> str:
        """Row a against row b: P+ (preferred), P-, I (indifferent) or R (incomparable)."""
        down, up = self.descending, self.ascending
        holds = down[a] <= down[b] and up[a] <= up[b]
        yields = down[b] <= down[a] and up[b] <= up[a]
        return ("I" if yields else "P+") if holds else ("P-" if yields else "R")

    def credibility(self) -> Floats:
        """The n×n matrix, made on demand."""
        return kernel.credibility(self._problem)

    def net_credibility(self, rows: Sequence[int] | Ints) -> Floats:
        return kernel.net_credibility(self._problem, np.array(rows, dtype=np.int64))


def electre3(
    table: ArrayLike,
    weights: ArrayLike,
    q: Thresholds,
    p: Thresholds,
    v: Thresholds = None,
    *,
    maximise: bool | Sequence[bool] = True,
    names: Sequence[str] | None = None,
    distillation: tuple[float, float] = DEFAULT_DISTILLATION,
) -> Outranking:
    """Rank the rows of an (items × criteria) table.

    `weights`, `q`, `p`, `v` and `maximise` are each one value or one per criterion; a `v` of None
    is no veto. `names` are the criteria's, for errors. `distillation` is (alpha, beta) of s(x).
    """
    values = _numbers(table, "The table")
    if values.ndim != 2 or not values.shape[1]:
        raise SentiRankError("The table needs a row per item and at least one criterion.")
    check_size(len(values))
    values = values.T
    count = len(values)
    names = names or [f"criterion {j + 1}" for j in range(count)]

    def require(holds: Any, fault: str) -> None:
        if not holds.all():
            raise SentiRankError(f"{names[np.nonzero(~holds)[0][0]]}: {fault}.")

    require(np.isfinite(values), "every value must be a finite number, not NaN or missing")
    shares = _numbers(_each(weights, count, "weights"), "The weights")
    require(np.isfinite(shares) & (shares >= 0), "its weight must be a number, 0 or more")
    if not shares.any():
        raise SentiRankError(f"All weights are 0 ({', '.join(names)}). Make one positive.")
    shares = shares / shares.max()
    signs = np.where(_each(maximise, count, "maximise"), 1.0, -1.0)
    q_at, p_at, v_at = np.broadcast_arrays(
        *(
            _threshold_values(_each(given, count, name), values, signs, names)
            for name, given in (("q", q), ("p", p), ("v", v))
        )
    )
    # Slack for binary rounding, in proportion to the column, so that any unit works.
    slack = 1e-12 * np.abs(values).max(axis=1, keepdims=True, initial=0.0)
    require(np.isfinite(q_at) & np.isfinite(p_at) & ~np.isnan(v_at), "thresholds must be numbers")
    require(q_at >= -slack, "q must not be negative")
    require(q_at <= p_at + slack, "q must not exceed p")
    require(p_at <= v_at + slack, "p must not exceed v")
    vetoes = np.flatnonzero(np.isfinite(v_at).all(axis=1))
    v_at = np.where(np.isfinite(v_at), v_at, p_at)
    p_slope, v_slope = (1 / np.maximum(width, 1e-300) for width in (p_at - q_at, v_at - p_at))
    limits = np.stack([q_at + slack, p_at - slack, p_at, p_slope, p_at + slack, v_at - slack, v_at, v_slope])
    return _exploit(
        Problem(
            np.ascontiguousarray(values * signs[:, None]),
            np.ascontiguousarray(limits[..., 0] if limits.shape[2] == 1 else limits),
            shares / shares.sum(),
            vetoes,
            np.empty((0, 0)),
            np.arange(values.shape[1]),
            *_checked(distillation),
        )
    )


def from_credibility(matrix: ArrayLike, distillation: tuple[float, float] = DEFAULT_DISTILLATION) -> Outranking:
    """Rank from a given credibility matrix, whose entry [a, b] is for "a outranks b"."""
    given = np.ascontiguousarray(_numbers(matrix, "The credibility matrix")) + 0.0  # no -0.0
    n = len(given)
    if given.shape != (n, n) or not ((given >= 0) & (given <= 1)).all():
        raise SentiRankError("The credibility matrix must be square, with values from 0 to 1.")
    nothing = (np.empty((0, n)), np.empty((8, 0)), np.empty(0), np.empty(0, np.int64))
    return _exploit(Problem(*nothing, given, np.arange(n), *_checked(distillation)))


def check_size(count: int) -> None:
    if count > MOST_ALTERNATIVES:
        raise TooManyError(
            f"{count:,} items are too many to rank: the limit is {MOST_ALTERNATIVES:,}. "
            "Narrow them first, with a must or a limit such as a city or a price."
        )


def warm_up() -> None:
    """Compile the kernel, or load it from the cache."""
    electre3([[0.0], [1.0]], 1, 0, 0).net_credibility([0])


def _exploit(problem: Problem) -> Outranking:
    n = len(problem.ids)
    # The kernel shortlists the first pairs it meets, which in a sorted table would leave together.
    order = np.argsort(np.arange(n) * 0.6180339887 % 1)

    def distil(side: int) -> Ints:
        shuffled = problem._replace(values=problem.values.take(order, 1), ids=order.copy())
        return kernel.distil(shuffled, side)

    if n < _WORTH_A_THREAD:
        down, worst_first = distil(1), distil(-1)
    else:
        with ThreadPoolExecutor(1) as pool:
            other = pool.submit(distil, -1)
            down, worst_first = distil(1), other.result()
    up = worst_first.max(initial=0) + 1 - worst_first
    return Outranking(_layers(down, up), down, up, problem)


def _layers(down: Ints, up: Ints) -> Ints:
    """A rank is the length of the longest chain of preference that ends at the item."""
    points = list(zip(down.tolist(), up.tolist(), strict=True))
    lowest_up: list[int] = []
    ranks = {}
    for point in sorted(set(points)):
        layer = bisect_right(lowest_up, point[1])
        lowest_up[layer : layer + 1] = [point[1]]
        ranks[point] = layer + 1
    return np.array([ranks[point] for point in points], dtype=np.int64)


def _numbers(given: Any, what: str) -> Floats:
    try:
        return np.asarray(given, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise SentiRankError(f"{what} must hold only numbers, in rows of one length.") from error


def _each(given: Any, count: int, what: str) -> list[Any]:
    each = list(given) if np.iterable(given) else [given] * count
    if len(each) != count:
        raise SentiRankError(f"{what} has {len(each)} values, but there are {count} criteria.")
    return each


def _threshold_values(thresholds: list[Threshold], values: Floats, signs: Floats, names: Sequence[str]) -> Floats:
    """(criteria, 1), or (criteria, n) if any is linear: the threshold when that item is worse."""
    constants = [0 if isinstance(t, Linear) else np.inf if t is None else t for t in thresholds]
    at = _numbers(constants, "Thresholds")[:, None]
    for j, threshold in enumerate(thresholds):
        if isinstance(threshold, Linear):
            divisor = 1 - signs[j] * threshold.alpha if threshold.mode == "inverse" else 1
            if divisor <= 0:
                raise SentiRankError(f"{names[j]}: alpha is too large for an inverse threshold.")
            at = np.broadcast_to(at, values.shape).copy()
            at[j] = (threshold.alpha * values[j] + threshold.beta) / divisor
    return at


def _checked(distillation: tuple[float, float]) -> tuple[float, float]:
    alpha, beta = map(float, distillation)
    if not (0 <= beta < np.inf and 0 <= alpha + beta < np.inf):
        raise SentiRankError("The distillation threshold alpha × x + beta must not be negative.")
    return alpha, beta
