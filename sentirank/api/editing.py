"""The side of a catalogue that is stored: its latest snapshot, and the ways to change it."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sentirank.domain.domain import Domain
from sentirank.ingest.cells import as_id
from sentirank.ingest.dates import Order
from sentirank.ingest.sheets import ImportOptions
from sentirank.ingest.source import open_source
from sentirank.keeping import lifecycle
from sentirank.keeping.importing import ImportResult, Job, write_at_once
from sentirank.keeping.snapshot import Snapshot
from sentirank.store import queries, writes
from sentirank.store.database import database
from sentirank.support.errors import unknown


class Editable:
    def __init__(self, name: str, db: str | None = None) -> None:
        self.name, self._store = name, database(db)
        self._lock = threading.Lock()
        self._job, self._snapshot = self._load()

    def __repr__(self) -> str:
        return f"<Catalogue {self.name!r}>"

    @property
    def domain(self) -> Domain:
        return self._snapshot.domain

    def snapshot(self) -> Snapshot:
        """The catalogue as it is now. It is read again only after a write."""
        if self._stamp() != self._snapshot.stamp:
            with self._lock:
                if self._stamp() != self._snapshot.stamp:
                    self._job, self._snapshot = self._load()
        return self._snapshot

    def add_items(self, items: Any) -> ImportResult:
        """Add items from dicts or a data frame, or update the given fields of those with a known id."""
        return self._write(items, None, ImportOptions())

    def add_reviews(self, reviews: Any, *, dates: Order | None = None) -> ImportResult:
        """Add reviews from dicts or a data frame. One with a known id replaces the stored one."""
        return self._write(None, reviews, ImportOptions(dates=dates))

    def delete_reviews(self, ids: Iterable[str]) -> int:
        """Delete reviews by their ids, and return how many there were."""
        with self._changing() as (connection, catalogue_id):
            return writes.delete_reviews(connection, catalogue_id, "source_id", as_ids(ids))

    def delete_items(self, ids: Iterable[str]) -> int:
        """Delete items with all their reviews, and return how many there were."""
        with self._changing() as (connection, catalogue_id):
            return writes.delete_items(connection, catalogue_id, as_ids(ids))

    @contextmanager
    def _changing(self) -> Iterator[tuple[Any, int]]:
        with self._store.write_transaction() as connection:
            if (row := queries.find_catalogue(connection, self.name)) is None:
                raise unknown("catalogue", self.name, [])
            yield connection, row.id
            writes.revise(connection, row.id)

    def _write(self, items: Any, reviews: Any, options: ImportOptions) -> ImportResult:
        stored = {item.id: item.name for item in self.snapshot().items}
        with open_source(self.domain, items, reviews, options, stored) as source:
            return write_at_once(self._store, self.name, source, self._job)

    def _stamp(self) -> str | None:
        with self._store.read_transaction() as connection:
            return queries.stamp(connection, self.name)

    def _load(self) -> tuple[Job, Snapshot]:
        while True:
            job = lifecycle.current(self._store, self.name)
            with self._store.read_transaction() as connection:
                row = queries.find_catalogue(connection, self.name)
                if row is not None and row.fingerprint == job.fingerprint:
                    return job, Snapshot(self._store, connection, row, job.domain)


def as_ids(given: Iterable[str]) -> list[str]:
    return [as_id(each) for each in ([given] if isinstance(given, str | int) else given)]
