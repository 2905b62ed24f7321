"""The items of one import, found again by the reviews that name them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from sentirank.domain.spelling import plain
from sentirank.ingest.cells import as_id, repaired
from sentirank.ingest.listing import Listing
from sentirank.records.item_update import ItemUpdate


class Roster:
    def __init__(self, stored: Mapping[str, str]) -> None:
        """`stored` holds the catalogue's item names by id."""
        self.items: dict[str, ItemUpdate] = {}
        self._ids = set(stored)
        self._spellings: dict[str, set[str]] = defaultdict(set)
        self._unspelled = list(stored.items())
        self._left_out: dict[str, str] = {}  # why, by spelling
        self._resolved: dict[str, tuple[str, str]] = {}
        self._filtered = False

    def add(self, listing: Listing) -> None:
        self._filtered = listing.filtered
        self._left_out |= {_spelling(label): reason for label, reason in listing.left_out.items()}
        for item in listing.items:
            self.items[item.id] = item
            self._enlist(item.id, item.name)

    def has_ids(self, labels: Iterable[str]) -> bool:
        return self._ids.issuperset(labels)

    def knows(self, label: str) -> bool:
        return _spelling(label) in self._by_spelling or _spelling(label) in self._left_out

    def resolve(self, label: str) -> tuple[str, str]:
        """The id of the item that a review names, or else the reason to skip the review."""
        if label not in self._resolved:
            self._resolved[label] = self._resolve(" ".join(repaired(as_id(label)).split()), as_id(label))
        return self._resolved[label]

    def _resolve(self, label: str, as_written: str) -> tuple[str, str]:
        if exact := [key for key in (as_written, label) if key in self._ids]:
            return exact[0], ""
        if not label:
            return "", "no item"
        if alike := self._by_spelling.get(_spelling(label)):
            return (min(alike), "") if len(alike) == 1 else ("", "ambiguous item")
        if reason := self._left_out.get(_spelling(label), "filtered" if self._filtered else ""):
            return "", reason
        self._enlist(label, label)
        return label, ""

    def _enlist(self, key: str, name: str | None) -> None:
        self._ids.add(key)
        self._unspelled.append((key, name or key))

    @property
    def _by_spelling(self) -> dict[str, set[str]]:
        """Built on demand: a program that writes by exact id never needs it."""
        while self._unspelled:
            key, name = self._unspelled.pop()
            for label in (key, name):
                self._spellings[_spelling(label)].add(key)
        return self._spellings


def _spelling(label: str) -> str:
    """Names meet across case, accents and punctuation, but "S10+" is not "S10", and codes are exact."""
    label = repaired(as_id(label))
    if re.fullmatch(r"[\w-]{12,}", label) and not label.istitle() and not label.isupper() and not label.islower():
        return label
    return plain(label.replace("+", " plus ")) or label
