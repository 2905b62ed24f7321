"""Reviews put aside in order, in memory while they are few and then in a file that has no name."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from sentirank.records.review import Review
from sentirank.support.errors import StorageError
from sentirank.support.wording import Wording

say = Wording("store")

_MEMORY_KIB = 4_000

Entry = tuple[int, Review, Any]
"""A number, which gives the order, a review, and a note of plain values."""


class Spool:
    def __init__(self) -> None:
        self._scratch = sqlite3.connect("")
        self._scratch.execute(f"PRAGMA cache_size=-{_MEMORY_KIB}")
        self._scratch.execute("PRAGMA journal_mode=OFF")
        self._scratch.execute("CREATE TABLE spool (number INTEGER PRIMARY KEY, item TEXT, packed BLOB)")

    def extend(self, entries: Iterable[Entry]) -> None:
        rows = ((number, review.item, _packed(review, note)) for number, review, note in entries)
        with _explained():
            self._scratch.executemany("INSERT INTO spool VALUES (?, ?, ?)", rows)

    def of_item(self, item: str) -> list[Entry]:
        with _explained():
            self._scratch.execute("CREATE INDEX IF NOT EXISTS by_item ON spool (item)")
            return [_unpacked(*row) for row in self._scratch.execute("SELECT * FROM spool WHERE item = ?", (item,))]

    def __iter__(self) -> Iterator[Entry]:
        return (_unpacked(*row) for row in self._scratch.execute("SELECT * FROM spool ORDER BY number"))

    def close(self) -> None:
        self._scratch.close()


def _packed(r: Review, note: Any) -> bytes:
    """As plain values, which pickle several times as fast as objects."""
    date, stars = r.date and r.date.isoformat(), r.stars and float(r.stars)
    return pickle.dumps(
        (note, r.text, r.key, r.source_id, r.original, date, stars, r.votes, r.total_votes, r.source, r.votes_given)
    )


def _unpacked(number: int, item: str, packed: bytes) -> Entry:
    note, text, key, source_id, original, date, *others = pickle.loads(packed)
    return number, Review(item, text, key, source_id, original, date and datetime.fromisoformat(date), *others), note


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise StorageError(say("spool.unusable", cause=error)) from error
