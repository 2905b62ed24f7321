"""The kernel, compiled. Importing this loads numba, and compiles on first use unless that is cached."""

import inspect
from collections.abc import Callable
from typing import Any

import numba
from numba.extending import overload, register_jitable

from sentirank.electre import kernel

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "fastmath": {"nnan", "nsz", "contract"}}


@overload(kernel.limits_at, strict=False)  # type: ignore[untyped-decorator]
def _typed_limits_at(limits: Any, criterion: Any, id_: Any) -> Any:
    """As a tuple, so that constant thresholds compile to registers."""

    def constant(limits: Any, criterion: Any, id_: Any) -> Any:
        t, j = limits, criterion
        return t[0, j], t[1, j], t[2, j], t[3, j], t[4, j], t[5, j], t[6, j], t[7, j]

    def varying(limits: Any, criterion: Any, id_: Any) -> Any:
        t = limits[:, criterion, id_]
        return t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7]

    return constant if limits.ndim == 2 else varying


def _compiled(function: Callable[..., Any]) -> Any:
    try:
        return numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    except RuntimeError:  # neither the installation nor the user's cache folder is writable
        return numba.njit(nogil=True, **_OPTIONS)(function)


for _name, _function in inspect.getmembers(kernel, inspect.isfunction):
    if _name.startswith("_"):
        register_jitable(**_OPTIONS)(_function)

credibility = _compiled(kernel.credibility)
distil = _compiled(kernel.distil)
net_credibility = _compiled(kernel.net_credibility)
net_wins = _compiled(kernel.net_wins)
