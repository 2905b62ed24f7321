"""The core of ELECTRE-III: credibility and distillation, with no n×n matrix.

Credibility is recomputed a row at a time, in loops that compile to vector instructions. The
alternatives still in play are kept in the leading columns of `values`, so that every loop runs
over contiguous memory. It is one module because numba's cache only notices changes to one file.
It also runs as plain Python: see running.py.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

TOLERANCE = 1e-9
BINS = 512
PAIRS_KEPT_PER_ALTERNATIVE = 16
# The rows of `Problem.limits`.
Q, P_BELOW, P, P_SLOPE, P_ABOVE, V_BELOW, V, V_SLOPE = range(8)


class Problem(NamedTuple):
    values: Floats  # (criteria, n), higher is better; its columns follow `ids`
    limits: Floats  # (8, criteria), or (8, criteria, id) where thresholds vary with the value
    weights: Floats  # sum to 1
    vetoes: Ints  # the criteria that have one
    given: Floats  # a credibility matrix to read instead, or an empty array
    ids: Ints
    alpha: float
    beta: float


def limits_at(limits: Floats, criterion: int, id_: int) -> Sequence[float]:
    """One alternative's thresholds."""
    return list(limits[:, criterion] if limits.ndim == 2 else limits[:, criterion, id_])


def _concordance(gap: float, t: Sequence[float]) -> float:
    return 1.0 if gap <= t[Q] else (0.0 if gap >= t[P_BELOW] else (t[P] - gap) * t[P_SLOPE])


def _lack_of_discordance(gap: float, t: Sequence[float]) -> float:
    return 1.0 if gap <= t[P_ABOVE] else (0.0 if gap >= t[V_BELOW] else (t[V] - gap) * t[V_SLOPE])


def _compare(problem: Problem, a: int, count: int, out: Floats) -> None:
    """Set out[0, b] to sigma(a, b) and out[1, b] to sigma(b, a), for the first `count` columns."""
    forward, backward, forward_scale, backward_scale = out[0], out[1], out[2], out[3]
    limits, ids, constant = problem.limits, problem.ids, problem.limits.ndim == 2
    if problem.given.size:
        for b in range(count):
            forward[b], backward[b] = problem.given[ids[a], ids[b]], problem.given[ids[b], ids[a]]
        return
    for b in range(count):
        forward[b] = backward[b] = 0.0
    for j in range(len(problem.weights)):
        row, weight, own = problem.values[j], problem.weights[j], limits_at(limits, j, ids[a])
        mine = row[a]
        for b in range(count):
            gap = row[b] - mine
            theirs = own if constant else limits_at(limits, j, ids[b])
            forward[b] += weight * _concordance(gap, own)
            backward[b] += weight * _concordance(-gap, theirs)
    for b in range(count):
        forward_scale[b] = 1.0 / max(1.0 - forward[b], 1e-200)
        backward_scale[b] = 1.0 / max(1.0 - backward[b], 1e-200)
    for j in problem.vetoes:
        row, own = problem.values[j], limits_at(limits, j, ids[a])
        mine = row[a]
        for b in range(count):
            gap = row[b] - mine
            theirs = own if constant else limits_at(limits, j, ids[b])
            # (1 - d) / (1 - C) is below 1 exactly where d > C.
            forward[b] *= min(1.0, _lack_of_discordance(gap, own) * forward_scale[b])
            backward[b] *= min(1.0, _lack_of_discordance(-gap, theirs) * backward_scale[b])


def credibility(problem: Problem) -> Floats:
    n = len(problem.ids)
    matrix, out = np.empty((n, n)), np.empty((4, n))
    for a in range(n):
        _compare(problem, a, a, out)
        matrix[a, a] = 1.0
        for b in range(a):
            matrix[a, b], matrix[b, a] = out[0, b], out[1, b]
    return matrix


def _cut_below(problem: Problem, level: float) -> float:
    """Credibilities under this value are "strictly below level - s(level)"."""
    return level - (problem.alpha * level + problem.beta) - TOLERANCE


def _clearly_above(ours: float, theirs: float, alpha: float, beta: float) -> bool:
    return ours > theirs + alpha * ours + beta + TOLERANCE


def _settle(problem: Problem, out: Floats, count: int, cut: float, sign: int, scores: Ints) -> int:
    """Add (or with sign -1, take back) one compared row's wins and losses; return its own net."""
    net, alpha, beta, forward, backward = 0, problem.alpha, problem.beta, out[0], out[1]
    for b in range(count):
        ours, theirs = forward[b], backward[b]
        won = (ours >= cut) & _clearly_above(ours, theirs, alpha, beta)
        lost = (theirs >= cut) & _clearly_above(theirs, ours, alpha, beta)
        result = np.int64(won) - np.int64(lost)
        scores[b] -= sign * result
        net += result  # type: ignore[assignment]
    return net


def _largest_below(out: Floats, count: int, cut: float) -> float:
    # Non-negative floats order as their bits do, and a maximum of integers vectorises.
    bits, largest = out.view(np.int64), np.zeros(1, np.int64)
    best = 0
    for b in range(count):
        best = max(best, bits[0, b] if out[0, b] < cut else 0, bits[1, b] if out[1, b] < cut else 0)
    largest[0] = best
    return float(largest.view(np.float64)[0])


