"""What an import did, or would do."""

from dataclasses import dataclass, field
from typing import Any

MOST_LISTED = 1000  # of each kind of example


@dataclass(frozen=True)
class Changes:
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0

    @property
    def written(self) -> int:
        return self.added + self.changed


@dataclass(frozen=True)
class Rename:
    id: str
    old: str
    new: str


@dataclass(frozen=True)
class Excerpt:
    """The start of a review, and its item's name."""

    item: str
    text: str


@dataclass(frozen=True)
class Problem:
    """A row, or one field of it, that could not be read."""

    file: str
    line: int
    reason: str
    field: str | None = None
    cell: str | None = None


@dataclass(frozen=True)
class ImportResult:
    items: int
    """Those that the files list or refer to."""
    reviews: int
    """Stored by this run, new or edited. With `skipped`, it adds up to the rows read."""
    skipped: dict[str, int]
    columns: dict[str, str]
    item_columns: dict[str, str] = field(default_factory=dict)
    skipped_items: dict[str, int] = field(default_factory=dict)
    not_english: int = 0
    unread: int = 0
    """Those among them whose language the analyser cannot read."""
    undated: int = 0
    item_changes: Changes = Changes()
    review_changes: Changes = Changes()
    ids: dict[str, str] = field(default_factory=dict)
    """The catalogue's id for each item that the files call otherwise."""
    kept: dict[str, int] = field(default_factory=dict)
    """By field, the stored values that stay because their cell was empty or unreadable."""
    renamed: list[Rename] = field(default_factory=list)
    removed_items: list[str] = field(default_factory=list)
    """Their names."""
    removed_reviews: list[Excerpt] = field(default_factory=list)
    """The first few."""
    kept_apart: list[str] = field(default_factory=list)
    """Items that have just got the name of another source's, and were not joined with it."""
    problems: list[Problem] = field(default_factory=list)
    accounts: dict[str, dict[str, Any]] = field(default_factory=dict)
    """What became of each column of the "items" and the "reviews"."""
    source: str | None = None
    currency: str | None = None
    currency_before: str | None = None
    dry_run: bool = False

    @property
    def changed_anything(self) -> bool:
        changes = (self.item_changes, self.review_changes)
        return self.currency != self.currency_before or any(each.written or each.removed for each in changes)
