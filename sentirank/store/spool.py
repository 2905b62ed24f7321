"""Values put aside in order, in memory while they are few and then in a file that has no name."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from sentirank.support.errors import StorageError
from sentirank.support.wording import Wording

T = TypeVar("T")

say = Wording("store")

_MEMORY_KIB = 32_000


class Spool(Generic[T]):
    """Each value has a number, which gives the order, and belongs to a group."""

    def __init__(self) -> None:
        self._scratch = sqlite3.connect("")
        self._scratch.execute(f"PRAGMA cache_size=-{_MEMORY_KIB}")
        self._scratch.execute("PRAGMA journal_mode=OFF")
        self._scratch.execute("CREATE TABLE spool (number INTEGER PRIMARY KEY, grouped TEXT, value BLOB)")

    def extend(self, values: Iterable[tuple[int, str, T]]) -> None:
        rows = ((number, group, pickle.dumps(value)) for number, group, value in values)
        with _explained():
            self._scratch.executemany("INSERT INTO spool VALUES (?, ?, ?)", rows)

    def group(self, name: str) -> list[T]:
        with _explained():
            self._scratch.execute("CREATE INDEX IF NOT EXISTS groups ON spool (grouped)")
            rows = self._scratch.execute("SELECT value FROM spool WHERE grouped = ? ORDER BY number", (name,))
            return [pickle.loads(value) for (value,) in rows]

    def __iter__(self) -> Iterator[T]:
        return (pickle.loads(value) for (value,) in self._scratch.execute("SELECT value FROM spool ORDER BY number"))

    def close(self) -> None:
        self._scratch.close()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise StorageError(say("spool.unusable", cause=error)) from error
