"""ELECTRE-III on bare arrays: checks the input, runs the kernel, and reads off the preorders."""

from bisect import bisect_right
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from sentirank.electre import kernel, running
from sentirank.electre.kernel import Floats, Ints, Problem
from sentirank.support.errors import SentiRankError
from sentirank.support.progress import progress
from sentirank.support.wording import Wording

say = Wording("decisions")

MOST_ALTERNATIVES = 50_000
DEFAULT_DISTILLATION = (-0.15, 0.3)
_WORTH_A_THREAD, _WORTH_A_PROGRESS_BAR = 300, 5000  # alternatives
_SECONDS_BETWEEN_LOOKS = 0.2
_WITHOUT_OUTLIERS = (0.02, 0.98)
_LARGEST_FIELD = 20_000  # of the rows that were screened out; more are stood for by so many, evenly spaced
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
    kept: int | None = None
    """If it was screened, how many rows ELECTRE-III itself put in order."""

    @cached_property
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
        return np.asarray(running.kernel_for(self._problem, len(self.ranks)).credibility(self._problem))

    def net_credibility(self, rows: Sequence[int] | Ints) -> Floats:
        if self._problem.given.size:
            return np.asarray(self._problem.given[rows].sum(axis=1) - self._problem.given[:, rows].sum(axis=0))
        # Rows with the same values are compared once: a coarse table ties hundreds.
        _, first, alike = np.unique(self._problem.values[:, rows].T, axis=0, return_index=True, return_inverse=True)
        run = running.kernel_for(self._problem, len(first))
        return np.asarray(run.net_credibility(self._problem, np.array(rows, dtype=np.int64)[first])[alike.ravel()])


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
    problem = problem_of(table, weights, q, p, v, maximise=maximise, names=names, distillation=distillation)
    check_size(len(problem.ids))
    return exploit(problem)


def problem_of(
    table: ArrayLike,
    weights: ArrayLike,
    q: Thresholds,
    p: Thresholds,
    v: Thresholds = None,
    *,
    maximise: bool | Sequence[bool] = True,
    names: Sequence[str] | None = None,
    distillation: tuple[float, float] = DEFAULT_DISTILLATION,
) -> Problem:
    """The arguments of `electre3`, checked, as the kernel takes them."""
    values = _numbers(table, say("input.table"))
    if values.ndim != 2 or not values.shape[1]:
        raise SentiRankError(say("electre.shape"))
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
    return Problem(
        values=np.ascontiguousarray(values * signs[:, None]),
        limits=np.ascontiguousarray(limits),
        weights=shares / shares.sum(),
        vetoes=vetoes,
        given=np.empty((0, 0)),
        ids=np.arange(values.shape[1]),
        alpha=alpha,
        beta=beta,
    )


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
    return exploit(problem)


def check_size(count: int) -> None:
    if count > MOST_ALTERNATIVES:
        raise SentiRankError(say("electre.too_many", count=count, limit=MOST_ALTERNATIVES))


def warm_up() -> None:
    """Compile the kernel, or load it from the cache."""
    running.compiled()
    for p in (0, Linear(0.5, 0)):  # a threshold that varies with the value is compiled apart
        screened(problem_of([[0.0], [1.0]], 1, 0, p), np.array([1, 0]), kept=1).net_credibility([1])
    running.note_cached()


def exploit(problem: Problem, head_start: Ints | None = None) -> Outranking:
    """`head_start` is added to each row's qualification in the descending distillation."""
    n = len(problem.ids)
    # The kernel shortlists the first pairs it meets, which in a sorted table would leave together.
    order = np.argsort(np.arange(n) * _GOLDEN_RATIO % 1)
    down, worst_first, none = np.zeros((3, n), np.int64)
    run = running.kernel_for(problem, 2 * n).distil

    def distil(side: int, start: Ints, classes: Ints) -> None:
        with np.errstate(all="ignore"):
            run(problem._replace(values=problem.values.take(order, 1), ids=order.copy()), side, start, classes)

    jobs = [(_BEST_FIRST, none if head_start is None else head_start, down), (_WORST_FIRST, none, worst_first)]
    if n < _WORTH_A_THREAD:
        for job in jobs:
            distil(*job)
    else:
        with ThreadPoolExecutor(len(jobs)) as pool:
            futures = [pool.submit(distil, *job) for job in jobs]
            if n >= _WORTH_A_PROGRESS_BAR:
                _follow(futures, [down, worst_first])
            for future in futures:
                future.result()
    up = worst_first.max(initial=0) + 1 - worst_first
    return Outranking(_layers(down, up), down, up, problem)


def _follow(futures: list[Future[None]], classes: list[Ints]) -> None:
    done = 0
    with progress(say("electre.progress"), len(classes[0])) as advance:
        while wait(futures, _SECONDS_BETWEEN_LOOKS).not_done:
            classed = min(int(np.count_nonzero(each)) for each in classes)
            advance(classed - done)
            done = classed


def promise(problem: Problem) -> Floats:
    """For each row, a guess in linear time at how well it will do: its weighted leads over the usual, capped softly."""
    p = np.median(problem.limits[kernel.P].reshape(len(problem.weights), -1), axis=1)
    total = np.zeros(len(problem.ids))
    for values, clear_gap, weight in zip(problem.values, p, problem.weights, strict=True):
        usual = values.clip(*np.quantile(values, _WITHOUT_OUTLIERS))  # one mistyped price must not flatten the rest
        total += weight * np.arctan((values - usual.mean()) / (max(clear_gap, usual.std() / 2) or 1))
    return total


def screened(problem: Problem, order: Ints, kept: int) -> Outranking:
    """ELECTRE-III on the first `kept` rows of `order`. The others follow them, in that order.

    Those kept are credited with their wins over the others, so the descending distillation begins as the whole
    table's would. The ascending one needs no such thing: it has removed the others before it comes to these.
    """
    leaders, others = order[:kept], order[kept:]
    met = others[np.linspace(0, len(others) - 1, min(len(others), _LARGEST_FIELD)).astype(np.int64)]
    beside_field = _part_of(problem, np.concatenate([met, leaders]))
    wins = running.kernel_for(beside_field, kept).net_wins(beside_field, len(met))
    exact = exploit(_part_of(problem, leaders), (wins * len(others) / len(met)).round().astype(np.int64))

    # A row with the values of the one before it shares its class.
    steps = np.cumsum(np.diff(problem.values.take(order[kept - 1 :], 1)).any(axis=0))

    def followed(classes: Ints) -> Ints:
        whole = np.empty(len(order), np.int64)
        whole[leaders], whole[others] = classes, np.where(steps, classes.max() + steps, classes[-1])
        return whole

    return Outranking(followed(exact.ranks), followed(exact.descending), followed(exact.ascending), problem, kept)


def _part_of(problem: Problem, rows: Ints) -> Problem:
    limits = problem.limits.take(rows, 2) if problem.limits.ndim > 2 else problem.limits
    return problem._replace(values=problem.values.take(rows, 1), limits=limits, ids=np.arange(len(rows)))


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
