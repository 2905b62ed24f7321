"""A catalogue at one revision, in memory: all that ranking reads, whatever the number of reviews."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from sentirank.domain.domain import Domain
from sentirank.keeping.evidence import Evidence
from sentirank.keeping.facts import Facts
from sentirank.keeping.stored import Stored
from sentirank.keeping.tallies import Tallies
from sentirank.records.item import Item
from sentirank.store import queries
from sentirank.store.catalogues import StoredCatalogue
from sentirank.store.database import Database
from sentirank.support.memo import Memo


class Snapshot:
    """The items, with what their files record (`facts`) and what their reviews say (`tallies`, `evidence`)."""

    def __init__(
        self,
        database: Database,
        connection: Connection,
        row: StoredCatalogue,
        domain: Domain,
        is_sample: bool,
        stale: bool,
    ) -> None:
        self.domain = domain
        self.name = row.name
        self.stamp = row.stamp
        self.fictional = is_sample or row.fictional
        self.currency = row.currency
        """The ISO code of its prices, where that is known."""
        self.stale = stale and queries.has_reviews(connection, row.id)
        """Whether some reviews were read by another model, or for other aspects, than now apply."""
        item_rows = queries.items(connection, row.id)
        self._stored = Stored(database, row.name, row.id, {each.id: each.row for each in item_rows})
        self.items = [Item.from_json(each.id, each.name, each.attributes, each.details) for each in item_rows]
        self.position = {item.id: index for index, item in enumerate(self.items)}
        self.facts = Facts(domain, self.items)
        self.tallies = Tallies(self._stored, connection, domain, self.items)
        self.evidence = Evidence(self._stored, self.tallies, domain)
        self.reviews = self.tallies.review_counts
        """How many each item has."""
        self.remember = Memo()
        """`remember(key, compute)` keeps a value until the next write."""

    @cached_property
    def precedence(self) -> NDArray[np.int64]:
        """Each item's place among its equals: the most reviewed first, then by name."""
        order = sorted(range(len(self.items)), key=lambda n: (-self.reviews[n], self.items[n].name.casefold()))
        return np.argsort(order).astype(np.int64)

    def item(self, item_id: str) -> Item:
        return self.items[self.position[item_id]]


def where_stored(snapshot: Snapshot) -> Stored:
    """For the other modules of this package."""
    return snapshot._stored
