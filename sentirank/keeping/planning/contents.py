"""What a catalogue holds at one moment, as an import needs to see it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from sqlalchemy import Connection

from sentirank.records.identity import KnownItem
from sentirank.records.review import Review
from sentirank.store import catalogues, imports, items, reviews
from sentirank.store.catalogues import StoredCatalogue
from sentirank.store.database import Database
from sentirank.store.reviews import Version

_latest_items: dict[str, list[KnownItem]] = {}


def remember_items(stamp: str, known: list[KnownItem]) -> list[KnownItem]:
    """So that a program's next write need not load every item again."""
    _latest_items.clear()
    _latest_items[stamp] = known
    return known


class Contents:
    """Empty where there is no catalogue yet, or no database."""

    def __init__(self, connection: Connection | None, name: str) -> None:
        self._connection = connection
        self.catalogue: StoredCatalogue | None = catalogues.find(connection, name) if connection else None
        self.stamp = self.catalogue.stamp if self.catalogue and self.catalogue.published else None

    @cached_property
    def items(self) -> list[KnownItem]:
        if not (self._connection and self.catalogue and self.stamp):
            return []
        if (known := _latest_items.get(self.stamp)) is None:
            known = remember_items(self.stamp, items.known_items(self._connection, self.catalogue.id))
        return known

    @cached_property
    def from_first_release(self) -> bool:
        return bool(
            self._connection and self.catalogue and imports.any_before_history(self._connection, self.catalogue.id)
        )

    def reviews_of(self, item_ids: Iterable[str]) -> Iterator[tuple[str, list[Version]]]:
        """Item by item, so that memory need only hold the reviews of one."""
        item_ids = list(item_ids)
        rows = (
            items.rows_of(self._connection, self.catalogue.id, item_ids) if self._connection and self.catalogue else {}
        )
        for item_id in item_ids:
            row = rows.get(item_id)
            yield item_id, reviews.versions(self._connection, row, item_id) if self._connection and row else []

    def published_reviews_of(self, item_ids: Iterable[str]) -> Iterator[tuple[str, list[Review]]]:
        for item_id, versions in self.reviews_of(item_ids):
            yield item_id, [version.review for version in versions if version.published]

    def review_sources(self, item_id: str) -> set[str]:
        assert self._connection and self.catalogue
        return items.review_sources(self._connection, self.catalogue.id, item_id)


@contextmanager
def contents_of(database: Database, name: str) -> Iterator[Contents]:
    if not database.exists():
        yield Contents(None, name)
        return
    with database.read_transaction() as connection:
        yield Contents(connection, name)
