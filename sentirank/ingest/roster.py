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

    def has_namesakes(self, spelled: str) -> bool: ...


class Roster:
    def __init__(self, stored: Stored) -> None:
        self.items: dict[str, ItemUpdate] = {}
        self._stored = stored
        self._ids: set[str] = set()
        self._spellings: dict[str, set[str]] = defaultdict(set)
        self._left_out: dict[str, str] = {}  # why, by spelling
        self._resolved: dict[tuple[str, str], tuple[str, str]] = {}
        self._doors: dict[str, dict[str, str | None]] = defaultdict(dict)  # by spelling: each further branch's label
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

    def resolve(self, label: str, address: str = "") -> tuple[str, str]:
        """The label of the item that a review names, or else the reason to skip it. An address tells branches apart."""
        if (label, address) not in self._resolved:
            name = " ".join(repaired(as_id(label)).split())
            branch = self._branch(name, plain(address)) if name and address else None
            self._resolved[label, address] = (branch, "") if branch else self._resolve(name, as_id(label))
        return self._resolved[label, address]

    def _branch(self, name: str, address: str) -> str | None:
        """None where the name alone is to decide."""
        spelled = spelling(name)
        if listed := [self.items[key] for key in self._spellings.get(spelled, ()) if key in self.items]:
            here = [item.id for item in listed if _is_one_address(plain(item.details.get("address") or ""), address)]
            return here[0] if len(here) == 1 and name not in self.items else None
        # One address is spelled in many ways, so unless there are known to be branches, only its number counts.
        door = address if self._stored.has_namesakes(spelled) else "".join(re.findall(r"\d+", address)[:1])
        if not door or self._filtered or spelled in self._left_out:
            return None
        doors = self._doors[spelled]
        if door not in doors:
            doors[door] = f"{name} ({len(doors) + 1})" if doors else None
        return doors[door]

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


def _is_one_address(one: str, other: str) -> bool:
    """One may go on to name the town."""
    return bool(one) and (f"{one} ".startswith(f"{other} ") or f"{other} ".startswith(f"{one} "))


@lru_cache(maxsize=50_000)
def spelling(label: str) -> str:
    """Names meet across case, accents and punctuation, but "S10+" is not "S10", and codes are exact."""
    label = repaired(as_id(label)) or label
    if label.isdigit():  # a spreadsheet drops the zeros of "007"
        return label.lstrip("0") or label
    if _CODE.fullmatch(label) and not (label.istitle() or label.isupper() or label.islower()):
        return label
    return plain(label.replace("+", " plus ")) or label
