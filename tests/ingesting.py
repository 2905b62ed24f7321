"""What an import would store, without a database or an analyser."""

import json
from dataclasses import dataclass
from pathlib import Path

from sentirank.ingest.account import account_lines
from sentirank.ingest.domains import find_domain
from sentirank.ingest.sheets import ImportOptions
from sentirank.ingest.source import Source, open_source


@dataclass
class Imported:
    source: Source
    items: list
    reviews: list
    said: str

    def attribute(self, name):
        return [item.attributes.get(name) for item in self.items]

    def detail(self, name):
        return [item.details.get(name) for item in self.items]

    def field(self, name):
        return [getattr(review, name) for review in self.reviews]

    @property
    def names(self):
        return [item.name or item.id for item in self.items]


class NothingStored:
    def has_id(self, label):
        return False

    def knows(self, spelled):
        return False

    def has_namesakes(self, spelled):
        return False


def imported(items=None, reviews=None, domain="restaurants", **options):
    with open_source(find_domain(domain), items, reviews, ImportOptions(**options), NothingStored()) as source:
        read = [review for _, review in source.reviews()]
        lines = [line for kind, account in source.accounts.items() for line in account_lines(account.to_json(), kind)]
        return Imported(source, list(source.roster.items.values()), read, "\n".join(lines))


def with_column(heading, cells, **same):
    """Items that differ in one column."""
    return [{"name": f"Item {n}", heading: cell, **same} for n, cell in enumerate(cells)]


def reviews_with(heading, cells):
    return [{"item": "Ox", "text": f"Visit number {n}.", heading: cell} for n, cell in enumerate(cells)]


def saved(document, name="file.json"):
    Path(name).write_text(document if isinstance(document, str) else json.dumps(document, indent=1), encoding="utf-8")
    return name
