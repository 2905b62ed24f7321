"""A pool of items put in order, with all that an explanation needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentirank.electre.outranking import Outranking
from sentirank.ranking import labels
from sentirank.ranking.pool import Pool
from sentirank.ranking.table import Criterion, outrank
from sentirank.records.profile import Profile
from sentirank.scoring.scores import Floats
from sentirank.store.queries import StoredItem
from sentirank.support.errors import NotFoundError
from sentirank.support.wording import figure, joined, say, sentence

FEW_REVIEWS = 3


@dataclass(frozen=True)
class Standings:
    pool: Pool
    profile: Profile
    criteria: list[Criterion]
    other_ranks: NDArray[np.int64] | None = None  # from another method, or from nearness to fitting

    @cached_property
    def table(self) -> Floats:
        return np.array([c.values for c in self.criteria]).reshape(len(self.criteria), len(self.pool)).T

    @cached_property
    def outranking(self) -> Outranking:
        return outrank(self.criteria, self.table)

    @cached_property
    def without_reviews(self) -> "Standings":
        """The same items, on their attributes alone."""
        return Standings(self.pool, self.profile, [c for c in self.criteria if c.kind != "reviews"])

    @property
    def ranks(self) -> NDArray[np.int64]:
        return self.outranking.ranks if self.other_ranks is None else self.other_ranks

    def item(self, row: int) -> StoredItem:
        return self.pool.snapshot.items[int(self.pool.positions[row])]

    def reviews(self, row: int) -> int:
        return self.pool.snapshot.reviews[int(self.pool.positions[row])]

    def row_of(self, item_id: str) -> int:
        rows = np.flatnonzero(self.pool.positions == self.pool.snapshot.position.get(item_id, -1))
        if not len(rows):
            raise NotFoundError(f"{item_id!r} is not among the items that were ranked.")
        return int(rows[0])

    def order(self, top: int | None = None) -> list[int]:
        """Rows, best first. Within a tie: median order, net credibility, evidence, then name."""
        keys = list(zip(self.ranks.tolist(), self.outranking.median.tolist(), strict=True))
        rows: list[int] = []
        for _, group in groupby(sorted(range(len(keys)), key=keys.__getitem__), keys.__getitem__):
            if top is not None and len(rows) >= top:
                break
            tied = list(group)
            if len(tied) > 1:
                net = dict(zip(tied, self.outranking.net_credibility(tied).round(8), strict=True))
                tied.sort(key=lambda row: (-net[row], -self.reviews(row), self.item(row).name.casefold(), row))
            rows += tied
        return rows[:top]

    def shown(self, criterion: Criterion, row: int) -> str:
        """An item's value on a criterion, as a person would read it."""
        value, name = float(criterion.values[row]), criterion.name.partition(" (")[0]
        if not criterion.known[row]:
            return say("words.unknown")
        if criterion.kind == "match":
            return say("words.yes" if value == 1 else "words.partly" if value else "words.no")
        if name in self.pool.domain.attributes:
            return labels.value(self.pool.domain, name, self.pool.attributes[row].get(name))
        if criterion.kind == "amount":
            return labels.amount(self.pool.domain, name, value)
        return figure(round(value, {"reviews": 0, "rating": 1}.get(criterion.kind, 2)))

    def why(self, rows: Sequence[int]) -> list[str]:
        """One line each: where it stands out from the others. A stand-in is never a reason."""
        lead = np.zeros((len(rows), len(self.criteria)))
        best = np.zeros(lead.shape, bool)
        for j, criterion in enumerate(self.criteria if len(rows) else ()):
            gains = criterion.gains
            gap = gains[rows] - (np.median(gains) if criterion.kind != "match" else gains.mean())
            counts = criterion.known[rows] & (np.abs(gap) > criterion.q)
            steps = np.clip(gap / (criterion.p or 1), -3, 3)
            lead[:, j] = counts * steps * criterion.weight * (0.3 if self._is_general(criterion) else 1)
            best[:, j] = gains[rows] == gains.max()
        return [self._why(row, lead[n], best[n]) for n, row in enumerate(rows)]

    def _is_general(self, criterion: Criterion) -> bool:
        """ "It is good overall" says less than any particular does."""
        aspect = self.pool.domain.aspects.get(criterion.name.removeprefix("reviews."))
        return criterion.kind == "rating" or bool(aspect and aspect.overall and criterion.kind == "reviews")

    def _why(self, row: int, lead: Floats, best: NDArray[Any]) -> str:
        def named(columns: list[int]) -> str:
            return joined(f"{self.criteria[j].label} ({self.shown(self.criteria[j], row)})" for j in columns)

        by_lead = np.argsort(-lead, kind="stable").tolist()
        ahead = [j for j in by_lead[:2] if lead[j] > 0]
        matches = [j for j in ahead if self.criteria[j].kind == "match"]
        groups = {
            "best": [j for j in ahead if best[j] and j not in matches],
            "ahead": [j for j in ahead if not best[j] and j not in matches],
            "behind": [j for j in by_lead[-1:] if lead[j] < 0 and self.criteria[j].kind != "match"],
        }
        parts = [
            say("why.matches" if self.criteria[j].values[row] == 1 else "why.partly", wish=self.criteria[j].label)
            for j in matches
        ]
        parts += [say(f"why.{key}", criteria=named(columns)) for key, columns in groups.items() if columns]
        parts = parts or [say("why.alone" if len(self.pool) == 1 else "why.middling")]
        if (count := self.reviews(row)) <= FEW_REVIEWS:
            parts.append(say("why.few_reviews", count=count) if count else say("why.no_reviews"))
        return sentence("; ".join(parts))
