"""Working on many rows at once."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import Connection, Table, func, select

T = TypeVar("T")


def chunks(values: Iterable[T], size: int = 5000) -> Iterator[list[T]]:
    """Short enough for one SQL statement's parameters."""
    remaining = iter(values)
    while some := list(islice(remaining, size)):
        yield some


def next_id(connection: Connection, table: Table) -> int:
    return int(connection.scalar(select(func.max(table.c.id))) or 0) + 1


def insert(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    """Rows that have the same keys. They go straight to the driver: SQLAlchemy would take longer than the database."""
    if not rows:
        return
    dialect, names = connection.dialect, list(rows[0])
    columns = [[row[name] for row in rows] for name in names]
    for name, values in zip(names, columns, strict=True):
        if convert := table.c[name].type.dialect_impl(dialect).bind_processor(dialect):
            values[:] = map(convert, values)
    quote = dialect.identifier_preparer.quote
    marks = ["?" if dialect.paramstyle == "qmark" else "%s"] * len(names)
    statement = f"INSERT INTO {quote(table.name)} ({', '.join(map(quote, names))}) VALUES ({', '.join(marks)})"
    connection.exec_driver_sql(statement, list(zip(*columns, strict=True)))
