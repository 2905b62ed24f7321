"""Deleting for good: every version goes, so that undo has nothing to bring back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from sentirank.store.bulk import chunks
from sentirank.store.reviews import remove_reviews
from sentirank.store.schema import item, published, review
from sentirank.store.tallies import retally


class Found(NamedTuple):
    """One version of a review that has an id."""

    id: str
    source: str
    item: str
    item_name: str
    item_row: int
    key: str
    text: str
    published: bool


def find_reviews(connection: Connection, catalogue_id: int, ids: Iterable[str]) -> list[Found]:
    r = review.c
    query = select(r.source_id, r.source, item.c.source_id, item.c.name, r.item_id, r.key, r.text, published).join_from(
        review, item
    )
    query = query.where(r.catalogue_id == catalogue_id)
    return [Found(*row) for some in chunks(ids) for row in connection.execute(query.where(r.source_id.in_(some)))]


def erase_reviews(connection: Connection, catalogue_id: int, found: Sequence[Found]) -> None:
    """These, their other versions, and hidden copies of their texts that came without an id."""
    keys = {(each.item_row, each.key) for each in found}
    texts = {(each.item_row, each.text) for each in found}
    item_rows = {each.item_row for each in found}
    doomed: list[int] = []
    for some in chunks(item_rows):
        theirs = review.c.item_id.in_(some)
        versions = connection.execute(select(review.c.id, review.c.item_id, review.c.key).where(theirs))
        doomed += [row for row, item_row, key in versions if (item_row, key) in keys]
        hidden = theirs & ~published & review.c.source_id.is_(None)
        copies = connection.execute(select(review.c.id, review.c.item_id, review.c.text).where(hidden))
        doomed += [row for row, item_row, text in copies if (item_row, text) in texts]
    for some in chunks(doomed):
        remove_reviews(connection, review.c.id.in_(some))
    retally(connection, catalogue_id, item_rows)


def erase_items(connection: Connection, rows: Iterable[int]) -> int:
    """With all their reviews. Returns how many of them were listed."""
    listed = 0
    for some in chunks(rows):
        remove_reviews(connection, review.c.item_id.in_(some))
        listed += sum(connection.scalars(item.delete().where(item.c.id.in_(some)).returning(item.c.listed)))
    return listed
