"""An import's items and reviews: matched, checked from end to end, and ready to store."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import column_words
from sentirank.ingest import columns
from sentirank.ingest.cells import as_text, missing
from sentirank.ingest.datasets import MALFORMED, Dataset, Row
from sentirank.ingest.items import build_items
from sentirank.ingest.reviews import ReviewReader
from sentirank.ingest.roster import Roster
from sentirank.ingest.sheets import ImportOptions, Sheet, arrange
from sentirank.records.review import Review


class Source:
    def __init__(
        self,
        domain: Domain,
        items: Dataset | None,
        reviews: Dataset | None,
        options: ImportOptions,
        stored: Mapping[str, str],
    ) -> None:
        """`stored` holds the catalogue's item names by id, which reviews may refer to."""
        item_sheet, self._sheet = arrange(domain, items, reviews, options)
        self.roster = Roster(stored)
        self.review_columns: dict[str, str] = {}
        self.review_count = 0
        self.skipped_items, self.skipped = (s.skipped if s else Counter[str]() for s in (item_sheet, self._sheet))
        if item_sheet:
            self.roster.read(item_sheet, self._sheet.dataset if self._sheet else None)
        if self._sheet:
            self.review_columns = self._match(self._sheet, alone=item_sheet is None)
            self._survey(self._sheet)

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

    def _match(self, sheet: Sheet, alone: bool) -> dict[str, str]:
        dataset, chosen = sheet.dataset, sheet.chosen(sheet.layout.reviews)
        if alone and "item" not in chosen:
            named = sheet.chosen(sheet.layout.items)
            chosen |= {"item": key} if (key := named.get("id") or named.get("name")) else {}
        elif "item" not in chosen and column_words(shared := self.roster.columns.get("id", "id")) != "id":
            chosen |= {"item": twin} if (twin := columns.find_column(dataset, shared)) else {}
        matched = columns.match(dataset, columns.review_fields(sheet.domain.definition), chosen)
        text = columns.text_column(dataset, matched, "text" in chosen)
        matched = {field: column for field, column in matched.items() if field != "text" and column != text}
        if text and "review_id" in matched and "review_id" not in chosen:
            keyed = {
                pair
                for pair in zip(*(columns.cells(dataset, c) for c in (matched["review_id"], text)), strict=True)
                if all(pair)
            }
            if 2 * len({key for key, _ in keyed}) <= len(keyed) > 3:  # an "id" that many texts share is the item's
                matched.setdefault("item", matched.pop("review_id"))
        exact = "item" in matched and self.roster.has_ids(columns.cells(dataset, matched["item"]))
        if "item" not in chosen and not exact:
            # Whatever its name, the column that most often names a known item is the one.
            busy = {text, *(column for field, column in matched.items() if field not in ("item", "review_id"))}
            known = {
                c: sum(self.roster.knows(cell[:300]) for cell in columns.cells(dataset, c)[:200])
                for c in dataset.columns
                if c not in busy
            }
            guess, best = matched.get("item"), max(known, key=known.__getitem__, default=None)
            if (
                best
                and 2 * known[best] > min(len(dataset.sample), 200)
                and not (guess and 2 * known[guess] >= known[best])
            ):
                varied = len(set(columns.cells(dataset, best))) > 1 or not guess
                numbers = all(cell.isdigit() for cell in columns.cells(dataset, best))
                if varied and not (numbers and guess):
                    matched = {f: c for f, c in matched.items() if c != best} | {"item": best}
        if "item" not in matched:
            raise columns.no_column_for(dataset, "says which item a review is about", "item")
        return ({"text": text} if text else {}) | matched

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
        for key, record in zip(facts, build_items(sheet.domain, rows, named), strict=True):
            roster.items[key] = replace(record, id=key, implied=True)
        roster.columns = roster.columns or {field: column for field, column in named.items() if field != "id"}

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
