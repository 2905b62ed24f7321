"""A whole database, at one moment, as one SQLite file."""

from pathlib import Path

from sqlalchemy import select, true

from sentirank.store import search
from sentirank.store.database import Database, file_url
from sentirank.store.rows import Stored
from sentirank.store.sqlite import Sqlite

_ROWS_AT_ONCE = 5000


def copy_to(original: Database, file: Path) -> None:
    """It only reads the original, so writes go on meanwhile. The file must not exist."""
    if isinstance(original.backend, Sqlite):
        with original.explained(), original.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(file),))
        return
    copy = Database(file_url(file))
    try:
        copy.create()
        with original.read_transaction() as source, copy.write_transaction() as target:
            for table in Stored.metadata.sorted_tables:
                rows = source.execute(select(table), execution_options={"yield_per": _ROWS_AT_ONCE})
                for some in rows.mappings().partitions():
                    target.execute(table.insert(), [dict(row) for row in some])
            search.index(target, true())
        copy.settle()
    finally:
        copy.engine.dispose()
