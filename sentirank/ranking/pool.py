"""The items under consideration, with their attributes as this request sees them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentirank.domain.domain import Domain
from sentirank.ingest.cells import as_id
from sentirank.ingest.items import candidate_value
from sentirank.keeping.snapshot import Snapshot
from sentirank.records.item import Item
from sentirank.support.errors import SentiRankError, unknown
from sentirank.support.wording import say

Candidate = str | int | Mapping[str, Any]
"""An item's id, or {"id": …, "attributes": {…}} with values for this request only."""


@dataclass(frozen=True)
class Pool:
    snapshot: Snapshot
    positions: NDArray[np.int64]  # in `snapshot.items`
    items: list[Item]
    supplied: frozenset[str] = frozenset()  # attributes that the request gave values for
    unknown_ids: list[str] = field(default_factory=list)
    candidates: list[Candidate] | None = None  # as they were given

    @classmethod
    def of(cls, snapshot: Snapshot, candidates: Iterable[Candidate] | None = None) -> "Pool":
        """The candidates or, with None, the whole catalogue. Closed places are left out."""
        if candidates is None:
            return snapshot.remember("pool", lambda: cls._open(snapshot, range(len(snapshot.items))))
        candidates = list(candidates)
        given = dict(map(_id_and_cells, candidates))
        pool = cls._open(snapshot, sorted(snapshot.position[key] for key in given if key in snapshot.position))
        supplied = frozenset(name for cells in given.values() for name in cells)
        for name in sorted(supplied - snapshot.domain.attributes.keys()):
            raise SentiRankError(str(unknown("attribute", name, snapshot.domain.attributes)))
        return replace(
            pool,
            items=[_with_cells(snapshot, item, given[item.id]) for item in pool.items],
            supplied=supplied,
            candidates=candidates,
            unknown_ids=[key for key in given if key not in snapshot.position],
        )

    @classmethod
    def whole(cls, snapshot: Snapshot) -> "Pool":
        """Every item, closed ones too: what "usual" is measured on."""
        return cls(snapshot, np.arange(len(snapshot.items)), snapshot.items)

    @classmethod
    def of_item(cls, snapshot: Snapshot, item: Item) -> "Pool":
        return cls(snapshot, np.array([snapshot.position[item.id]]), [item])

    @classmethod
    def _open(cls, snapshot: Snapshot, positions: Iterable[int]) -> "Pool":
        still_open = [position for position in positions if not snapshot.items[position].closed]
        return cls(snapshot, np.array(still_open, np.int64), [snapshot.items[position] for position in still_open])

    def __len__(self) -> int:
        return len(self.items)

    @property
    def domain(self) -> Domain:
        return self.snapshot.domain

    def subset(self, rows: Sequence[int] | NDArray[np.int64]) -> "Pool":
        return replace(self, positions=self.positions[rows], items=[self.items[row] for row in rows])

    def without(self, item_ids: Iterable[str]) -> "Pool":
        left_out = set(item_ids)
        if not left_out:
            return self
        return self.subset([row for row, item in enumerate(self.items) if item.id not in left_out])

    def row_of(self, item_id: str | None) -> int | None:
        position = self.snapshot.position.get(item_id or "", -1)
        row = int(np.searchsorted(self.positions, position))
        return row if row < len(self) and self.positions[row] == position else None

    def find(self, item_id: str | None) -> Item | None:
        """An item as this request sees it or, if it is not on offer, without what the request would have given."""
        if (row := self.row_of(item_id)) is not None:
            return self.items[row]
        if item_id not in self.snapshot.position:
            return None
        item = self.snapshot.item(item_id)
        return replace(item, attributes={name: v for name, v in item.attributes.items() if name not in self.supplied})

    def values(self, attribute: str) -> list[Any]:
        return [item.attributes.get(attribute) for item in self.items]

    def records(self, attribute: str | None) -> bool:
        return attribute in self.supplied or self.snapshot.facts.records(attribute)


def _id_and_cells(candidate: Candidate) -> tuple[str, Mapping[str, Any]]:
    if isinstance(candidate, str):
        return candidate, {}
    if not isinstance(candidate, Mapping):
        return as_id(candidate), {}
    if "id" not in candidate:
        raise SentiRankError(say("faults.candidate_id"))
    return as_id(candidate["id"]), candidate.get("attributes") or {}


def _with_cells(snapshot: Snapshot, item: Item, cells: Mapping[str, Any]) -> Item:
    if not cells:
        return item
    attributes = dict(item.attributes)
    for name, cell in cells.items():
        # Alone, so that "$1,200" is not read as its neighbour "89,50 €" is written.
        value = candidate_value(cell, name, snapshot.domain.attributes[name], snapshot.currency)
        if value is None:
            attributes.pop(name, None)
        else:
            attributes[name] = value
    return replace(item, attributes=attributes)
