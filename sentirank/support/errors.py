"""Errors that a user can cure. Each message names the cause and the cure."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class SentiRankError(ValueError):
    """Something is wrong with what was asked or given."""


class NotFoundError(SentiRankError):
    """Nothing has that name."""


class TooManyError(SentiRankError):
    """More items are left than can be ranked."""


class StorageError(SentiRankError):
    """The database cannot be read or written."""


def unknown(kind: str, name: str, known: Iterable[str]) -> NotFoundError:
    choices = sorted(known)
    if close := get_close_matches(name, choices, n=1):
        cure = f"Did you mean {close[0]!r}?"
    else:
        cure = f"Choose from: {', '.join(choices[:30])}." if choices else "There are none yet."
    return NotFoundError(f"There is no {kind} {name!r}. {cure}")


class MissingExtraError(SentiRankError):
    """An optional part of SentiRank is not installed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around imports: turn a missing package into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"This needs {error.name}, from the extra {extra!r}. Install it with: {install_command(extra)}"
        ) from error


def install_command(extra: str) -> str:
    """Name the extra's packages, since SentiRank itself may have come from a folder or a wheel."""
    import shlex
    import sys
    from importlib.metadata import requires

    def packages(name: str) -> Iterator[str]:
        for requirement in requires("sentirank") or []:
            package, _, marker = requirement.partition(";")
            if f"'{name}'" in marker.replace('"', "'"):
                yield package.strip()

    return shlex.join([sys.executable, "-m", "pip", "install", *packages(extra)])
