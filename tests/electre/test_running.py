import subprocess
import sys

import numpy as np
import pytest

from sentirank.electre import kernel, running
from sentirank.electre.outranking import Linear, electre3


@pytest.mark.parametrize("p", [2, Linear(0.3, 1)])
def test_plain_python_gives_what_the_compiled_kernel_does(monkeypatch, p):
    def results(module, table):
        monkeypatch.setattr(running, "kernel_for", lambda *_: module)
        found = electre3(table, [1, 2, 3], 0.5, p, [None, 4, 4])
        return found.descending, found.ascending, found.credibility(), found.net_credibility([0, 3])

    for seed in range(10):
        table = np.random.default_rng(seed).integers(0, 6, (12, 3))
        for plain, compiled in zip(results(kernel, table), results(running.compiled(), table), strict=True):
            assert np.allclose(plain, compiled)


def test_a_small_table_does_not_load_numba():
    code = "import sys, sentirank; sentirank.electre3([[1], [2]], 1, 0, 0); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-W", "error", "-c", code], check=False).returncode == 0
