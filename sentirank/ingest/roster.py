"""The items of one import, found again by the reviews that name them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

from sentirank.domain.spelling import plain
from sentirank.ingest.cells import as_id, repaired
from sentirank.ingest.listing import Listing
from sentirank.records.item_update import ItemUpdate

_CODE = re.compile(r"[\w-]{12,}")


class Stored(Protocol):
    """The items that the catalogue already has. Which of them a label means is settled later."""

    def has_id(self, label: str) -> bool: ...

    def knows(self, spelled: str) -> bool:
        """Whether any is called so, by `spelling`."""


class Roster:
    def __init__(self, stored: Stored) -> None:
        self.items: dict[str, ItemUpdate] = {}
        self._stored = stored
        self._ids: set[str] = set()
        self._spellings: dict[str, set[str]] = defaultdict(set)
        self._left_out: dict[str, str] = {}  # why, by spelling
        self._resolved: dict[str, tuple[str, str]] = {}
        self._filtered = False

    def add(self, listing: Listing) -> None:
        self._filtered = listing.filtered
        self._left_out |= {spelling(label): reason for label, reason in listing.left_out.items()}
        for item in listing.items:
            self.items[item.id] = item
            self._enlist(item.id, item.name)

    def has_ids(self, labels: Iterable[str]) -> bool:
        return all(map(self._has_id, labels))

    def knows(self, label: str) -> bool:
        spelled = spelling(label)
        return spelled in self._spellings or spelled in self._left_out or self._stored.knows(spelled)

    def resolve(self, label: str) -> tuple[str, str]:
        """The label of the item that a review names, or else the reason to skip the review."""
        if label not in self._resolved:
            self._resolved[label] = self._resolve(" ".join(repaired(as_id(label)).split()), as_id(label))
        return self._resolved[label]

    def _resolve(self, label: str, as_written: str) -> tuple[str, str]:
        if not label:
            return "", "no item"
        if exact := next((key for key in (as_written, label) if key in self._ids), None):
            return exact, ""
        alike = self._spellings.get(spelling(label), set())
        # A stored item may have this name for its id, but then the file's own item of that name is the one meant.
        is_listed_name = any(key in self.items and self.items[key].name == label for key in alike)
        if not is_listed_name and (exact := next(filter(self._stored.has_id, (as_written, label)), None)):
            return exact, ""
        if alike:
            return (min(alike), "") if len(alike) == 1 else ("", "ambiguous item")
        reason = self._left_out.get(spelling(label), "filtered" if self._filtered else "")
        if reason and not self._stored.knows(spelling(label)):
            return "", reason
        self._enlist(label, label)
        return label, ""

    def _has_id(self, label: str) -> bool:
        return label in self._ids or self._stored.has_id(label)

    def _enlist(self, key: str, name: str | None) -> None:
        self._ids.add(key)
        for label in (key, name or key):
            self._spellings[spelling(label)].add(key)


@lru_cache(maxsize=50_000)
def spelling(label: str) -> str:
    """Names meet across case, accents and punctuation, but "S10+" is not "S10", and codes are exact."""
    label = repaired(as_id(label)) or label
    if _CODE.fullmatch(label) and not (label.istitle() or label.isupper() or label.islower()):
        return label
    return plain(label.replace("+", " plus ")) or label
