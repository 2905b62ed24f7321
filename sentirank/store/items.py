"""Items, as an import finds and leaves them. An unlisted row only holds an id for hidden reviews or for history."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, literal, select

from sentirank.records.identity import Identity, KnownItem
from sentirank.store.bulk import chunks, insert, next_id
from sentirank.store.schema import former_item, item, published, review

_STATE = ("name", "listed", "attributes", "details", "rest", "identity")
_BLANK = {"listed": False, "attributes": {}, "details": {}, "rest": {}, "identity": None}


def known_items(connection: Connection, catalogue_id: int) -> list[KnownItem]:
    rows = connection.execute(select(item).where(item.c.catalogue_id == catalogue_id, item.c.listed))
    known = (
        KnownItem(
            row.source_id,
            row.name,
            Identity.from_json(row.identity, row.source_id),
            row.attributes,
            row.details,
            row.rest,
        )
        for row in rows
    )
    return sorted(known, key=lambda each: each.id)


def any_listed(connection: Connection, catalogue_id: int) -> bool:
    return bool(connection.scalar(select(item.c.id).where(item.c.catalogue_id == catalogue_id, item.c.listed).limit(1)))


def rows_of(connection: Connection, catalogue_id: int, ids: Iterable[str]) -> dict[str, int]:
    """The rows, listed or not, of those items that have one."""
    query = select(item.c.source_id, item.c.id).where(item.c.catalogue_id == catalogue_id)
    found = (connection.execute(query.where(item.c.source_id.in_(some))) for some in chunks(ids))
    return {row.source_id: row.id for rows in found for row in rows}


def reserve(connection: Connection, catalogue_id: int, ids: Collection[str]) -> dict[str, int]:
    """These items' rows, with unlisted ones added for those that are new."""
    rows = rows_of(connection, catalogue_id, ids)
    missing = sorted(set(ids) - rows.keys())
    new = {key: row for row, key in enumerate(missing, next_id(connection, item))} if missing else {}
    blanks = [{"id": row, "catalogue_id": catalogue_id, "source_id": key, "name": key} for key, row in new.items()]
    insert(connection, item, [blank | _BLANK for blank in blanks])
    return rows | new


def review_sources(connection: Connection, catalogue_id: int, item_id: str) -> set[str]:
    ours = (item.c.catalogue_id == catalogue_id) & (item.c.source_id == item_id)
    return set(connection.scalars(select(review.c.source).join_from(item, review).where(ours, published).distinct()))


def save(
    connection: Connection, catalogue_id: int, run: int, changed: Sequence[KnownItem], removed: Sequence[KnownItem]
) -> None:
    """Write items, and keep what they were for `restore`."""
    rows = reserve(connection, catalogue_id, [each.id for each in (*changed, *removed)])
    for some in chunks(rows.values()):
        before = select(literal(run), item.c.id, *(item.c[name] for name in _STATE)).where(item.c.id.in_(some))
        connection.execute(former_item.insert().from_select(["import_id", "item_id", *_STATE], before))
    states = [{"row": rows[each.id], **_state_of(each)} for each in changed]
    states += [{"row": rows[each.id], "name": each.id, **_BLANK} for each in removed]
    if states:
        connection.execute(item.update().where(item.c.id == bindparam("row")), states)


def restore(connection: Connection, run: int) -> None:
    former = {name: former_item.c[name] for name in _STATE}
    connection.execute(
        item.update().where(item.c.id == former_item.c.item_id, former_item.c.import_id == run).values(former)
    )


def drop_unused(connection: Connection, catalogue_id: int) -> None:
    reviewed = select(review.c.id).where(review.c.item_id == item.c.id).exists()
    remembered = select(former_item.c.item_id).where(former_item.c.item_id == item.c.id).exists()
    connection.execute(item.delete().where(item.c.catalogue_id == catalogue_id, ~item.c.listed, ~reviewed, ~remembered))


def _state_of(known: KnownItem) -> dict[str, Any]:
    facts = {"attributes": known.attributes, "details": known.details, "rest": known.rest}
    return {"name": known.name, "listed": True, "identity": known.identity.to_json(), **facts}
