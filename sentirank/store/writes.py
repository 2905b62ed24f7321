"""Every write. Reviews are staged under an import, and become visible when it is published."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, Table, bindparam, func, select

from sentirank.records.item_update import ItemUpdate
from sentirank.records.opinion import Analysis
from sentirank.records.review import Review
from sentirank.store import search
from sentirank.store.rows import DONE, STAGING
from sentirank.store.schema import catalogue, import_, item, opinion, published, review, sentence, vote
from sentirank.store.tallies import month_of, retally, votes_of

T = TypeVar("T")


def chunks(values: Iterable[T], size: int = 5000) -> Iterator[list[T]]:
    """Short enough for one SQL statement's parameters."""
    listed = list(values)
    return (listed[start : start + size] for start in range(0, len(listed), size))


def next_id(connection: Connection, table: Table) -> int:
    return int(connection.scalar(select(func.max(table.c.id))) or 0) + 1


def add_catalogue(connection: Connection, **values: Any) -> int:
    number = next_id(connection, catalogue)
    connection.execute(catalogue.insert(), {"id": number, "revision": 0, "stamp": uuid4().hex, **values})
    return number


def revise(connection: Connection, catalogue_id: int, **values: Any) -> None:
    """Raise the revision, which tells every reader that what it holds is old."""
    changes = {"revision": catalogue.c.revision + 1, "stamp": uuid4().hex, **values}
    connection.execute(catalogue.update().where(catalogue.c.id == catalogue_id).values(changes))


def remove_catalogue(connection: Connection, catalogue_id: int) -> None:
    _remove_reviews(connection, review.c.catalogue_id == catalogue_id)
    connection.execute(catalogue.delete().where(catalogue.c.id == catalogue_id))


def copy_items(connection: Connection, source_id: int, target_id: int) -> None:
    rows = connection.execute(select(item).where(item.c.catalogue_id == source_id, item.c.listed))
    records = {r.source_id: ItemUpdate(r.source_id, r.name, r.attributes, r.details, r.rest) for r in rows}
    _merge_items(connection, target_id, records)


def begin_import(connection: Connection, catalogue_id: int) -> int:
    run = next_id(connection, import_)
    connection.execute(import_.insert(), {"id": run, "catalogue_id": catalogue_id, "state": STAGING})
    return run


def stored_reviews(connection: Connection, catalogue_id: int, keys: Iterable[str]) -> dict[str, Any]:
    """The rows, staged or published, that have these keys."""
    query = select(review, published.label("published")).where(review.c.catalogue_id == catalogue_id)
    found = (connection.execute(query.where(review.c.key.in_(some))) for some in chunks(keys))
    return {row.key: row for rows in found for row in rows}


def adopt(connection: Connection, run: int, review_ids: Collection[int]) -> None:
    """Take over reviews that an interrupted import had already analysed."""
    for some in chunks(review_ids):
        connection.execute(review.update().where(review.c.id.in_(some)).values(import_id=run))


def stage(connection: Connection, catalogue_id: int, run: int, analysed: Sequence[tuple[Review, Analysis]]) -> None:
    item_ids = _item_ids(connection, catalogue_id, {record.item for record, _ in analysed})
    first_review, sentence_id = next_id(connection, review), next_id(connection, sentence)
    rows: dict[Table, list[dict[str, Any]]] = {review: [], sentence: [], opinion: [], vote: []}
    for review_id, (record, analysis) in enumerate(analysed, first_review):
        owner = {"item_id": item_ids[record.item]}
        facts = record.stored_fields()
        rows[review].append(
            {"id": review_id, "catalogue_id": catalogue_id, "import_id": run, **owner, **facts}
            | {"month": month_of(record), "language": analysis.language}
        )
        rows[sentence] += [
            {"id": number, "review_id": review_id, "start": start, "stop": stop}
            for number, (start, stop) in enumerate(analysis.sentences, sentence_id)
        ]
        rows[opinion] += [
            {"sentence_id": sentence_id + index, "aspect": aspect, "polarity": polarity, "confidence": sure}
            for index, aspect, polarity, sure in analysis.opinions
        ]
        rows[vote] += [v | owner | {"review_id": review_id} for v in votes_of(record, analysis, sentence_id)]
        sentence_id += len(analysis.sentences)
    for table, values in rows.items():
        if values:
            connection.execute(table.insert(), values)
    search.index(connection, review.c.id >= first_review)


