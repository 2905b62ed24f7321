"""What a catalogue holds at one moment, as an import needs to see it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from sqlalchemy import Connection

from sentirank.records.identity import KnownItem
from sentirank.store import catalogues, items, reviews
from sentirank.store.catalogues import StoredCatalogue
from sentirank.store.database import Database
from sentirank.store.reviews import Version


class Contents:
    """Empty where there is no catalogue yet, or no database."""

    def __init__(self, connection: Connection | None, name: str, earlier: "Contents | None" = None) -> None:
        self._connection = connection
        self.catalogue: StoredCatalogue | None = catalogues.find(connection, name) if connection else None
        self.stamp = self.catalogue.stamp if self.catalogue and self.catalogue.published else None
        if earlier and earlier.stamp == self.stamp:
            self.items = earlier.items

    @cached_property
    def items(self) -> list[KnownItem]:
        return items.known_items(self._connection, self.catalogue.id) if self._connection and self.catalogue else []

    def reviews_of(self, item_ids: Iterable[str]) -> Iterator[tuple[str, list[Version]]]:
        """Item by item, so that memory need only hold the reviews of one."""
        item_ids = list(item_ids)
        rows = (
            items.rows_of(self._connection, self.catalogue.id, item_ids) if self._connection and self.catalogue else {}
        )
        for item_id in item_ids:
            row = rows.get(item_id)
            yield item_id, reviews.versions(self._connection, row, item_id) if self._connection and row else []

    def review_sources(self, item_id: str) -> set[str]:
        assert self._connection and self.catalogue
        return items.review_sources(self._connection, self.catalogue.id, item_id)


@contextmanager
def contents_of(database: Database, name: str, earlier: Contents | None = None) -> Iterator[Contents]:
    if not database.exists():
        yield Contents(None, name)
        return
    with database.read_transaction() as connection:
        yield Contents(connection, name, earlier)
