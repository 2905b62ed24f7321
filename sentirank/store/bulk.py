"""Working on many rows at once."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray
from sqlalchemy import Connection, Select, Table, func, select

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


def numbers_of(connection: Connection, query: Select[Any], kind: DTypeLike) -> NDArray[Any]:
    """All the rows' values, end to end. The driver's own tuples come twice as fast as rows."""
    with connection.execute(query) as result:
        return np.fromiter(chain.from_iterable(cast(Iterable[Sequence[float]], result.cursor)), kind)