def _swap(problem: Problem, scores: Ints, a: int, b: int) -> None:
    values, ids = problem.values, problem.ids
    ids[a], ids[b] = ids[b], ids[a]
    scores[a], scores[b] = scores[b], scores[a]
    for j in range(len(values)):
        values[j, a], values[j, b] = values[j, b], values[j, a]


def _gather_best(problem: Problem, judged: Ints, scores: Ints, count: int, side: int) -> int:
    """Move the columns with the highest side × `judged` to the front, and count them."""
    best = side * judged[0]
    for a in range(count):
        best = max(best, side * judged[a])
    found = 0
    for a in range(count):
        if side * judged[a] == best:
            _swap(problem, scores, a, found)
            found += 1
    return found


class Shortlist(NamedTuple):
    """The most credible pairs under some ceiling, filed in bins, highest bin first.

    It answers "what is the largest credibility below this cut, among those left?" without a
    pass over all pairs. When it runs dry, or the cut falls past its floor, it is made anew.
    """

    sigma: Floats
    pairs: NDArray[np.int32]  # rows of: winner, loser, whether it wins once the cut lets it, next
    heads: Ints  # the first entry of each bin, or -1
    state: Ints  # SIZE, FIRST_BIN, WITNESS
    span: Floats  # FLOOR (unlisted pairs are no higher), CEILING


SIZE, FIRST_BIN, WITNESS = range(3)
FLOOR, CEILING = range(2)
CLEAR, NEXT = 2, 3


def _shortlist(n: int) -> Shortlist:
    room = (PAIRS_KEPT_PER_ALTERNATIVE + 2) * n
    heads, state = np.empty(BINS, np.int64), np.zeros(3, np.int64)
    return Shortlist(np.empty(room), np.empty((room, 4), np.int32), heads, state, np.zeros(2))


def _offer(shortlist: Shortlist, problem: Problem, a: int, out: Floats, spare: Ints) -> None:
    """List a compared row's pairs that lie between the floor and the ceiling."""
    sigma, pairs, ids, size = shortlist.sigma, shortlist.pairs, problem.ids, shortlist.state[SIZE]
    floor, ceiling = shortlist.span[FLOOR], shortlist.span[CEILING]
    for way in range(2):
        row, found = out[way], 0
        for b in range(a):  # without a branch, which would be mispredicted
            spare[found] = b
            found += (row[b] > floor) & (row[b] < ceiling)
        for b in spare[:found]:
            sigma[size] = row[b]
            pairs[size, way], pairs[size, 1 - way] = ids[a], ids[b]
            pairs[size, CLEAR] = _clearly_above(row[b], out[1 - way, b], problem.alpha, problem.beta)
            size += 1
    shortlist.state[SIZE] = size
    while shortlist.state[SIZE] > PAIRS_KEPT_PER_ALTERNATIVE * len(ids):
        _raise_floor(shortlist)


