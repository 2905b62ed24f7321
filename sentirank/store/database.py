"""Transactions and locks, alike on SQLite and PostgreSQL. Only a write makes the database."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zlib import crc32

from sqlalchemy import URL, Connection, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from sentirank.store.postgresql import Postgresql
from sentirank.store.sqlite import Sqlite
from sentirank.support.errors import StorageError
from sentirank.support.home import home
from sentirank.support.wording import Wording

log = logging.getLogger(__name__)
say = Wording("store")

SCHEMA = "0003"  # the newest migration, known here so that opening need not import Alembic
MIGRATIONS = Path(__file__).with_name("migrations")
_SCHEMA_LOCK = "\0schema"  # no catalogue can have this name
_opened: dict[tuple[str, int], "Database"] = {}
_opening = threading.Lock()
_migrating = threading.Lock()  # Alembic keeps the migration in hand in a global


def file_url(path: Path) -> str:
    return URL.create("sqlite", database=str(path)).render_as_string()


def database(url: str | None = None) -> "Database":
    url = url or os.environ.get("SENTIRANK_DB") or file_url(home() / "sentirank.db")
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
        self.backend: Sqlite | Postgresql
        if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
            self.backend = Sqlite(url)
        elif url.get_backend_name() == "postgresql":
            self.backend = Postgresql(url)
        else:
            raise StorageError(say("database.other_kind", database=self.name))
        self.engine = self.backend.engine
        self._has_tables = False

    def exists(self) -> bool:
        """Whether anything was ever stored here. Ask before reading: it also migrates an older schema."""
        if not self._has_tables and (version := self._version()):
            if version != SCHEMA:
                self._migrate()
            self._has_tables = True
        return self._has_tables

    def create(self) -> None:
        if not self.exists():
            self._migrate()
            self._has_tables = True

    def reopen(self) -> None:
        """After its file was deleted."""
        self.engine.dispose()
        self._has_tables = False

    @contextmanager
    def read_transaction(self) -> Iterator[Connection]:
        """All queries inside see the same moment."""
        with self.explained(), self.engine.connect() as connection:
            self.backend.begin_read(connection)
            yield connection

    @contextmanager
    def write_transaction(self, *, wait: bool = True) -> Iterator[Connection]:
        """One writer at a time, so that a writer can number its own rows. Without `wait`, a busy one is an error."""
        with self.explained(), self.engine.begin() as connection:
            self.backend.begin_write(connection, wait)
            yield connection

    @contextmanager
    def exclusively(self, name: str) -> Iterator[None]:
        """Hold a named lock across many transactions. It goes with the process, if that dies."""
        key = crc32(f"catalogue {name}".encode())
        waiting = say("database.migrating") if name == _SCHEMA_LOCK else say("database.waiting", name=name)
        with self.explained(), self.backend.lock(key, lambda: log.warning(waiting)):
            yield

    def settle(self) -> None:
        """Call when a write has ended: then the one file holds all that is stored, and nothing that was erased."""
        with self.explained():
            self.backend.settle()

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (IntegrityError, BrokenPipeError):  # a bug, and a closed pipe: not the store's faults
            raise
        except (DBAPIError, OSError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise StorageError(say("database.unusable", database=self.name, cause=cause)) from error

    def _version(self) -> str | None:
        with self.explained():
            if not self.backend.is_there():
                return None
        with self.read_transaction() as connection:
            if not inspect(connection).has_table("alembic_version"):
                return None
            version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
        if version and not any((MIGRATIONS / "versions").glob(f"{version}_*.py")):
            raise StorageError(say("database.newer", database=self.name, schema=version))
        return version

    def _migrate(self) -> None:
        from alembic import command, config

        with _migrating, self.exclusively(_SCHEMA_LOCK), self.backend.migrating() as connection:
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(settings, "head")
        self.settle()
