"""Imports: begun, published, taken back, and at last forgotten, which bounds the history."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, select

from sentirank.store import items
from sentirank.store.bulk import chunks, next_id
from sentirank.store.reviews import remove_reviews, touched_items
from sentirank.store.rows import DONE, LISTED, STAGING, UNDOABLE
from sentirank.store.schema import former_item, import_, review
from sentirank.store.tallies import retally


@dataclass(frozen=True)
class StoredImport:
    id: int
    revision: int
    time: datetime
    undoable: bool
    summary: dict[str, Any]


def begin(connection: Connection, catalogue_id: int) -> int:
    run = next_id(connection, import_)
    connection.execute(import_.insert(), {"id": run, "catalogue_id": catalogue_id, "state": STAGING})
    return run


def publish(connection: Connection, catalogue_id: int, run: int, revision: int, summary: dict[str, Any]) -> None:
    now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
    values = {"state": UNDOABLE, "revision": revision, "time": now, "summary": summary}
    connection.execute(import_.update().where(import_.c.id == run).values(values))
    retally(connection, catalogue_id, touched_items(connection, run))


def history(connection: Connection, catalogue_id: int) -> list[StoredImport]:
    """The latest first. They go by revision, since a short import may begin after a long one and end before it."""
    query = select(import_).where(import_.c.catalogue_id == catalogue_id, import_.c.state.in_([UNDOABLE, LISTED]))
    return [
        StoredImport(row.id, row.revision, row.time.replace(tzinfo=UTC), row.state == UNDOABLE, row.summary)
        for row in connection.execute(query.order_by(import_.c.revision.desc()))
    ]


def any_before_history(connection: Connection, catalogue_id: int) -> bool:
    """Whether an import of schema 0001 still has reviews here."""
    untimed = (import_.c.catalogue_id == catalogue_id) & (import_.c.state == DONE) & import_.c.time.is_(None)
    return connection.scalar(select(import_.c.id).where(untimed).limit(1)) is not None


def take_back(connection: Connection, catalogue_id: int, run: int) -> None:
    """Only for the latest import."""
    touched = touched_items(connection, run)
    remove_reviews(connection, review.c.import_id == run)
    connection.execute(review.update().where(review.c.retired_by == run).values(retired_by=None))
    items.restore(connection, run)
    connection.execute(import_.delete().where(import_.c.id == run))
    retally(connection, catalogue_id, touched)
    items.drop_unused(connection, catalogue_id)


def close(connection: Connection, catalogue_id: int, run: int) -> None:
    """Drop what undoing it would have needed."""
    parents = connection.scalars(select(review.c.import_id).where(review.c.retired_by == run).distinct()).all()
    remove_reviews(connection, review.c.retired_by == run)
    connection.execute(former_item.delete().where(former_item.c.import_id == run))
    connection.execute(import_.update().where(import_.c.id == run).values(state=LISTED))
    _drop_if_empty(connection, parents)
    items.drop_unused(connection, catalogue_id)


def forget(connection: Connection, run: int) -> None:
    connection.execute(import_.update().where(import_.c.id == run).values(state=DONE, summary=None))
    _drop_if_empty(connection, [run])


def drop_interrupted(connection: Connection, catalogue_id: int) -> None:
    """Only for the holder of the catalogue's lock: anyone else might drop an import that is still running."""
    interrupted = (import_.c.catalogue_id == catalogue_id) & (import_.c.state == STAGING)
    if runs := connection.scalars(select(import_.c.id).where(interrupted)).all():
        remove_reviews(connection, review.c.import_id.in_(runs))
        connection.execute(import_.delete().where(interrupted))
        items.drop_unused(connection, catalogue_id)


def _drop_if_empty(connection: Connection, runs: Iterable[int]) -> None:
    used = select(review.c.id).where(review.c.import_id == import_.c.id).exists()
    for some in chunks(runs):
        connection.execute(import_.delete().where(import_.c.id.in_(some), import_.c.state == DONE, ~used))
