"""VIKOR."""

import numpy as np
from pymcdm.methods import VIKOR

from sentirank_methods import sentirank_rankers

vikor = sentirank_rankers()["vikor"]


def test_a_dominated_item_is_last_when_all_have_the_same_worst_regret():
    merits = vikor(np.array([[-10, 4.0], [-30, 4.8], [-30, 4.0]]), np.array([0.5, 0.5]), np.zeros(2), np.ones(2))
    assert merits.tolist() == [0, 0, -0.5]


def test_vikor_agrees_with_pymcdm_elsewhere():
    table, weights = np.random.default_rng(0).random((9, 3)), np.array([0.5, 0.3, 0.2])
    assert np.allclose(-vikor(table, weights, np.zeros(3), np.ones(3)), VIKOR()(table, weights, np.ones(3)))
