"""Hides the ranking kernel's one compilation behind other work."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_WARM_UP = "from sentirank.electre.outranking import warm_up; warm_up()"


@contextmanager
def compiling_ahead(finish: bool = True) -> Iterator[None]:
    """Compile in another process, as the compiler holds the GIL. Unless it is to `finish`, it ends with the block."""
    from sentirank.electre.running import is_cached

    if is_cached():
        yield
        return
    with _compiler() as process:
        try:
            yield
            if finish:
                process.wait()
        finally:
            process.kill()


def compile_for_next_time() -> None:
    """After a command that plain Python made slow. The compiler goes on once the command has ended."""
    running = sys.modules.get("sentirank.electre.running")
    if running and running.would_gain_by_compiling():
        _compiler()


def _compiler() -> subprocess.Popen[bytes]:
    quiet = subprocess.DEVNULL
    # -P: nothing is imported from the folder that the user happens to be in.
    return subprocess.Popen([sys.executable, "-P", "-c", _WARM_UP], stdin=quiet, stdout=quiet, stderr=quiet)
