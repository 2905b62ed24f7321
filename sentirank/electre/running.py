"""Whether the kernel runs compiled or as plain Python. A small table is ranked sooner than numba loads."""

import sys
import time
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from zlib import crc32

import platformdirs

from sentirank.electre import kernel
from sentirank.electre.kernel import Problem

# Rough costs in seconds. Plain Python is used until it would have taken as long as the other way.
_LOADING, _COMPILING = 0.4, 10.0
_LONGEST_COMPILING = 120.0
_LONGEST_JOB = 1.0  # whoever has tables so large will gain from the compiler again and again
_PER_CALL, _PER_COMPARISON = 2e-4, 5e-6
_COMPILED = "sentirank.electre.compiled"

_spent = 0.0


def kernel_for(problem: Problem, rows: int) -> ModuleType:
    """For a job that compares so many rows with all of the problem's."""
    global _spent
    if _COMPILED not in sys.modules:
        cost = _PER_CALL + _PER_COMPARISON * rows * len(problem.ids) * (len(problem.weights) + 2)
        _spent += cost
        if _spent < _LOADING or (cost < _LONGEST_JOB and _spent < _COMPILING and not is_cached()):
            return kernel
        note_cached()  # as it will be, once this job has run
    return compiled()


def compiled() -> ModuleType:
    return import_module(_COMPILED)


def would_gain_by_compiling() -> bool:
    return _spent >= _LOADING and not is_cached()


def is_cached() -> bool:
    return _marker().exists()


def claim_compiling() -> bool:
    """Whether it is for this process to start a compiler. Several commands in a row start only one."""
    claim = _marker().with_suffix(".claimed")
    if is_cached() or (claim.exists() and time.time() - claim.stat().st_mtime < _LONGEST_COMPILING):
        return False
    _touch(claim)
    return True


def note_cached() -> None:
    _touch(_marker())


def _touch(file: Path) -> None:
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()


@cache
def _marker() -> Path:
    source = Path(kernel.__file__)
    identity = f"{source} {source.stat().st_mtime} {sys.version} {version('numba')}"
    return platformdirs.user_cache_path("sentirank") / f"compiled-{crc32(identity.encode()):08x}"
