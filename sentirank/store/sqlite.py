"""What is particular to SQLite: one file, with a write-ahead log beside it while it is in use."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event

from sentirank.support.wording import Wording

log = logging.getLogger(__name__)
say = Wording("store")

_WRITER_PATIENCE = 600  # seconds, as are the next three
_READER_PATIENCE = 2  # a reader of an earlier moment keeps the log from being emptied
_ERASING_PATIENCE = 30
_PAUSE = 0.01


class Sqlite:
    def __init__(self, url: URL) -> None:
        self._file = Path(url.database or "").absolute()
        self.engine = create_engine(url, connect_args={"timeout": _WRITER_PATIENCE}, max_overflow=-1)
        event.listen(self.engine, "connect", _configure)

    def is_there(self) -> bool:
        """Asked first, since connecting would make the file."""
        return self._file.exists()

    def begin_read(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def begin_write(self, connection: Connection, wait: bool) -> None:
        with _patience(connection, _WRITER_PATIENCE if wait else 0):
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")  # a restored backup has no log yet
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    @contextmanager
    def lock(self, key: int, on_wait: Callable[[], None]) -> Iterator[None]:
        from filelock import FileLock, Timeout

        self._file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock = FileLock(f"{self._file}.{key:08x}.lock")
        try:
            lock.acquire(timeout=1)
        except Timeout:
            on_wait()
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            try:
                # A table is altered by copying it, and dropping the old one must not take its children along.
                connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                self.begin_write(connection, wait=True)
                yield connection
                connection.commit()
            finally:
                connection.invalidate()

    def note_erasure(self, connection: Connection) -> None:
        """Noted in the erasing transaction, so that if the process dies, the next write finishes the job."""
        # The search index forgets words only when it is merged.
        connection.exec_driver_sql("INSERT INTO sentence_search (sentence_search) VALUES ('optimize')")
        _set_erasures_owed(connection, _erasures_owed(connection) + 1)

    def settle(self) -> None:
        with self.engine.connect() as connection:
            if owed := _erasures_owed(connection):
                self._scrub(connection, owed)
            _empty_log(connection, _READER_PATIENCE)

    def _scrub(self, connection: Connection, owed: int) -> None:
        # Even with secure_delete, pages that were rearranged keep copies of rows. Only rewriting the file is sure.
        connection.exec_driver_sql("VACUUM")
        if not _empty_log(connection, _ERASING_PATIENCE):
            log.warning(say("database.erasure_waits"))
            return
        self.begin_write(connection, wait=True)
        if _erasures_owed(connection) == owed:  # else another erasure came after the rewriting
            _set_erasures_owed(connection, 0)
        connection.commit()


def _configure(connection: Any, _: Any) -> None:
    connection.isolation_level = None  # transactions are begun by hand
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute("PRAGMA cache_size=-32000")
    connection.execute("PRAGMA journal_size_limit=67108864")


@contextmanager
def _patience(connection: Connection, seconds: int) -> Iterator[None]:
    driver: Any = connection.connection.driver_connection
    driver.execute(f"PRAGMA busy_timeout={1000 * seconds}")
    try:
        yield
    finally:
        driver.execute(f"PRAGMA busy_timeout={1000 * _WRITER_PATIENCE}")


def _empty_log(connection: Connection, seconds: float) -> bool:
    """Move the log into the file. It waits between tries, since waiting within one would hold up other writers."""
    deadline = time.monotonic() + seconds
    with _patience(connection, 0):
        while connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy:
            if time.monotonic() > deadline:
                return False
            time.sleep(_PAUSE)
    return True


def _erasures_owed(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


def _set_erasures_owed(connection: Connection, count: int) -> None:
    connection.exec_driver_sql(f"PRAGMA user_version={count}")
