"""Connections, transactions and locks, alike on SQLite and PostgreSQL."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

from sqlalchemy import URL, Connection, create_engine, event, func, inspect, make_url, select, text
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from sentirank.support.errors import StorageError, needs_extra
from sentirank.support.home import home
from sentirank.support.wording import Wording

log = logging.getLogger(__name__)
say = Wording("store")

SCHEMA = "0001"  # the newest migration, known here so that opening need not import Alembic
MIGRATIONS = Path(__file__).with_name("migrations")
_PATIENCE_SECONDS = 600
_opened: dict[tuple[str, int], "Database"] = {}
_opening = threading.Lock()


def database(url: str | None = None) -> "Database":
    default = URL.create("sqlite", database=str(home() / "sentirank.db"))
    url = url or os.environ.get("SENTIRANK_DB") or default.render_as_string()
    key = (url, os.getpid())  # a forked worker must not share its parent's connections
    with _opening:
        if key not in _opened:
            _opened[key] = Database(url)
        return _opened[key]


class Database:
    def __init__(self, address: str) -> None:
        try:
            url = make_url(address.replace("postgres://", "postgresql://", 1))
        except (ArgumentError, ValueError) as error:
            raise StorageError(say("database.bad_url")) from error
        self.name = url.render_as_string(hide_password=True)
        self.sqlite = url.get_backend_name() == "sqlite"
        self._file = Path(url.database or "")
        if self.sqlite and url.database not in (None, "", ":memory:"):
            with self._explained():
                self._file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self.engine = create_engine(url, connect_args={"timeout": _PATIENCE_SECONDS}, max_overflow=-1)
            event.listen(self.engine, "connect", _configure_sqlite)
        elif url.get_backend_name() == "postgresql":
            with needs_extra("postgres"):
                self.engine = create_engine(
                    url.set(drivername="postgresql+psycopg"), pool_pre_ping=True, max_overflow=45
                )
        else:
            raise StorageError(say("database.other_kind", database=self.name))
        self._bring_up_to_date()

    @contextmanager
    def read_transaction(self) -> Iterator[Connection]:
        """All queries inside see the same moment."""
        with self._explained(), self.engine.connect() as connection:
            start = "BEGIN" if self.sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            connection.exec_driver_sql(start)
            yield connection

    @contextmanager
    def write_transaction(self) -> Iterator[Connection]:
        """One writer at a time, so that a writer can number its own rows."""
        with self._explained(), self.engine.begin() as connection:
            if self.sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(select(func.pg_advisory_xact_lock(crc32(b"sentirank"))))
            yield connection

    @contextmanager
    def exclusively(self, name: str) -> Iterator[None]:
        """Hold a named lock across many transactions. It goes with the process, if that dies."""
        key = crc32(f"catalogue {name}".encode())
        if self.sqlite:
            from filelock import FileLock, Timeout

            lock = FileLock(f"{self._file}.{key:08x}.lock")
            with self._explained():
                try:
                    lock.acquire(timeout=1)
                except Timeout:
                    log.warning(say("database.waiting", name=name))
                    lock.acquire()
            try:
                yield
            finally:
                lock.release()
        else:
            with self._explained(), self.engine.connect() as connection:
                if not connection.scalar(select(func.pg_try_advisory_xact_lock(key))):
                    log.warning(say("database.waiting", name=name))
                    connection.execute(select(func.pg_advisory_xact_lock(key)))
                yield

    def _bring_up_to_date(self) -> None:
        with self.read_transaction() as connection:
            versioned = inspect(connection).has_table("alembic_version")
            query = text("SELECT version_num FROM alembic_version")
            version = connection.scalar(query) if versioned else None
        if version == SCHEMA:
            return
        if version and not any((MIGRATIONS / "versions").glob(f"{version}_*.py")):
            raise StorageError(say("database.newer", database=self.name, schema=version))
        from alembic import command, config

        with self.exclusively("\0schema"):
            if self.sqlite:
                with self._explained(), self.engine.connect() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            with self.write_transaction() as connection:
                settings = config.Config(attributes={"connection": connection})
                settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
                command.upgrade(settings, "head")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (IntegrityError, BrokenPipeError):  # a bug, and a closed pipe: not the store's faults
            raise
        except (DBAPIError, OSError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise StorageError(say("database.unusable", database=self.name, cause=cause)) from error


def _configure_sqlite(connection: Any, _: Any) -> None:
    connection.isolation_level = None  # transactions are begun by hand, in `Database`
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute("PRAGMA cache_size=-32000")
    connection.execute("PRAGMA journal_size_limit=67108864")
