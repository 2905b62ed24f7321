"""Second opinions: TOPSIS and PROMETHEE II from pymcdm, and VIKOR."""

from collections.abc import Callable
from typing import Any

from sentirank.plugin import Ranker, SentiRankError, Wording, hookimpl, needs_extra

say = Wording("sentences", __package__)

MOST_FOR_PROMETHEE = 2000  # pymcdm holds an n×n table for each criterion
_LEAST_GAP = 1e-9


@hookimpl
def sentirank_rankers() -> dict[str, Ranker]:
    promethee = _on_varying_columns(_promethee)
    return {
        "topsis": _on_varying_columns(_topsis),
        "vikor": _on_varying_columns(_vikor),
        "promethee": promethee,
        "promethee2": promethee,
        "promethee-ii": promethee,
    }


def _on_varying_columns(method: Callable[..., Any]) -> Ranker:
    """Each of the methods divides by a column's range."""

    def merits(table: Any, weights: Any, q: Any, p: Any) -> Any:
        import numpy as np

        varies = (np.ptp(table, axis=0) > 0) & (weights > 0)
        if not varies.any():
            return np.zeros(len(table))
        return method(table[:, varies], weights[varies] / weights[varies].sum(), q[varies], p[varies])

    return merits


def _topsis(table: Any, weights: Any, q: Any, p: Any) -> Any:
    return _from_pymcdm("TOPSIS", table, weights)


def _promethee(table: Any, weights: Any, q: Any, p: Any) -> Any:
    if len(table) > MOST_FOR_PROMETHEE:
        raise SentiRankError(say("limits.promethee", limit=MOST_FOR_PROMETHEE))
    return _from_pymcdm(
        "PROMETHEE_II", table, weights, preference_function="vshape_2", q=q, p=p.clip(min=q + _LEAST_GAP)
    )


def _from_pymcdm(name: str, table: Any, weights: Any, **settings: Any) -> Any:
    with needs_extra("methods"):
        from pymcdm import methods

    higher_is_better = [1] * len(weights)
    return getattr(methods, name)(**settings)(table, weights, higher_is_better, validation=False)


def _vikor(table: Any, weights: Any, q: Any, p: Any) -> Any:
    """Total and worst regret count equally. Where all items tie on one, pymcdm's 0/0 would lose the other too."""
    regrets = weights * (table.max(axis=0) - table) / (table.max(axis=0) - table.min(axis=0))
    return -(_from_0_to_1(regrets.sum(axis=1)) + _from_0_to_1(regrets.max(axis=1))) / 2


def _from_0_to_1(values: Any) -> Any:
    spread = values.max() - values.min()
    return (values - values.min()) / spread if spread > _LEAST_GAP else 0 * values