def publish(connection: Connection, catalogue_id: int, run: int, items: Mapping[str, ItemUpdate]) -> None:
    _merge_items(connection, catalogue_id, items)
    connection.execute(import_.update().where(import_.c.id == run).values(state=DONE))
    touched = connection.scalars(select(review.c.item_id).where(review.c.import_id == run).distinct()).all()
    for some in chunks(touched):
        connection.execute(item.update().where(item.c.id.in_(some)).values(listed=True))
    retally(connection, catalogue_id, touched)
    revise(connection, catalogue_id)


def forget_empty_imports(connection: Connection, catalogue_id: int) -> None:
    """Only for the holder of the catalogue's import lock: another import may not have begun to stage."""
    used = select(review.c.id).where(review.c.import_id == import_.c.id).exists()
    connection.execute(import_.delete().where(import_.c.catalogue_id == catalogue_id, ~used))


def delete_reviews(connection: Connection, catalogue_id: int, by: str, values: Iterable[str]) -> int:
    """Delete by "key" or "source_id", and count the published reviews that went."""
    touched: list[int] = []
    for some in chunks(values):
        chosen = (review.c.catalogue_id == catalogue_id) & review.c[by].in_(some)
        touched += connection.scalars(select(review.c.item_id).where(chosen, published))
        _remove_reviews(connection, chosen)
    retally(connection, catalogue_id, set(touched))
    return len(touched)


def delete_items(connection: Connection, catalogue_id: int, source_ids: Iterable[str]) -> int:
    count = 0
    for some in chunks(source_ids):
        chosen = (item.c.catalogue_id == catalogue_id) & item.c.source_id.in_(some)
        _remove_reviews(connection, review.c.item_id.in_(select(item.c.id).where(chosen)))
        count += connection.execute(item.delete().where(chosen)).rowcount
    return count


def _remove_reviews(connection: Connection, chosen: ColumnElement[bool]) -> None:
    search.forget(connection, chosen)
    connection.execute(review.delete().where(chosen))


def _stored_items(connection: Connection, catalogue_id: int, source_ids: Iterable[str], *columns: Any) -> Iterator[Any]:
    query = select(*columns).where(item.c.catalogue_id == catalogue_id)
    for some in chunks(source_ids):
        yield from connection.execute(query.where(item.c.source_id.in_(some))).all()


def _item_ids(connection: Connection, catalogue_id: int, source_ids: Collection[str]) -> dict[str, int]:
    """Row ids for these items, adding unlisted rows for those that are new."""
    ids = dict(_stored_items(connection, catalogue_id, source_ids, item.c.source_id, item.c.id))
    new = {key: n for n, key in enumerate(sorted(set(source_ids) - ids.keys()), next_id(connection, item))}
    blank = {"catalogue_id": catalogue_id, "listed": False, "attributes": {}, "details": {}, "rest": {}}
    if new:
        connection.execute(item.insert(), [{"id": n, "source_id": key, "name": key, **blank} for key, n in new.items()])
    return ids | new


def _merge_items(connection: Connection, catalogue_id: int, items: Mapping[str, ItemUpdate]) -> None:
    _item_ids(connection, catalogue_id, items.keys())
    changes = []
    for row in _stored_items(connection, catalogue_id, items, item):
        record = items[row.source_id]
        keep_name = record.implied and row.name != row.source_id
        change = {"row": row.id, "listed": True, "name": row.name if keep_name else record.name or row.name}
        for part in ("attributes", "details", "rest"):
            old, new = getattr(row, part), getattr(record, part)
            merged = new | old if record.implied else old | new
            change[part] = {key: value for key, value in merged.items() if value is not None}
        changes.append(change)
    if changes:
        connection.execute(item.update().where(item.c.id == bindparam("row")), changes)
