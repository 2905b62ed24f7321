"""The items under consideration, with their attributes as this request sees them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentirank.domain.domain import Domain
from sentirank.domain.utilities import distance_km
from sentirank.ingest.cells import as_id
from sentirank.ingest.items import attribute_values
from sentirank.keeping.snapshot import Snapshot
from sentirank.records.profile import DISTANCE, RATING, REVIEWS, TOPIC, Profile
from sentirank.scoring.scores import Floats, Scores
from sentirank.support import registry
from sentirank.support.errors import SentiRankError, unknown

Candidate = str | int | Mapping[str, Any]
"""An item's id, or {"id": …, "attributes": {…}} with values for this request only."""


@dataclass(frozen=True)
class Pool:
    snapshot: Snapshot
    positions: NDArray[np.int64]  # in `snapshot.items`
    attributes: list[dict[str, Any]]
    supplied: frozenset[str] = frozenset()  # attributes that the request gave values for
    unknown_ids: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, snapshot: Snapshot, candidates: Iterable[Candidate] | None, exclude: Iterable[str]) -> "Pool":
        given: dict[str, Mapping[str, Any]] = {}
        for each in snapshot.position if candidates is None else candidates:
            if isinstance(each, str):
                given[each] = {}
            elif isinstance(each, Mapping) and "id" not in each:
                raise SentiRankError('A candidate must be an id, or have an "id".')
            else:
                whole: Mapping[str, Any] = each if isinstance(each, Mapping) else {"id": each}
                given[as_id(whole["id"])] = whole.get("attributes") or {}
        known = sorted(snapshot.position[key] for key in given.keys() - set(exclude) if key in snapshot.position)
        items = [item for n in known if not (item := snapshot.items[n]).details.get("closed")]
        attributes = [item.attributes for item in items]
        supplied = frozenset(name for values in given.values() for name in values)
        for name in supplied:
            if name not in snapshot.domain.attributes:
                raise SentiRankError(str(unknown("attribute", name, snapshot.domain.attributes)))
            rows = [row for row, item in enumerate(items) if name in given[item.id]]
            cells = [given[items[row].id][name] for row in rows]
            values = attribute_values(cells, snapshot.domain.attributes[name], levels=False)
            for row, value in zip(rows, values, strict=True):
                attributes[row] = attributes[row] | {name: value}
        positions = np.array([snapshot.position[item.id] for item in items], np.int64)
        return cls(snapshot, positions, attributes, supplied, [key for key in given if key not in snapshot.position])

    @classmethod
    def outline(cls, snapshot: Snapshot, candidates: Iterable[Candidate] | None) -> "Pool":
        """No items, but enough to tell which attributes are recorded or supplied."""
        given = (each.get("attributes") or () for each in candidates or () if isinstance(each, Mapping))
        return cls(snapshot, np.empty(0, np.int64), [], frozenset().union(*given))

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def domain(self) -> Domain:
        return self.snapshot.domain

    def subset(self, rows: Sequence[int] | NDArray[np.int64]) -> "Pool":
        return Pool(self.snapshot, self.positions[rows], [self.attributes[row] for row in rows], self.supplied)

    def values(self, attribute: str) -> list[Any]:
        return [each.get(attribute) for each in self.attributes]

    def details(self, key: str) -> list[Any]:
        return [self.snapshot.items[n].details.get(key) for n in self.positions.tolist()]

    def records(self, attribute: str) -> bool:
        return attribute in self.supplied or self.snapshot.records(attribute)

    def left_to_reviews(self, name: str, value: str) -> bool:
        """A feature that the files do not record is looked for in the reviews."""
        attribute = self.domain.attributes.get(name)
        return bool(
            attribute
            and attribute.covers(attribute.ask_reviews, value)
            and not attribute.covers(attribute.narrows, value)
            and name not in self.supplied
            and value not in self.snapshot.recorded(name)
        )

    def scores(self, name: str, profile: Profile) -> tuple[Scores, int]:
        """The whole catalogue's scores for an aspect or a topic, and their column."""
        if name.startswith(TOPIC):
            return self.snapshot.topic(name.removeprefix(TOPIC), profile).scores, 0
        return self.snapshot.scores(profile), list(self.domain.aspects).index(name.removeprefix(REVIEWS))

    def measured(self, name: str, profile: Profile) -> Floats | None:
        """A criterion that is no attribute, NaN where unknown; None if it cannot apply."""
        if name == DISTANCE:
            if profile.origin is None:
                return None
            points = self.values(self.domain.location or "")
            return np.array([round(distance_km(profile.origin, p), 3) if p else np.nan for p in points])
        whole = self._for_catalogue(name, profile)
        return None if whole is None else whole[self.positions]

    def median(self, name: str, profile: Profile) -> float | None:
        whole = self._for_catalogue(name, profile)
        return None if whole is None or np.isnan(whole).all() else round(float(np.nanmedian(whole)), 2)

    def _for_catalogue(self, name: str, profile: Profile) -> Floats | None:
        if name == RATING:
            return self.snapshot.ratings(profile)[0]
        if name == DISTANCE or (name.startswith((REVIEWS, TOPIC)) and not profile.social):
            return None
        if name.startswith((REVIEWS, TOPIC)):
            scores, column = self.scores(name, profile)
            return np.where(scores.counts.mentions[:, column] > 0, scores.score[:, column], np.nan)

        def from_plugin() -> Floats:
            values = registry.offered("criteria")[name].values(self.snapshot)
            return np.array([values.get(item.id, np.nan) for item in self.snapshot.items], float)

        return self.snapshot.remember(("criterion", name), from_plugin)
