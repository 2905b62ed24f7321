"""An import's items and reviews: matched, checked from end to end, and ready to store."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import column_words
from sentirank.ingest import columns
from sentirank.ingest.cells import as_id, as_text
from sentirank.ingest.datasets import MALFORMED, OWNER_ROW, Dataset, Row, records
from sentirank.ingest.formats import open_dataset
from sentirank.ingest.formats.downloads import downloaded, is_url, without_secrets
from sentirank.ingest.formats.parts import Holding, Wanted
from sentirank.ingest.implied import ImpliedItems
from sentirank.ingest.listing import read_listing
from sentirank.ingest.matching.items import item_columns
from sentirank.ingest.matching.reviews import implied_columns, review_columns
from sentirank.ingest.prose import TEXT_FIELDS
from sentirank.ingest.reviews import ReviewReader
from sentirank.ingest.roster import Roster, Stored
from sentirank.ingest.sheets import ImportOptions, Sheet, arrange
from sentirank.ingest.vocabulary import say, word_set
from sentirank.records.review import Review
from sentirank.support.errors import SentiRankError


@contextmanager
def open_source(domain: Domain, items: Any, reviews: Any, options: ImportOptions, stored: Stored) -> Iterator["Source"]:
    """`items` and `reviews` are each a path, a URL, records, a data frame or None.

    `stored` knows the catalogue's items, which reviews may refer to.
    """
    twice = isinstance(items, str | Path) and isinstance(reviews, str | Path) and str(items) == str(reviews)
    with ExitStack() as downloads:
        copies = {
            url: downloads.enter_context(downloaded(url)) for url in dict.fromkeys(filter(is_url, (items, reviews)))
        }

        def dataset(given: Any, holding: Holding) -> Dataset | None:
            if not isinstance(given, str | Path):
                return None if given is None else records(say(f"file.{holding}"), given)
            path = copies.get(given) or Path(given)
            opened = open_dataset(path, _familiar(domain, options), options.encoding, Wanted(holding, twice))
            if not opened.columns:
                raise SentiRankError(say("file.no_rows", path=path))
            if given in copies:
                opened.name = opened.name.replace(str(path), without_secrets(str(given)))
            return opened

        sheets = arrange(domain, dataset(items, "items"), dataset(reviews, "reviews"), options)
        yield Source(*sheets, Roster(stored))


def _familiar(domain: Domain, options: ImportOptions) -> set[str]:
    fields = columns.item_fields(domain.definition), columns.review_fields(domain.definition)
    return columns.familiar_names(*fields) | {column_words(column) for column in options.map.values()}


class Source:
    def __init__(self, items: Sheet | None, reviews: Sheet | None, roster: Roster) -> None:
        self.roster, self._sheet = roster, reviews
        self.item_columns: dict[str, str] = {}
        self.review_columns: dict[str, str] = {}
        self.review_count = 0
        self.textless: set[tuple[str, str]] = set()
        """The item and the id of each review whose text is empty."""
        self._ids_by_row: dict[int, str] = {}
        self.skipped_items = items.skipped if items else Counter[str]()
        self.skipped = reviews.skipped if reviews else Counter[str]()
        self.accounts = {kind: sheet.account for kind, sheet in (("items", items), ("reviews", reviews)) if sheet}
        """What became of each file's columns. That of the reviews is complete once they have been read."""
        if items:
            self.item_columns = item_columns(items, reviews.dataset if reviews else None)
            items.account.use(self.item_columns)
            listing = read_listing(items, self.item_columns)
            roster.add(listing)
            self._ids_by_row = listing.ids
        if reviews:
            self.review_columns = review_columns(reviews, roster, self.item_columns.get("id"), not items)
            reviews.account.use(self.review_columns)
            self._survey(reviews)

    @property
    def currency(self) -> str | None:
        """The one in which the prices were read, if the files show any."""
        return next(filter(None, (account.currency for account in self.accounts.values())), None)

    def reviews(self) -> Iterator[tuple[int, Review]]:
        for line, row in self._sheet.dataset.rows() if self._sheet else ():
            item, reason = self._item_of(row)
            if review := None if reason else self._reader.record(line, row, item):
                yield line, review
            else:
                self.skip_review(line, reason or "empty")
                if not reason and (review_id := as_id(row.get(self.review_columns.get("review_id", "")))):
                    self.textless.add((item, review_id))

    def skip_review(self, line: int, reason: str) -> None:
        if self._sheet:
            self._sheet.skip(line, reason)

    def _survey(self, sheet: Sheet) -> None:
        """A first pass, so that a fault on the last line is found before any review is analysed."""
        implied = ImpliedItems(sheet, implied_columns(sheet, self.review_columns))
        self._belongs = sheet.belonging(implied.columns.get("types"))
        by_name = implied.columns.get("name") == self.review_columns["item"]
        self._address_column = implied.columns.get("address", "") if by_name else ""
        self._reader = ReviewReader(sheet, self.review_columns)
        for line, row in sheet.dataset.rows():
            item, reason = self._item_of(row)
            if not reason:
                self.review_count += 1
                self._reader.survey(line, row, item)
                if item not in self.roster.items:
                    implied.see(line, row, item)
        self._reader.settle()
        self.roster.items |= implied.items()
        self.item_columns = self.item_columns or {
            field: column for field, column in implied.columns.items() if field != "id"
        }

    def _item_of(self, row: Row) -> tuple[str, str]:
        """The id of a review's item, or else the reason to skip the review."""
        if MALFORMED in row:
            return "", "malformed"
        label = self._ids_by_row.get(row.get(OWNER_ROW, -1)) or as_text(row.get(self.review_columns["item"]))
        if label.lower() in word_set("totals") and not self._has_words(row):
            return "", "total"
        item, reason = self.roster.resolve(label, as_text(row.get(self._address_column)))
        if reason == "no item" and not any(map(as_text, row.values())):
            return "", "empty"
        if not reason and self._sheet and not self._sheet.meets_conditions(row):
            return "", "filtered"
        return item, reason or ("" if self._belongs(row) else "outside domain")

    def _has_words(self, row: Row) -> bool:
        texts = (as_text(row.get(self.review_columns.get(field, ""))) for field in TEXT_FIELDS)
        return any(character.isalpha() for text in texts for character in text)
