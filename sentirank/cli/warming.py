"""Slow preparations, begun early so that nobody waits for them."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from sentirank.support.errors import SentiRankError

_WARM_UP = "from sentirank.electre.outranking import warm_up; warm_up()"

_begun: list[Thread] = []


def meanwhile(prepare: Callable[[], object]) -> None:
    def quietly() -> None:
        with suppress(SentiRankError):  # whatever needs it will meet the same error, and report it
            prepare()

    _begun.append(Thread(target=quietly))
    _begun[-1].start()


def wait_for_preparations() -> None:
    """Before the exit: ONNX Runtime aborts if it is cut off, and no pool of threads can start once that has begun."""
    while _begun:
        _begun.pop().join()


def load_understander_ahead() -> None:
    """While the rest is imported."""
    from sentirank.reading.lines.model import shipped_model

    meanwhile(shipped_model)


def compile_ahead() -> None:
    """The ranking kernel. Its compiler goes on once the command has ended."""
    from sentirank.electre.running import claim_compiling

    if claim_compiling():
        quiet = subprocess.DEVNULL
        # -P: nothing is imported from the folder that the user happens to be in.
        subprocess.Popen([sys.executable, "-P", "-c", _WARM_UP], stdin=quiet, stdout=quiet, stderr=quiet)


def compile_for_next_time() -> None:
    """After a command that plain Python made slow."""
    running = sys.modules.get("sentirank.electre.running")
    if running and running.would_gain_by_compiling():
        compile_ahead()
