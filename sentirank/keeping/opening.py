"""An open catalogue: its latest snapshot, read again only after a write. Opening writes nothing and reads no review."""

import logging
import threading

from sentirank.keeping import finding
from sentirank.keeping.definitions import stored_definition
from sentirank.keeping.jobs import is_stale
from sentirank.keeping.samples import sample_database
from sentirank.keeping.snapshot import Snapshot
from sentirank.store import catalogues
from sentirank.store.database import Database
from sentirank.support.errors import NotFoundError
from sentirank.support.wording import Wording

log = logging.getLogger(__name__)
say = Wording("keeping")


class Latest:
    """A user's catalogue of that name or, while there is none, the sample of the domain of that name."""

    def __init__(self, database: Database, name: str) -> None:
        self._database, self._name = database, name
        self._lock = threading.Lock()
        self._said: set[str] = set()
        self._stamp, self.held = self._load()

    def snapshot(self) -> Snapshot:
        if finding.stamp(self._database, self._name) != self._stamp:
            with self._lock:
                if finding.stamp(self._database, self._name) != self._stamp:
                    stamp, self.held = self._load()
                    self._stamp = stamp  # last, so that no thread takes the old snapshot for the new
        return self.held

    def _load(self) -> tuple[str | None, Snapshot]:
        while True:
            stored = finding.find(self._database, self._name)
            sample = sample_database(self._name) if stored is None or stored.is_untouched_sample else None
            if sample and (snapshot := self._read(sample, is_sample=True)):
                return (stored.stamp if stored and stored.published else None), snapshot
            if stored is None:
                raise finding.no_such_catalogue(self._database, self._name)
            if not stored.published:
                raise NotFoundError(say("catalogue.unfinished", name=self._name))
            if snapshot := self._read(self._database, is_sample=False):
                return snapshot.stamp, snapshot

    def _read(self, database: Database, is_sample: bool) -> Snapshot | None:
        """None if it was removed just now."""
        with database.read_transaction() as connection:
            stored = catalogues.find(connection, self._name)
            if stored is None or not stored.published:
                return None
            definition = stored_definition(stored)
            stale = not is_sample and is_stale(stored, definition.domain)
            snapshot = Snapshot(database, connection, stored, definition.domain, is_sample, stale)
        self._say_once(definition.warning)
        if snapshot.stale:
            self._say_once(say("refresh.stale", name=self._name, argument=finding.as_argument(self._name)))
        return snapshot

    def _say_once(self, warning: str | None) -> None:
        if warning and warning not in self._said:
            self._said.add(warning)
            log.warning(warning)
