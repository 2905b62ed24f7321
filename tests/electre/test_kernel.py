import os
import subprocess
import sys

import numpy as np
import pytest

from sentirank import electre3


def plain_distillation(sigma, side):
    """The procedure read literally, on a whole matrix: quick enough for hundreds of items."""
    left, classes = np.arange(len(sigma)), np.zeros(len(sigma), int)
    sigma = sigma - np.eye(len(sigma))
    while len(left):
        group, level = left, sigma[np.ix_(left, left)].max()
        while len(group) > 1 and level > 0:
            s = sigma[np.ix_(group, group)]
            level = s[s < 1.15 * level - 0.3 - 1e-9].max(initial=0)
            beats = (s > level + 1e-9) & (s > s.T + 0.3 - 0.15 * s + 1e-9)
            score = side * (beats.sum(1) - beats.sum(0))
            group = group[score == score.max()]
        classes[group] = classes.max() + 1
        left = np.setdiff1d(left, group)
    return classes


@pytest.mark.parametrize("kind", ["uniform", "five values", "all trade-offs", "sorted", "twins"])
def test_tables_that_overflow_the_shortlists_are_still_exact(kind):
    random = np.random.default_rng(1)
    table = random.random((330, 7))
    table = {
        "five values": np.round(table * 4) / 4,
        "all trade-offs": 3.5 * table / table.sum(1, keepdims=True),
        "sorted": np.sort(table, axis=0) + table / 9,
        "twins": np.repeat(table[:110], 3, axis=0),
    }.get(kind, table)
    result = electre3(table, random.integers(1, 4, 7), 0.05, 0.2, 0.8)
    sigma = result.credibility()
    worst_first = plain_distillation(sigma, -1)
    assert result.descending.tolist() == plain_distillation(sigma, 1).tolist()
    assert result.ascending.tolist() == (worst_first.max() + 1 - worst_first).tolist()


def test_it_ranks_where_no_cache_can_be_written():
    code = (
        "import numba.core.caching as caching; caching.CacheImpl._locator_classes = []\n"
        "from sentirank import electre3; print(electre3([[1], [2]], 1, 0, 0).ranks)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=os.environ)
    assert done.stdout == "[2 1]\n", done.stderr
