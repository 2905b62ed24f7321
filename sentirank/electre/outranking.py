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
from sentirank.support.wording import Wording

say = Wording("decisions")

MOST_ALTERNATIVES = 50_000
DEFAULT_DISTILLATION = (-0.15, 0.3)
_WORTH_A_THREAD = 300  # alternatives
_ROUNDING = 1e-12  # of a column's largest value: far above binary rounding, far below any real difference
_NARROWEST = 1e-300  # where two thresholds are equal, the slope between them stays finite
_LIMITS = 8  # per criterion, in the kernel's Problem
_GOLDEN_RATIO = 0.6180339887  # its multiples spread evenly, so it shuffles with no random state
_BEST_FIRST, _WORST_FIRST = 1, -1  # the kernel's two distillations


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
        _, classes = np.unique(keys, return_inverse=True)
        return classes + 1

    def relation(self, a: int, b: int) -> str:
        """Row a against row b: P+ (preferred), P-, I (indifferent) or R (incomparable)."""
        if self._never_behind(a, b):
            return "I" if self._never_behind(b, a) else "P+"
        return "P-" if self._never_behind(b, a) else "R"

    def _never_behind(self, a: int, b: int) -> bool:
        return bool(self.descending[a] <= self.descending[b] and self.ascending[a] <= self.ascending[b])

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
    values = _numbers(table, say("input.table"))
    if values.ndim != 2 or not values.shape[1]:
        raise SentiRankError(say("electre.shape"))
    check_size(len(values))
    values = values.T
    count = len(values)
    names = names or [say("electre.criterion", number=j + 1) for j in range(count)]

    def require(holds: Any, fault: str) -> None:
        if not holds.all():
            sound = holds.reshape(count, -1).all(axis=1)
            raise SentiRankError(say(fault, name=names[sound.argmin()]))

    require(np.isfinite(values), "criterion.value")
    shares = _numbers(_each(weights, count, "weights"), say("input.weights"))
    require(np.isfinite(shares) & (shares >= 0), "criterion.weight")
    if not shares.any():
        raise SentiRankError(say("electre.no_weight", names=", ".join(names)))
    shares = shares / shares.max()
    signs = np.where(_each(maximise, count, "maximise"), 1.0, -1.0)
    q_at, p_at, v_at = np.broadcast_arrays(
        *(
            _threshold_values(_each(given, count, name), values, signs, names)
            for name, given in (("q", q), ("p", p), ("v", v))
        )
    )
    # Slack for binary rounding, in proportion to the column, so that any unit works.
    slack = _ROUNDING * np.abs(values).max(axis=1, keepdims=True, initial=0.0)
    require(np.isfinite(q_at) & np.isfinite(p_at) & ~np.isnan(v_at), "criterion.thresholds")
    require(q_at >= -slack, "criterion.negative_q")
    require(q_at <= p_at + slack, "criterion.q_over_p")
    require(p_at <= v_at + slack, "criterion.p_over_v")
    vetoes = np.flatnonzero(np.isfinite(v_at).all(axis=1))
    v_at = np.where(np.isfinite(v_at), v_at, p_at)
    p_slope, v_slope = (1 / np.maximum(width, _NARROWEST) for width in (p_at - q_at, v_at - p_at))
    limits = np.stack([q_at + slack, p_at - slack, p_at, p_slope, p_at + slack, v_at - slack, v_at, v_slope])
    if limits.shape[-1] == 1:  # no threshold varies with the value
        limits = limits.squeeze(-1)
    alpha, beta = _checked(distillation)
    problem = Problem(
        values=np.ascontiguousarray(values * signs[:, None]),
        limits=np.ascontiguousarray(limits),
        weights=shares / shares.sum(),
        vetoes=vetoes,
        given=np.empty((0, 0)),
        ids=np.arange(values.shape[1]),
        alpha=alpha,
        beta=beta,
    )
    return _exploit(problem)


