"""The catalogues' own rows."""

from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from sqlalchemy import Connection, Select, bindparam, func, select

from sentirank.store.bulk import next_id
from sentirank.store.reviews import remove_reviews
from sentirank.store.rows import ALL_TIME, REVIEWS
from sentirank.store.schema import catalogue, item, published, review, tally

MIXED = "mixed"  # the fingerprint of a catalogue whose reviews were not all read alike

_BY_NAME = select(catalogue).where(catalogue.c.name == bindparam("name"))
_STAMP = select(catalogue.c.stamp).where(catalogue.c.name == bindparam("name"), catalogue.c.revision > 0)


@dataclass(frozen=True)
class StoredCatalogue:
    """A `rows.CatalogueRow`, as it was at one moment."""

    id: int
    name: str
    domain: str
    definition: dict[str, Any]
    analyser: str
    model: str | None
    fingerprint: str
    revision: int
    stamp: str
    fictional: bool
    currency: str | None

    @property
    def published(self) -> bool:
        return self.revision > 0

    @property
    def is_untouched_sample(self) -> bool:
        """The first release stored each sample that was opened, and let programs write to it."""
        return self.fictional and self.revision <= 1

    @property
    def domain_name(self) -> str:
        return str(self.definition["definition"]["name"])


def find(connection: Connection, name: str) -> StoredCatalogue | None:
    row = connection.execute(_BY_NAME, {"name": name}).mappings().first()
    return StoredCatalogue(**row) if row else None


def stamp(connection: Connection, name: str) -> str | None:
    """None until the catalogue's first import completes."""
    return connection.scalar(_STAMP, {"name": name})  # type: ignore[no-any-return]


def sizes(connection: Connection) -> list[dict[str, Any]]:
    c = catalogue.c
    items = select(func.count()).where(item.c.catalogue_id == c.id, item.c.listed)
    query = select(c.name, c.domain, items.label("items"), _reviews_in(c.id).label("reviews"), c.fictional, c.currency)
    rows = connection.execute(query.where(c.revision > 0).order_by(c.name))
    return [dict(row) for row in rows.mappings()]


def review_count(connection: Connection, catalogue_id: int) -> int:
    return int(connection.execute(_reviews_in(catalogue_id)).scalar_one())


def _reviews_in(catalogue_id: Any) -> Select[Any]:
    t = tally.c
    overall = (t.catalogue_id == catalogue_id) & (t.month == ALL_TIME) & (t.aspect == REVIEWS)
    return select(func.coalesce(func.sum(t.mentions), 0)).where(overall)


def add(connection: Connection, **values: Any) -> int:
    number = next_id(connection, catalogue)
    connection.execute(catalogue.insert(), {"id": number, "revision": 0, "stamp": uuid4().hex, **values})
    return number


def revise(connection: Connection, catalogue_id: int, **values: Any) -> str:
    """Raise the revision, which tells every reader that what it holds is old. Returns the new stamp."""
    stamp = uuid4().hex
    changes = {"revision": catalogue.c.revision + 1, "stamp": stamp, **values}
    connection.execute(catalogue.update().where(catalogue.c.id == catalogue_id).values(changes))
    return stamp


def common_fingerprint(connection: Connection, catalogue_id: int) -> str | None:
    """The one that all its reviews have, or MIXED. None if it has no reviews."""
    ours = select(review.c.fingerprint).where(review.c.catalogue_id == catalogue_id, published).limit(1)
    one: str | None = connection.scalar(ours)
    return MIXED if one and connection.scalar(ours.where(review.c.fingerprint != one)) else one


def remove(connection: Connection, catalogue_id: int) -> None:
    remove_reviews(connection, review.c.catalogue_id == catalogue_id)
    connection.execute(catalogue.delete().where(catalogue.c.id == catalogue_id))
