"""Versions of reviews. One is staged, then published with its import, and later perhaps retired by another."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from sentirank.records.opinion import ENGLISH, Analysis
from sentirank.records.review import STORED_FIELDS, Review
from sentirank.store import analyses, search
from sentirank.store.bulk import chunks, insert, next_id
from sentirank.store.schema import item, published, review, staging, was_read
from sentirank.store.tallies import month_of

FIELDS = [review.c[name] for name in STORED_FIELDS]

_VERSIONS = (
    select(review.c.id, review.c.fingerprint, published.label("published"), *FIELDS)
    .where(review.c.item_id == bindparam("item"), review.c.retired_by.is_(None))
    .order_by(review.c.id)
)


class Version(NamedTuple):
    row: int
    fingerprint: str
    published: bool
    review: Review


class Census(NamedTuple):
    not_english: int
    unread: int
    undated: int


def versions(connection: Connection, item_row: int, item_id: str) -> list[Version]:
    """An item's reviews, published or staged."""
    return [
        Version(row, fingerprint, bool(is_published), Review(item_id, *fields))
        for row, fingerprint, is_published, *fields in connection.execute(_VERSIONS, {"item": item_row})
    ]


def published_reviews(connection: Connection, catalogue_id: int) -> Iterator[Review]:
    query = select(item.c.source_id, *FIELDS).join_from(review, item)
    ours = review.c.catalogue_id + 0 == catalogue_id  # + 0: go by id, which needs no sorting
    for row in connection.execute(
        query.where(ours, published).order_by(review.c.id), execution_options={"yield_per": 2000}
    ):
        yield Review(*row)


def stage(
    connection: Connection,
    owners: Mapping[str, Any],
    item_rows: Mapping[str, int],
    analysed: Sequence[tuple[Review, Analysis]],
) -> None:
    """`owners` holds the columns that all these reviews share: the catalogue, the import and the fingerprint."""
    first = next_id(connection, review)
    placed = [
        analyses.Placed(row, item_rows[record.item], record, analysis)
        for row, (record, analysis) in enumerate(analysed, first)
    ]
    rows = [
        {"id": row, "item_id": item_row, "month": month_of(record), "language": analysis.language}
        | {**owners, **record.stored_fields()}
        for row, item_row, record, analysis in placed
    ]
    insert(connection, review, rows)
    analyses.add(connection, placed)
    search.index(connection, review.c.id >= first)


def adopt(connection: Connection, catalogue_id: int, run: int, rows: Iterable[int]) -> None:
    """Take over reviews that an interrupted import had already analysed."""
    for some in chunks(rows):
        # One may have been erased since it was found, and its number given to another.
        still_staged = review.c.import_id.in_(staging) & (review.c.catalogue_id + 0 == catalogue_id)
        connection.execute(review.update().where(review.c.id.in_(some), still_staged).values(import_id=run))


def retire(connection: Connection, run: int, rows: Iterable[int]) -> None:
    for some in chunks(rows):
        connection.execute(review.update().where(review.c.id.in_(some)).values(retired_by=run))


def touched_items(connection: Connection, run: int) -> set[int]:
    """The rows of the items whose reviews an import added or retired."""
    owners = select(review.c.item_id).distinct()
    added, retired = owners.where(review.c.import_id == run), owners.where(review.c.retired_by == run)
    return {*connection.scalars(added), *connection.scalars(retired)}


def census(connection: Connection, run: int) -> Census:
    count = func.count()
    query = select(
        count.filter(review.c.language != ENGLISH), count.filter(~was_read), count.filter(review.c.date.is_(None))
    )
    return Census(*connection.execute(query.where(review.c.import_id == run)).one())


def remove_reviews(connection: Connection, chosen: ColumnElement[bool]) -> int:
    search.forget(connection, chosen)
    return connection.execute(review.delete().where(chosen)).rowcount
