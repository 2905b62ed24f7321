"""The items under consideration, with their attributes as this request sees them."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from sentirank.domain.domain import Domain
from sentirank.ingest.cells import as_id
from sentirank.keeping.snapshot import Snapshot
from sentirank.records.item import Item
from sentirank.support.errors import SentiRankError, unknown
from sentirank.support.wording import say

Candidate = str | int | Mapping[str, Any]
"""An item's id, or {"id": …, "attributes": {…}} with values for this request only."""

_WORTH_KEEPING = 1000  # items


@dataclass(frozen=True)
class Pool:
    snapshot: Snapshot
    positions: NDArray[np.int64]  # in `snapshot.items`
    revised: Mapping[int, Item] = field(default_factory=dict)  # by position, those that the request gave values for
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
            revised={
                position: _with_cells(snapshot, item, given[item.id])
                for position, item in zip(pool.positions.tolist(), pool.items, strict=True)
                if given[item.id]
            },
            supplied=supplied,
            candidates=candidates,
            unknown_ids=[key for key in given if key not in snapshot.position],
        )

    @classmethod
    def whole(cls, snapshot: Snapshot) -> "Pool":
        """Every item, closed ones too: what "usual" is measured on."""
        return cls(snapshot, np.arange(len(snapshot.items)))

    @classmethod
    def of_item(cls, snapshot: Snapshot, item: Item) -> "Pool":
        return cls(snapshot, np.array([snapshot.position[item.id]]), {snapshot.position[item.id]: item})

    @classmethod
    def _open(cls, snapshot: Snapshot, positions: Iterable[int]) -> "Pool":
        still_open = [position for position in positions if not snapshot.items[position].closed]
        return cls(snapshot, np.array(still_open, np.int64))

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def domain(self) -> Domain:
        return self.snapshot.domain

    def item(self, row: int) -> Item:
        position = int(self.positions[row])
        return self.revised.get(position) or self.snapshot.items[position]

    @cached_property
    def items(self) -> list[Item]:
        stored = self.snapshot.items
        return [self.revised.get(position) or stored[position] for position in self.positions.tolist()]

    def each(self, key: Hashable, of_item: Callable[[Item], Any], kind: DTypeLike, width: int = 0) -> NDArray[Any]:
        """`of_item` for every row: one value, or `width` of them. For a large catalogue it is kept, under `key`."""

        def of_all(items: Sequence[Item]) -> NDArray[Any]:
            return np.array([of_item(item) for item in items], kind).reshape((-1, width) if width else -1)

        if self.revised or len(self) < _WORTH_KEEPING:
            return of_all(self.items)
        return self.snapshot.remember(("each", key), lambda: of_all(self.snapshot.items))[self.positions]

    def has(self, attribute: str) -> NDArray[np.bool_]:
        return self.each(("has", attribute), lambda item: attribute in item.attributes, bool)

    def term_places(self, attribute: str) -> NDArray[np.int64]:
        """(rows, 2): the first and the last of the terms that each value may be, or -1."""
        spread = self.snapshot.facts.spread(attribute)

        def ends(item: Item) -> tuple[int, int]:
            return (span[0], span[-1]) if (span := spread.positions(item.attributes.get(attribute))) else (-1, -1)

        return self.each(("places", attribute), ends, np.int16, 2).astype(int)

    def subset(self, rows: Sequence[int] | NDArray[np.int64]) -> "Pool":
        return replace(self, positions=self.positions[rows])

    def without(self, item_ids: Iterable[str]) -> "Pool":
        left_out = [self.snapshot.position[key] for key in item_ids if key in self.snapshot.position]
        return self.subset(np.flatnonzero(~np.isin(self.positions, left_out))) if left_out else self

    def row_of(self, item_id: str | None) -> int | None:
        position = self.snapshot.position.get(item_id or "", -1)
        row = int(np.searchsorted(self.positions, position))
        return row if row < len(self) and self.positions[row] == position else None

    def find(self, item_id: str | None) -> Item | None:
        """An item as this request sees it or, if it is not on offer, without what the request would have given."""
        if (row := self.row_of(item_id)) is not None:
            return self.item(row)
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
    from sentirank.ingest.items import candidate_value  # slow to import

    attributes = dict(item.attributes)
    for name, cell in cells.items():
        # Alone, so that "$1,200" is not read as its neighbour "89,50 €" is written.
        value = candidate_value(cell, name, snapshot.domain.attributes[name], snapshot.currency)
        if value is None:
            attributes.pop(name, None)
        else:
            attributes[name] = value
    return replace(item, attributes=attributes)
