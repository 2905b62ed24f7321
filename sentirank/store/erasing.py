"""Deleting for good: every version goes, so that undo has nothing to bring back."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from sentirank.store.bulk import chunks
from sentirank.store.reviews import remove_reviews
from sentirank.store.schema import former_item, item, published, review
from sentirank.store.tallies import retally

_KEY = re.compile(r"[0-9a-f]{32}")


class Found(NamedTuple):
    """One version of a review, with the id or the key that it was found by."""

    id: str
    source: str
    item: str
    item_name: str
    item_row: int
    key: str
    text: str
    published: bool


def find_reviews(connection: Connection, catalogue_id: int, ids: Iterable[str]) -> list[Found]:
    """By their ids, or by the keys that an export shows, which a review without an id has too."""
    ids = list(ids)
    found = []
    for column, values in ((review.c.source_id, ids), (review.c.key, filter(_KEY.fullmatch, ids))):
        for some in chunks(values):
            found += _found(connection, catalogue_id, column, column.in_(some))
    return found


def find_quoted(connection: Connection, catalogue_id: int, passage: str) -> list[Found]:
    """Those that hold just this text. Each has its key for an id."""
    found = _found(connection, catalogue_id, review.c.key, review.c.text.contains(passage, autoescape=True))
    return [each for each in found if passage in each.text]  # SQLite's LIKE ignores case


def removed_items(connection: Connection, catalogue_id: int) -> dict[str, str]:
    """The last names of the items that only the history holds, by their ids."""
    query = select(item.c.source_id, former_item.c.name).join_from(item, former_item)
    query = query.where(item.c.catalogue_id == catalogue_id, ~item.c.listed, former_item.c.listed)
    return {row.source_id: row.name for row in connection.execute(query.order_by(former_item.c.import_id))}


def _found(connection: Connection, catalogue_id: int, name: Any, chosen: ColumnElement[bool]) -> list[Found]:
    r = review.c
    columns = (name.label("found"), r.source, item.c.source_id, item.c.name, r.item_id, r.key, r.text, published)
    query = select(*columns).join_from(review, item).where(r.catalogue_id == catalogue_id, chosen)
    return [Found(*row) for row in connection.execute(query)]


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
