"""What is particular to PostgreSQL: advisory locks, and a server with settings of its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from zlib import crc32

from sqlalchemy import URL, Connection, create_engine, func, select

from sentirank.support.errors import StorageError, needs_extra
from sentirank.support.wording import Wording

say = Wording("store")

_WRITER = crc32(b"sentirank")
_MOST_EXTRA_CONNECTIONS = 45
_MAY_IDLE = "SET LOCAL idle_in_transaction_session_timeout = 0"
# A lock is held, or waited for, as long as an import takes. Older servers lack some of these settings.
_NO_TIMEOUTS = (
    "SELECT set_config(name, '0', true) FROM pg_settings WHERE name IN "
    "('idle_in_transaction_session_timeout', 'transaction_timeout', 'statement_timeout', 'lock_timeout')"
)


class Postgresql:
    def __init__(self, url: URL) -> None:
        self._name = url.render_as_string(hide_password=True)
        with needs_extra("postgres"):
            self.engine = create_engine(
                url.set(drivername="postgresql+psycopg"),
                connect_args={"client_encoding": "utf8"},
                pool_pre_ping=True,
                max_overflow=_MOST_EXTRA_CONNECTIONS,
            )

    def is_there(self) -> bool:
        with self.engine.connect() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
        if encoding != "UTF8":
            raise StorageError(say("database.not_utf8", database=self._name, encoding=encoding))
        return True

    def begin_read(self, connection: Connection) -> None:
        connection.exec_driver_sql(f"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; {_MAY_IDLE}")

    def begin_write(self, connection: Connection, wait: bool) -> None:
        connection.exec_driver_sql(_NO_TIMEOUTS)
        if wait:
            connection.execute(select(func.pg_advisory_xact_lock(_WRITER)))
        elif not connection.scalar(select(func.pg_try_advisory_xact_lock(_WRITER))):
            raise StorageError(say("database.busy", database=self._name))

    @contextmanager
    def lock(self, key: int, on_wait: Callable[[], None]) -> Iterator[None]:
        """A transaction's lock, not a session's, so that it also holds through a pooler."""
        with self.engine.connect() as connection:
            connection.exec_driver_sql(_NO_TIMEOUTS)
            if not connection.scalar(select(func.pg_try_advisory_xact_lock(key))):
                on_wait()
                connection.execute(select(func.pg_advisory_xact_lock(key)))
            yield

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            self.begin_write(connection, wait=True)
            yield connection

    def note_erasure(self, connection: Connection) -> None:
        """The server's files are its own to vacuum."""

    def settle(self) -> None:
        """A commit is all that it takes."""
