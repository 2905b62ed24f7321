"""A pool of items put in order, with the table that did it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from sentirank.electre.outranking import Outranking
from sentirank.ranking.column import Column, outrank
from sentirank.ranking.pool import Pool
from sentirank.ranking.table import build_columns
from sentirank.records.item import Item
from sentirank.records.profile import Profile
from sentirank.scoring.scores import Floats
from sentirank.support.errors import NotFoundError
from sentirank.support.wording import say


@dataclass(frozen=True)
class Standings:
    pool: Pool
    profile: Profile
    columns: list[Column]
    other_ranks: NDArray[np.int64] | None = None  # from another method, or from nearness to fitting

    @classmethod
    def of(cls, pool: Pool, profile: Profile) -> "Standings":
        return cls(pool, profile, build_columns(pool, profile))

    @cached_property
    def table(self) -> Floats:
        """(items, columns)."""
        return np.array([column.values for column in self.columns]).reshape(len(self.columns), len(self.pool)).T

    @cached_property
    def weights(self) -> Floats:
        return np.array([column.weight for column in self.columns])

    @cached_property
    def outranking(self) -> Outranking:
        return outrank(self.columns, self.table)

    @cached_property
    def without_reviews(self) -> "Standings":
        """The same items, on their attributes alone."""
        return Standings(self.pool, self.profile, [each for each in self.columns if not each.criterion.from_reviews])

    @property
    def ranks(self) -> NDArray[np.int64]:
        return self.outranking.ranks if self.other_ranks is None else self.other_ranks

    def item(self, row: int) -> Item:
        return self.pool.items[row]

    def review_count(self, row: int) -> int:
        return self.pool.snapshot.reviews[int(self.pool.positions[row])]

    def row_of(self, item_id: str) -> int:
        if (row := self.pool.row_of(item_id)) is None:
            raise NotFoundError(say("faults.not_ranked", item=item_id))
        return row

    def order(self, top: int | None = None) -> list[int]:
        """Rows, best first. Within a tie: median order, net credibility, evidence, then name."""
        keys = list(zip(self.ranks.tolist(), self.outranking.median.tolist(), strict=True))
        rows: list[int] = []
        for _, level in groupby(sorted(range(len(keys)), key=keys.__getitem__), keys.__getitem__):
            if top is not None and len(rows) >= top:
                break
            rows += self._untied(list(level))
        return rows[:top]

    def _untied(self, rows: list[int]) -> list[int]:
        if len(rows) == 1:
            return rows
        net = dict(zip(rows, self.outranking.net_credibility(rows).round(8), strict=True))
        return sorted(rows, key=lambda row: (-net[row], -self.review_count(row), self.item(row).name.casefold(), row))
