"""Some reviews' vectors, end to end. Those of a large catalogue are kept in a file, which is only a cache."""

import hashlib
import io
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from threading import Lock
from typing import IO

import numpy as np
from sqlalchemy import Connection

from sentirank.keeping.found import Ints
from sentirank.reading.meaning import Vectors, shipped_head
from sentirank.records.meaning import VECTOR_SIZE
from sentirank.store import catalogues, sentences
from sentirank.store.database import Database
from sentirank.support.home import home

WORTH_A_FILE = 50_000  # reviews

_COLUMNS = 7
_ROWS_AT_ONCE = 2048  # as floats, they stay in the processor's cache
_COUNT_BYTES = 8


class Packed:
    """The file holds the vectors, then `reviews`, then how many rows that has."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._lock = file, Lock()
        end = file.seek(-_COUNT_BYTES, io.SEEK_END)
        size = int.from_bytes(file.read()) * _COLUMNS * np.dtype(np.int64).itemsize
        self._count = file.seek(max(end - size, 0)) // VECTOR_SIZE
        self.reviews: Ints = np.frombuffer(file.read(min(size, end)), np.int64).reshape(-1, _COLUMNS)
        """Each one's row, its item's, its month, its votes, 1 for English, its first sentence and their count."""
        if self.reviews.nbytes != size or self.reviews[:, -1].sum() != self._count:
            raise ValueError(file)

    def __len__(self) -> int:
        return self._count

    def __del__(self) -> None:
        self._file.close()

    def pieces(self) -> Iterator[Vectors]:
        for start in range(0, len(self), _ROWS_AT_ONCE):
            yield self.vectors(start, _ROWS_AT_ONCE)

    def vectors(self, start: int, most: int) -> Vectors:
        with self._lock:
            self._file.seek(start * VECTOR_SIZE)
            some = self._file.read(min(most, len(self) - start) * VECTOR_SIZE)
        return np.frombuffer(some, np.int8).reshape(-1, VECTOR_SIZE)


def in_memory(connection: Connection, scope: sentences.Scope) -> Packed | None:
    """None unless every review has its vectors, so that none counts for less than another."""
    file = io.BytesIO()
    return Packed(file) if _write(connection, scope, file) else None


def cached(database: Database, connection: Connection, name: str) -> Packed | None:
    """A whole catalogue's, as `in_memory` gives them. They are read from the database once for each revision."""
    if (stored := catalogues.find(connection, name)) is None:
        return None
    scope = sentences.of_catalogue(stored.id)
    path = _folder(name) / f"{stored.stamp}-{shipped_head().id}"
    with suppress(OSError), _lock(name):
        with suppress(OSError, ValueError):
            return Packed(path.open("rb"))
        with database.read_transaction() as newer:
            is_latest = catalogues.stamp(newer, name) == stored.stamp
        if is_latest:  # or the file would bring back what an erasure has just removed
            return _made(path, connection, scope)
    return in_memory(connection, scope)


def prepare(database: Database, name: str) -> None:
    """After a long write, so that the first topic need not wait."""
    with database.read_transaction() as connection:
        stored = catalogues.find(connection, name)
        if stored and catalogues.review_count(connection, stored.id) >= WORTH_A_FILE:
            cached(database, connection, name)


def forget(name: str) -> None:
    if _folder(name).exists():
        with _lock(name):
            _empty(_folder(name))


def _made(path: Path, connection: Connection, scope: sentences.Scope) -> Packed | None:
    _empty(path.parent)
    partial = path.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            whole = _write(connection, scope, file)
        return Packed(partial.replace(path).open("rb")) if whole else None
    finally:
        partial.unlink(missing_ok=True)


def _empty(folder: Path) -> None:
    for file in folder.iterdir():
        with suppress(PermissionError):  # on Windows, another process is still reading it
            file.unlink()


def _folder(name: str) -> Path:
    """By the name alone, as one database may go by several addresses."""
    return home() / "vectors" / hashlib.sha256(name.encode()).hexdigest()[:16]


def _lock(name: str) -> AbstractContextManager[object]:
    from filelock import FileLock

    _folder(name).mkdir(parents=True, exist_ok=True)
    return FileLock(_folder(name).with_suffix(".lock"))


def _write(connection: Connection, scope: sentences.Scope, file: IO[bytes]) -> bool:
    if not sentences.all_have_vectors(connection, scope, shipped_head().id):
        return False
    pages = [np.zeros((0, _COLUMNS), np.int64)]
    for page in sentences.vectors(connection, scope):
        *columns, blobs = zip(*page, strict=True)
        pages.append(np.array([*columns, [len(blob) // VECTOR_SIZE for blob in blobs]], np.int64).T)
        file.write(b"".join(blobs))
    reviews = np.concatenate(pages)
    file.write(reviews.tobytes() + len(reviews).to_bytes(_COUNT_BYTES))
    return True
