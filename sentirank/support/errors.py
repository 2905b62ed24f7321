"""Errors that a user can cure. Each message names the cause and the cure."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

from sentirank.support.wording import Wording

say = Wording("support")

_MOST_CHOICES = 30  # listed in one message


class SentiRankError(ValueError):
    """Something is wrong with what was asked or given."""


class NotFoundError(SentiRankError):
    """Nothing has that name."""


class StorageError(SentiRankError):
    """The database cannot be read or written."""


def unknown(kind: str, name: str, known: Iterable[str]) -> NotFoundError:
    choices = sorted(known)
    if close := get_close_matches(name, choices, n=1):
        return NotFoundError(say("unknown.close", kind=kind, name=name, close=close[0]))
    if choices:
        return NotFoundError(say("unknown.choose", kind=kind, name=name, choices=", ".join(choices[:_MOST_CHOICES])))
    return NotFoundError(say("unknown.none_yet", kind=kind, name=name))


@contextmanager
def writing(path: Path, fault: type[SentiRankError] = SentiRankError) -> Iterator[None]:
    """Around the writing of a file: turn the system's error into one that names it."""
    try:
        yield
    except OSError as error:
        raise fault(say("file.cannot_write", path=path, cause=error.strerror)) from error


class MissingExtraError(SentiRankError):
    """An optional part of SentiRank is not installed."""

    def __init__(self, message: str, cause: str | None = None) -> None:
        super().__init__(message)
        self.cause = cause or message
        """The message without its cure, which holds a path of this machine."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around imports: turn a missing package into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        cause = say("extra.missing", module=error.name, extra=extra)
        raise MissingExtraError(say("extra.install", cause=cause, command=install_command(extra)), cause) from error


def install_command(extra: str) -> str:
    """Name the extra's packages, since SentiRank itself may have come from a folder or a wheel."""
    import re
    import sys
    from importlib.metadata import requires
    from importlib.util import find_spec
    from pathlib import Path

    def packages(name: str) -> Iterator[str]:
        for requirement in requires("sentirank") or []:
            package, _, marker = requirement.partition(";")
            if f"'{name}'" in marker.replace('"', "'"):
                yield package.strip()

    # Only the folders with spaces are quoted: PowerShell would not run a line that begins with a quote.
    python = re.sub(r"[^\\/]* [^\\/]*", r'"\g<0>"', sys.executable)
    if Path(sys.prefix, "pipx_metadata.json").exists():
        command = f"pipx inject {Path(sys.prefix).name}"
    else:
        command = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    # Double quotes, which Windows's shells take too.
    return " ".join([command, *(f'"{package}"' for package in packages(extra))])
