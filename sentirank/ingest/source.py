"""An import's items and reviews: matched, checked from end to end, and ready to store."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import column_words
from sentirank.ingest import columns, matching
from sentirank.ingest.cells import as_text, missing
from sentirank.ingest.datasets import MALFORMED, Dataset, Row, records
from sentirank.ingest.formats import open_dataset
from sentirank.ingest.items import build_items
from sentirank.ingest.listing import read_listing
from sentirank.ingest.reviews import ReviewReader
from sentirank.ingest.roster import Roster, Stored
from sentirank.ingest.sheets import ImportOptions, Sheet, arrange
from sentirank.ingest.vocabulary import say
from sentirank.records.review import Review
from sentirank.support.errors import SentiRankError


@contextmanager
def open_source(domain: Domain, items: Any, reviews: Any, options: ImportOptions, stored: Stored) -> Iterator["Source"]:
    """`items` and `reviews` are each a path, records, a data frame or None.

    `stored` knows the catalogue's items, which reviews may refer to.
    """
    familiar = columns.familiar_names(columns.item_fields(domain.definition), columns.review_fields(domain.definition))
    familiar |= {column_words(column) for column in options.map.values()}

    def dataset(given: Any, name: str) -> Dataset | None:
        if not isinstance(given, str | Path):
            return None if given is None else records(name, given)
        if not (opened := open_dataset(Path(given), familiar, options.encoding)).columns:
            raise SentiRankError(say("file.no_rows", path=given))
        return opened

    sheets = arrange(domain, dataset(items, say("file.items")), dataset(reviews, say("file.reviews")), options)
    yield Source(*sheets, Roster(stored))


class Source:
    def __init__(self, items: Sheet | None, reviews: Sheet | None, roster: Roster) -> None:
        self.roster, self._sheet = roster, reviews
        self.item_columns: dict[str, str] = {}
        self.review_columns: dict[str, str] = {}
        self.review_count = 0
        self.skipped_items = items.skipped if items else Counter[str]()
        self.skipped = reviews.skipped if reviews else Counter[str]()
        self.accounts = {kind: sheet.account for kind, sheet in (("items", items), ("reviews", reviews)) if sheet}
        """What became of each file's columns. That of the reviews is complete once they have been read."""
        if items:
            self.item_columns = matching.item_columns(items, reviews.dataset if reviews else None)
            items.account.use(self.item_columns)
            roster.add(read_listing(items, self.item_columns))
        if reviews:
            self.review_columns = matching.review_columns(reviews, roster, self.item_columns.get("id"), not items)
            reviews.account.use(self.review_columns)
            self._survey(reviews)

    @property
    def currency(self) -> str | None:
        """The one in which the prices were read, if the files show any."""
        return next(filter(None, (account.currency for account in self.accounts.values())), None)

    def reviews(self) -> Iterator[tuple[int, Review]]:
        for line, row in self._sheet.dataset.rows() if self._sheet else ():
            item, reason = self._item_of(row)
            if review := None if reason else self._reader.record(row, item):
                yield line, review
            else:
                self.skip_review(line, reason or "empty")

    def skip_review(self, line: int, reason: str) -> None:
        if self._sheet:
            self._sheet.skip(line, reason)

    def _survey(self, sheet: Sheet) -> None:
        """A first pass, so that a fault on the last line is found before any review is analysed."""
        dataset, roster = sheet.dataset, self.roster
        own = {column for field, column in self.review_columns.items() if field != "item"}
        fields = columns.item_fields(sheet.domain.definition, in_reviews=True)
        named = columns.match(dataset, fields, sheet.chosen(sheet.layout.items), own)
        named["id"] = self.review_columns["item"]
        self._belongs = sheet.belonging(named.get("types"))
        self._reader = ReviewReader(
            dataset.name, self.review_columns, sheet.options.dates or sheet.layout.dates, sheet.layout.top_stars
        )
        facts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        for line, row in dataset.rows():
            item, reason = self._item_of(row)
            if not reason:
                self.review_count += 1
                self._reader.survey(line, row, item)
                for column in set(named.values()) if item not in roster.items else ():
                    if not missing(cell := row.get(column)):
                        facts[item][column][as_text(cell)] += 1
        self._reader.settle()
        named = {
            f: c for f, c in named.items() if f in sheet.options.map or _is_steady([each[c] for each in facts.values()])
        }
        # Where an item's rows disagree, the commonest value stands, whatever their order.
        rows = [
            {c: min(seen, key=lambda v: (-seen[v], v)) for c, seen in found.items() if seen and c in named.values()}
            for found in facts.values()
        ]
        for key, record in zip(facts, build_items(sheet.domain, list(enumerate(rows, 1)), named), strict=True):
            roster.items[key] = replace(record, id=key, implied=True)
        self.item_columns = self.item_columns or {field: column for field, column in named.items() if field != "id"}

    def _item_of(self, row: Row) -> tuple[str, str]:
        """The id of a review's item, or else the reason to skip the review."""
        if MALFORMED in row:
            return "", "malformed"
        item, reason = self.roster.resolve(as_text(row.get(self.review_columns["item"])))
        if reason == "no item" and not any(map(as_text, row.values())):
            return "", "empty"
        if not reason and self._sheet and not self._sheet.meets_conditions(row):
            return "", "filtered"
        return item, reason or ("" if self._belongs(row) else "outside domain")


def _is_steady(values_by_item: list[Counter[str]]) -> bool:
    """Whether a column holds facts of the items. A reviewer's name, or stars for "price", would vary."""
    repeated = [seen for seen in values_by_item if seen.total() > 1]
    return 2 * sum(max(seen.values()) - 1 for seen in repeated) >= sum(seen.total() - 1 for seen in repeated)
