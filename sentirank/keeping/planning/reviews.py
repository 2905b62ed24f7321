"""What an import would do to a catalogue's reviews."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from sentirank.keeping.identity.clashes import Renumbering, ReviewClashes, excerpt
from sentirank.keeping.identity.review_matching import Borrowing, Leeway, ReviewMatching
from sentirank.keeping.identity.review_merging import edited, is_outdated, without_repeats
from sentirank.keeping.planning.contents import Contents
from sentirank.keeping.planning.incoming import Incoming, Row, varied_key
from sentirank.keeping.planning.items import ItemPlan
from sentirank.keeping.result import Changes, Excerpt
from sentirank.keeping.rules import Rules
from sentirank.records.identity import UNNAMED
from sentirank.records.review import Review
from sentirank.store.reviews import Version
from sentirank.store.spool import Spool

DUPLICATE, AMBIGUOUS = "duplicate", "ambiguous item"
_MOST_EXAMPLES = 5


class Write(NamedTuple):
    """A review to store, and what may spare the reading of it."""

    review: Review
    staged: int | None
    """The row where an interrupted import left just this review."""
    same_text: int | None
    """A row that has its text, and so its analysis."""


class ReviewPlan:
    def __init__(
        self, contents: Contents, incoming: Incoming, items: ItemPlan, rules: Rules, fingerprint: str, ids_changed: bool
    ) -> None:
        self._incoming, self._items, self._rules, self._fingerprint = incoming, items, rules, fingerprint
        self._clashes = ReviewClashes()
        self._ids_changed, self._months_misread = ids_changed, contents.from_first_release
        self.renumbering = Renumbering()
        self._counts = Counter[str]()
        self._writes = Spool()
        self.retired = array("q")
        """The rows of the reviews that are replaced or removed."""
        self.skipped: dict[str, array[int]] = {DUPLICATE: array("q"), AMBIGUOUS: array("q")}
        """Lines, by the reason."""
        self.kept = Counter[str]()
        self.removed_examples: list[Excerpt] = []

        self._textless = {(items.ids.get(label), review_id) for label, review_id in incoming.files.textless}
        labels = self._labels_by_item()
        swept = self._swept(contents, labels)
        for item_id, versions in contents.reviews_of(sorted(labels.keys() | swept)):
            rows = [row for label in labels.get(item_id, ()) for row in incoming.rows_of(label)]
            writes = self._compare(item_id, sorted(rows, key=attrgetter("number")), versions, item_id in swept)
            self._writes.extend((number, review, (staged, same_text)) for number, (review, staged, same_text) in writes)
        if not rules.yes:
            self._clashes.check()

    @property
    def changes(self) -> Changes:
        return Changes(**self._counts)

    @property
    def writes(self) -> Iterator[Write]:
        """In the file's order."""
        return (Write(review, *rows) for _, review, rows in self._writes)

    def close(self) -> None:
        self._writes.close()

    def _labels_by_item(self) -> dict[str, list[str]]:
        labels = defaultdict(list)
        for label in self._incoming.reviewed:
            if label in self._items.ids:
                labels[self._items.ids[label]].append(label)
            else:
                self.skipped[AMBIGUOUS].extend(row.line for row in self._incoming.rows_of(label))
        return labels

    def _swept(self, contents: Contents, labels: dict[str, list[str]]) -> set[str]:
        """The items whose reviews from this source go, unless the file has them."""
        if not self._rules.replace:
            return set()
        if not self._incoming.has_reviews:
            return set(self._items.dropped)
        if self._incoming.options.item:
            return {*labels, *self._items.dropped}
        return {item.id for item in contents.items} - self._items.maybe_meant

    def _compare(
        self, item_id: str, rows: list[Row], versions: list[Version], swept: bool
    ) -> Iterator[tuple[int, Write]]:
        rows = self._distinct(rows)
        stored = [version for version in versions if version.published]
        given = [row.review for row in rows]
        leeway = Leeway(
            self._borrowing(item_id, stored),
            bool(self._incoming.options.dates),
            self._ids_changed,
            self._months_misread,
        )
        matching = ReviewMatching(given, [each.review for each in stored], leeway)
        self.renumbering.see(len(matching.by_id), matching.under_new_ids())
        reusable = [version for version in versions if version.fingerprint == self._fingerprint]
        staged = {version.review.key: version for version in reusable if not version.published}
        texts = {version.review.text: version.row for version in reusable}
        keys = {version.review.key for version in stored}
        for place, (number, review, line) in enumerate(rows):
            review.item = item_id
            if place in matching.pairs:
                old = stored[matching.pairs[place]]
                if place in matching.by_id:
                    self._clashes.see(self._items.name_of(item_id), old.review, review)
                review = self._edit(old, review, line)
                if review is old.review:
                    continue
            else:
                review = _with_a_free_key(review, keys)
                self._counts["added"] += 1
            left = staged.get(review.key)
            yield number, Write(review, left.row if left and left.review == review else None, texts.get(review.text))
        if swept:
            self._sweep(stored, set(matching.pairs.values()))

    def _borrowing(self, item_id: str, stored: list[Version]) -> Borrowing:
        """Where the unnamed source has no part in an item, a file's `--source` may just have been forgotten."""
        item = self._items.after.get(item_id)
        if item is None or UNNAMED in item.identity.labels:
            return Borrowing.NO
        has_own = any(version.review.source == UNNAMED for version in stored)
        return Borrowing.IF_SURE if self._rules.by_program or has_own else Borrowing.YES

    def _distinct(self, rows: list[Row]) -> list[Row]:
        places = without_repeats([row.review for row in rows])
        repeats = sorted(set(range(len(rows))).difference(places))
        self.skipped[DUPLICATE].extend(rows[place].line for place in repeats)
        return [rows[place] for place in places]

    def _edit(self, old: Version, given: Review, line: int) -> Review:
        """The stored review itself, if nothing about it changes."""
        insists = self._rules.yes or self._rules.replace or self._incoming.options.dates
        if given != old.review and (insists or not is_outdated(given, old.review)):
            columns = self._incoming.files.review_columns
            lacking = {"date": given.date is None, "stars": given.stars is None, "votes": not given.votes_given}
            self.kept.update(
                name for name in lacking if lacking[name] and name in columns and getattr(old.review, name)
            )
            if (review := edited(old.review, given, is_exported="key" in columns)) != old.review:
                self._counts["changed"] += 1
                self.retired.append(old.row)
                return review
        self._counts["unchanged"] += 1
        self.skipped[DUPLICATE].append(line)
        return old.review

    def _sweep(self, stored: list[Version], matched: set[int]) -> None:
        for place, version in enumerate(stored):
            is_in_file = place in matched or (version.review.item, version.review.source_id) in self._textless
            if not is_in_file and version.review.source in self._incoming.sources:
                self._counts["removed"] += 1
                self.retired.append(version.row)
                if len(self.removed_examples) < _MOST_EXAMPLES:
                    self.removed_examples.append(
                        Excerpt(self._items.name_of(version.review.item), excerpt(version.review.text))
                    )


def _with_a_free_key(review: Review, keys: set[str]) -> Review:
    """A review keeps its key through edits, so a new one may come with a key that is in use."""
    while review.key in keys:
        review = replace(review, key=varied_key(review.key, review.text))
    keys.add(review.key)
    return review
