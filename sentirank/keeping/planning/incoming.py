"""An import's files, read once and put aside, so that they can be compared with the catalogue item by item."""

from collections.abc import Iterator
from hashlib import blake2b
from typing import NamedTuple

from sentirank.ingest.sheets import ImportOptions
from sentirank.ingest.source import Source
from sentirank.records.identity import UNNAMED
from sentirank.records.review import Review
from sentirank.store.spool import Entry, Spool

_KEY_BYTES = 16


class Row(NamedTuple):
    number: int
    review: Review
    line: int


class Incoming:
    def __init__(self, files: Source, options: ImportOptions, source: str, has_items: bool, has_reviews: bool) -> None:
        self.files, self.options = files, options
        self.has_items, self.has_reviews = has_items, has_reviews
        self.items = list(files.roster.items.values())
        self.sources = {source}
        """An export may hold several."""
        if source == UNNAMED:
            self.sources.update(name for item in self.items if item.identity for name in item.identity.labels)
        self.reviewed: dict[str, None] = {}
        """The labels that have reviews, in the file's order."""
        self._rows = Spool()
        self._rows.extend(self._read(source))

    def rows_of(self, label: str) -> list[Row]:
        return [Row(*entry) for entry in self._rows.of_item(label)]

    def reviews_of(self, label: str) -> list[Review]:
        return [row.review for row in self.rows_of(label)]

    def close(self) -> None:
        self._rows.close()

    def _read(self, source: str) -> Iterator[Entry]:
        for number, (line, review) in enumerate(self.files.reviews()):
            if review.source == UNNAMED and source != UNNAMED:
                review.source, review.key = source, varied_key(review.key, source)
            self.sources.add(review.source)
            self.reviewed[review.item] = None
            yield number, review, line


def varied_key(key: str, salt: str) -> str:
    return blake2b(f"{key}\0{salt}".encode(), digest_size=_KEY_BYTES).hexdigest()
