import json

import numpy as np
import pytest

import textbook
from helpers import ROOT
from sentirank import SentiRankError, electre3
from sentirank.api.decisions import Case, solve

PUBLISHED = sorted((ROOT.parent / "shared" / "electre" / "cases").glob("*.json"))


@pytest.mark.parametrize(
    "file", [*sorted((ROOT / "tests" / "electre" / "edge").glob("*.json")), *PUBLISHED], ids=lambda file: file.stem
)
def test_cases_are_reproduced(cli, file):
    result = json.loads(cli("electre", file, "--format", "json"))
    assert textbook.mismatches(result, json.loads(file.read_text(encoding="utf-8"))["expected"]) == []


def random_case(seed, most):
    random = np.random.default_rng(seed)
    n, m = random.integers(1, most), random.integers(1, 6)

    def criterion(number):
        q, p, v = (np.sort(random.integers(0, 9, 3)) / 10).tolist()
        if seed % 4 == 0:
            mode = ["direct", "inverse"][random.integers(2)]
            q, p, v = ({"alpha": 0.1, "beta": beta, "mode": mode} for beta in (q, p, v))
        weight, direction = int(random.integers(number == 0, 4)), ["max", "min"][random.integers(2)]
        return {
            "name": f"g{number}",
            "direction": direction,
            "weight": weight,
            "q": q,
            "p": p,
            "v": v if random.random() < 0.6 else None,
        }

    case = {
        "alternatives": [f"a{row}" for row in range(n)],
        "criteria": [criterion(number) for number in range(m)],
        "table": (random.integers(0, random.choice([3, 6, 11]), (n, m)) / 10).tolist(),
    }
    return case | ({"distillation": {"alpha": 0, "beta": [0, 0.05][seed % 2]}} if seed % 5 == 0 else {})


@pytest.mark.parametrize(
    ("seed", "most"), [*((seed, 14) for seed in range(150)), *((seed, 60) for seed in range(201, 215))]
)
def test_tie_heavy_tables_agree_with_exact_fractions(seed, most):
    case = random_case(seed, most)
    assert textbook.mismatches(solve(Case(**case)), textbook.solve(case)) == []


@pytest.mark.parametrize("seed", range(20))
def test_row_order_weight_scale_and_units_change_nothing_and_dominance_holds(seed):
    random = np.random.default_rng(seed)
    table, weights, order = (random.integers(0, 11, (80, 4)) / 10, random.integers(1, 5, 4), random.permutation(80))
    ranks = electre3(table, weights, 0.1, 0.3, 0.7).ranks
    assert electre3(table[order], weights, 0.1, 0.3, 0.7).ranks.tolist() == ranks[order].tolist()
    assert electre3(table, weights * 0.37, 0.1, 0.3, 0.7).ranks.tolist() == ranks.tolist()
    assert electre3(table * 1e9, weights, 0.1e9, 0.3e9, 0.7e9).ranks.tolist() == ranks.tolist()
    assert electre3(-table, weights, 0.1, 0.3, 0.7, maximise=False).ranks.tolist() == ranks.tolist()
    dominates = (table[:, None] >= table).all(-1)
    assert not (dominates & (ranks[:, None] > ranks)).any()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"table": [[1, np.nan], [2, 3]]}, "size: every value"),
        ({"weights": [1, -1]}, "size: its weight"),
        ({"weights": [0, 0]}, r"All weights are 0 \(cost, size\)"),
        ({"q": [0, 5]}, "size: q must not exceed p"),
        ({"v": [0.5, None]}, "cost: p must not exceed v"),
        ({"p": [1, 2, 3]}, "3 values, but there are 2"),
        ({"table": np.zeros((50_001, 2))}, "limit is 50,000. Narrow"),
    ],
)
def test_bad_input_names_the_criterion(change, message):
    arguments = {"table": [[1, 2], [2, 3]], "weights": [1, 1], "q": 0, "p": 1, "v": 4} | change
    with pytest.raises(SentiRankError, match=message):
        electre3(**arguments, names=["cost", "size"])
