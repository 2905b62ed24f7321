"""Hides the ranking kernel's one compilation behind other work."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from zlib import crc32

import platformdirs

_WARM_UP = "from sentirank.electre.outranking import warm_up; warm_up()"


@contextmanager
def compiling_ahead() -> Iterator[Callable[[], None]]:
    """Compile in another process, as the compiler holds the GIL. Yields a way to wait for it."""
    kernel = Path(__file__).parents[1] / "electre" / "kernel.py"
    identity = f"{kernel} {kernel.stat().st_mtime} {sys.version} {version('numba')}"
    done = platformdirs.user_cache_path("sentirank") / f"compiled-{crc32(identity.encode()):08x}"
    if done.exists():
        yield lambda: None
        return
    quiet = subprocess.DEVNULL
    # -P: nothing is imported from the folder that the user happens to be in.
    with subprocess.Popen([sys.executable, "-P", "-c", _WARM_UP], stdin=quiet, stdout=quiet, stderr=quiet) as process:

        def wait() -> None:
            if process.returncode is None and process.wait() == 0:
                with suppress(OSError):
                    done.parent.mkdir(parents=True, exist_ok=True)
                    done.touch()

        try:
            yield wait
            wait()
        finally:
            process.kill()