def _raise_floor(shortlist: Shortlist) -> None:
    """Drop about half of the list. Some pairs at the new floor stay, as witnesses of its level."""
    sigma, pairs, size = shortlist.sigma, shortlist.pairs, shortlist.state[SIZE]
    floor = 0.0
    for i in range(0, size, size // 31 + 1):  # the median of a few
        higher = lower = 0
        for k in range(0, size, size // 31 + 1):
            higher += sigma[k] > sigma[i]
            lower += sigma[k] < sigma[i]
        if max(higher, lower) <= 15:
            floor = sigma[i]
    kept = witnesses = 0
    for i in range(size):
        value = sigma[kept] = sigma[i]
        for field in range(NEXT):
            pairs[kept, field] = pairs[i, field]
        witnesses += value == floor
        kept += (value > floor) | ((value == floor) & (witnesses & 1 == 0))
    shortlist.state[SIZE], shortlist.span[FLOOR] = kept, max(floor, shortlist.span[FLOOR])


def _bin(shortlist: Shortlist, sigma: float) -> int:
    top = min(shortlist.span[CEILING], 1.0)
    share = (top - sigma) / max(top - shortlist.span[FLOOR], 1e-12)
    return int(min(max(share, 0.0), 1.0) * (BINS - 1))


def _survey(problem: Problem, count: int, cut: float, scores: Ints, lists: tuple[Shortlist, Shortlist]) -> None:
    """One pass over all pairs: qualifications at `cut`, the top pairs, and those under the cut."""
    out, spare = np.empty((4, count)), np.empty(count, np.int64)
    for shortlist, ceiling in ((lists[0], 2.0), (lists[1], cut)):
        shortlist.state[SIZE], shortlist.state[FIRST_BIN], shortlist.state[WITNESS] = 0, 0, -1
        shortlist.span[FLOOR], shortlist.span[CEILING] = 0.0, ceiling
    for a in range(count):
        _compare(problem, a, a, out)
        scores[a] = _settle(problem, out, a, cut, 1, scores)
        for shortlist in lists:
            _offer(shortlist, problem, a, out, spare)
    for shortlist in lists:
        shortlist.heads.fill(-1)
        for i in range(shortlist.state[SIZE]):
            place = _bin(shortlist, shortlist.sigma[i])
            shortlist.pairs[i, NEXT], shortlist.heads[place] = shortlist.heads[place], i


def _largest_left(shortlist: Shortlist, cut: float, classes: Ints, gained: Ints) -> float:
    """The largest credibility under `cut` among the unclassed: 0 if none, -1 if the list ran dry.

    Listed pairs that the cut has come down to are struck off, and their wins added to `gained`.
    """
    sigma, pairs, heads, state = shortlist.sigma, shortlist.pairs, shortlist.heads, shortlist.state
    best = state[WITNESS]
    if best >= 0 and sigma[best] < cut and classes[pairs[best, 0]] + classes[pairs[best, 1]] == 0:
        return float(sigma[best])
    best = -1
    while best < 0 and state[FIRST_BIN] < BINS:
        i, heads[state[FIRST_BIN]] = heads[state[FIRST_BIN]], -1
        while i >= 0:
            following = pairs[i, NEXT]
            if classes[pairs[i, 0]] + classes[pairs[i, 1]] == 0:
                if sigma[i] >= cut:
                    gained[pairs[i, 0]] += pairs[i, CLEAR]
                    gained[pairs[i, 1]] -= pairs[i, CLEAR]
                else:
                    pairs[i, NEXT], heads[state[FIRST_BIN]] = heads[state[FIRST_BIN]], i
                    best = i if best < 0 or sigma[i] > sigma[best] else best
            i = following
        state[FIRST_BIN] += best < 0
    state[WITNESS] = best
    if best >= 0:
        return float(sigma[best])
    return -1.0 if shortlist.span[FLOOR] > 0 else 0.0


def _break_tie(problem: Problem, scores: Ints, count: int, level: float, side: int, out: Floats) -> int:
    """The later rounds, among the tied columns at the front. Returns how many stay tied."""
    while count > 1 and level > 0:
        cut, level, judged = _cut_below(problem, level), 0.0, np.zeros(count, np.int64)
        for a in range(count):
            _compare(problem, a, a, out)
            judged[a] = _settle(problem, out, a, cut, 1, judged)
            level = max(level, _largest_below(out, a, cut))
        count = _gather_best(problem, judged, scores, count, side)
    return count


def distil(problem: Problem, side: int, head_start: Ints, classes: Ints) -> None:
    """Fill `classes`, which are zeros, with each id's in order of extraction: best first if side is 1, worst if -1.

    The first round's cut only falls as alternatives leave, so its qualifications are kept and
    updated, not recomputed. Each id's `head_start` is added to them. `problem` is reordered in place.
    """
    left = n = len(problem.ids)
    scores, gained = np.zeros(n, np.int64), np.zeros(n, np.int64)
    out, lists = np.empty((4, n)), (_shortlist(n), _shortlist(n))
    cut, stale, number = _cut_below(problem, 1.0), True, 0
    while left:
        if stale:
            _survey(problem, left, cut, scores, lists)
            gained.fill(0)
            for a in range(left):
                scores[a] += head_start[problem.ids[a]]
        top, level = _largest_left(lists[0], 2.0, classes, gained), -1.0
        if top >= 0:
            fell = _cut_below(problem, top) < cut
            cut = _cut_below(problem, top)
            if cut > lists[1].span[FLOOR] or lists[1].span[FLOOR] == 0:
                level = _largest_left(lists[1], cut, classes, gained)
            for a in range(left if fell else 0):
                scores[a] += gained[problem.ids[a]]
                gained[problem.ids[a]] = 0
        stale = level < 0
        if stale:
            continue
        tied = _gather_best(problem, scores, scores, left, side)
        tied = _break_tie(problem, scores, tied, level, side, out)
        number += 1
        for a in range(tied - 1, -1, -1):
            classes[problem.ids[a]] = number
            left -= 1
            _swap(problem, scores, a, left)
        for a in range(left, left + tied):
            _compare(problem, a, left, out)
            _settle(problem, out, left, cut, -1, scores)


def net_wins(problem: Problem, field: int) -> Ints:
    """For each column after the first `field`: how many more of those it beats than beat it, at the first cut."""
    n = len(problem.ids)
    nets, unused, out = np.zeros(n - field, np.int64), np.zeros(field, np.int64), np.empty((4, field))
    for a in range(field, n):
        _compare(problem, a, field, out)
        nets[a - field] = _settle(problem, out, field, _cut_below(problem, 1.0), 1, unused)
    return nets


def net_credibility(problem: Problem, columns: Ints) -> Floats:
    """For each of `columns`: how much more it outranks all others than they outrank it."""
    n = len(problem.ids)
    nets, out = np.zeros(len(columns)), np.empty((4, n))
    for index, a in enumerate(columns):
        _compare(problem, a, n, out)
        for b in range(n):
            nets[index] += out[0, b] - out[1, b]
    return nets