def from_credibility(matrix: ArrayLike, distillation: tuple[float, float] = DEFAULT_DISTILLATION) -> Outranking:
    """Rank from a given credibility matrix, whose entry [a, b] is for "a outranks b"."""
    given = np.ascontiguousarray(_numbers(matrix, say("input.credibility"))) + 0.0  # no -0.0
    n = len(given)
    if given.shape != (n, n) or not ((given >= 0) & (given <= 1)).all():
        raise SentiRankError(say("electre.not_square"))
    alpha, beta = _checked(distillation)
    problem = Problem(
        values=np.empty((0, n)),
        limits=np.empty((_LIMITS, 0)),
        weights=np.empty(0),
        vetoes=np.empty(0, np.int64),
        given=given,
        ids=np.arange(n),
        alpha=alpha,
        beta=beta,
    )
    return _exploit(problem)


def check_size(count: int) -> None:
    if count > MOST_ALTERNATIVES:
        raise TooManyError(say("electre.too_many", count=count, limit=MOST_ALTERNATIVES))


def warm_up() -> None:
    """Compile the kernel, or load it from the cache."""
    electre3([[0.0], [1.0]], 1, 0, 0).net_credibility([0])


def _exploit(problem: Problem) -> Outranking:
    n = len(problem.ids)
    # The kernel shortlists the first pairs it meets, which in a sorted table would leave together.
    order = np.argsort(np.arange(n) * _GOLDEN_RATIO % 1)

    def distil(side: int) -> Ints:
        shuffled = problem._replace(values=problem.values.take(order, 1), ids=order.copy())
        return kernel.distil(shuffled, side)

    if n < _WORTH_A_THREAD:
        down = distil(_BEST_FIRST)
        worst_first = distil(_WORST_FIRST)
    else:
        with ThreadPoolExecutor(1) as pool:
            other = pool.submit(distil, _WORST_FIRST)
            down = distil(_BEST_FIRST)
            worst_first = other.result()
    up = worst_first.max(initial=0) + 1 - worst_first
    return Outranking(_layers(down, up), down, up, problem)


def _layers(down: Ints, up: Ints) -> Ints:
    """A rank is the length of the longest chain of preference that ends at the item."""
    points = list(zip(down.tolist(), up.tolist(), strict=True))
    lowest_up: list[int] = []
    ranks = {}
    for down_class, up_class in sorted(set(points)):
        layer = bisect_right(lowest_up, up_class)
        if layer == len(lowest_up):
            lowest_up.append(up_class)
        else:
            lowest_up[layer] = up_class
        ranks[down_class, up_class] = layer + 1
    return np.array([ranks[point] for point in points], dtype=np.int64)


def _numbers(given: Any, what: str) -> Floats:
    try:
        return np.asarray(given, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise SentiRankError(say("electre.not_numbers", what=what)) from error


def _each(given: Any, count: int, argument: str) -> list[Any]:
    each = list(given) if np.iterable(given) else [given] * count
    if len(each) != count:
        raise SentiRankError(say("electre.wrong_count", argument=argument, given=len(each), count=count))
    return each


def _threshold_values(thresholds: list[Threshold], values: Floats, signs: Floats, names: Sequence[str]) -> Floats:
    """(criteria, 1), or (criteria, n) if any is linear: the threshold when that item is worse."""
    constants = [_constant(threshold) for threshold in thresholds]
    at = _numbers(constants, say("input.thresholds"))[:, None]
    for j, threshold in enumerate(thresholds):
        if isinstance(threshold, Linear):
            divisor = 1 - signs[j] * threshold.alpha if threshold.mode == "inverse" else 1
            if divisor <= 0:
                raise SentiRankError(say("criterion.alpha", name=names[j]))
            at = np.broadcast_to(at, values.shape).copy()
            at[j] = (threshold.alpha * values[j] + threshold.beta) / divisor
    return at


def _constant(threshold: Threshold) -> float:
    if isinstance(threshold, Linear):
        return 0.0  # a stand-in, until each item's own is known
    return np.inf if threshold is None else threshold


def _checked(distillation: tuple[float, float]) -> tuple[float, float]:
    alpha, beta = map(float, distillation)
    if not (0 <= beta < np.inf and 0 <= alpha + beta < np.inf):
        raise SentiRankError(say("electre.distillation"))
    return alpha, beta
