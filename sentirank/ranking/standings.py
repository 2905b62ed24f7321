"""A pool of items put in order, with the table that did it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sentirank.electre.outranking import Outranking, exploit, promise, screened
from sentirank.ranking.column import Column, problem_with
from sentirank.ranking.ignorance import held_back
from sentirank.ranking.methods import Levels, Ranker, as_levels, levels_by, spearman
from sentirank.ranking.pool import Pool
from sentirank.ranking.table import build_columns
from sentirank.records.item import Item
from sentirank.records.profile import Profile
from sentirank.scoring.scores import Floats
from sentirank.support.errors import NotFoundError
from sentirank.support.wording import say

MOST_UNSCREENED = 2000
KEPT = 400  # by the screen
_DECIMALS = 8  # of sums that order rows: past these, row order would show
_KNOWN_KEPT = 25  # of those, so that the pick can be one of which enough is known


@dataclass(frozen=True)
class Standings:
    pool: Pool
    profile: Profile
    columns: list[Column]
    tiers: NDArray[np.int64] | None = None
    """A lower tier comes first, whatever the table says."""
    ranker: Ranker | None = None
    """None for ELECTRE-III."""
    exact: bool = False
    """However many there are, none is screened out."""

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
        return self._outrank(np.arange(len(self.pool)), self.table, self.weights)

    @cached_property
    def without_reviews(self) -> "Standings":
        """The same items, on their attributes alone."""
        return replace(self, columns=[column for column in self.columns if not column.criterion.from_reviews])

    @cached_property
    def held_back(self) -> NDArray[np.bool_]:
        return held_back(self.pool, self.columns)

    @cached_property
    def levels(self) -> Levels:
        everyone = np.arange(len(self.pool))
        if self.ranker and self.columns:
            return self.trial(everyone, self.table, self.weights)
        return self._overruled(self.outranking.ranks, everyone)

    @cached_property
    def sharing(self) -> NDArray[np.int64]:
        """For each row, how many are on its level."""
        return np.bincount(self.levels)[self.levels]

    @property
    def correlation(self) -> float | None:
        """Spearman's, of another method's order with ELECTRE-III's."""
        return spearman(self.levels, replace(self, ranker=None).levels) if self.ranker else None

    def trial(self, rows: Sequence[int] | NDArray[np.int64], table: Floats, weights: Floats) -> Levels:
        """The order of some rows, had they these values and weights."""
        if self.ranker and self.columns:
            return self._overruled(levels_by(self.ranker, self.columns, table, weights), rows)
        return self._overruled(self._outrank(np.asarray(rows, np.int64), table, weights).median, rows)

    def place(self, row: int) -> int:
        """The one number that an item has, from 1."""
        ahead = int((self._classes < self._classes[row]).sum())
        return ahead + self._untied(np.flatnonzero(self._classes == self._classes[row])).index(row) + 1

    def item(self, row: int) -> Item:
        return self.pool.item(row)

    def review_count(self, row: int) -> int:
        return self.pool.snapshot.reviews[int(self.pool.positions[row])]

    def row_of(self, item_id: str) -> int:
        if (row := self.pool.row_of(item_id)) is None:
            snapshot = self.pool.snapshot
            name = snapshot.item(item_id).name if item_id in snapshot.position else item_id
            raise NotFoundError(say("faults.not_ranked", name=name))
        return row

    def order(self, top: int | None = None) -> list[int]:
        """Rows, best first. Within a tie: median order, net credibility, evidence, then name."""
        classes = self._classes[self.by_class]
        leading = self.by_class[np.isin(classes, classes[:top])]  # a tie that `top` cuts through is broken whole
        ties = np.split(leading, np.flatnonzero(np.diff(classes[: len(leading)])) + 1)
        return [row for tie in ties for row in self._untied(tie)][:top]

    @cached_property
    def _classes(self) -> NDArray[np.int64]:
        """A number for each row, which only those share that the method leaves wholly tied."""
        return self.levels * (len(self.pool) + 1) + self.outranking.median

    @cached_property
    def by_class(self) -> NDArray[np.int64]:
        """Rows, best first, with ties left as they are."""
        return np.argsort(self._classes, kind="stable")

    def _outrank(self, rows: NDArray[np.int64], table: Floats, weights: Floats) -> Outranking:
        problem = problem_with(self.columns, table, weights)
        if self.exact or len(rows) <= MOST_UNSCREENED:
            return exploit(problem)
        order = np.argsort(self._precedence[rows])
        order = order[np.argsort(-promise(problem)[order].round(_DECIMALS), kind="stable")]
        if self.tiers is not None:
            order = order[np.argsort(self.tiers[rows][order], kind="stable")]
        known = np.flatnonzero(~self.held_back[rows][order])[:_KNOWN_KEPT]
        return screened(problem, np.concatenate([order[known], np.delete(order, known)]), KEPT)

    @cached_property
    def _precedence(self) -> NDArray[np.int64]:
        """Among equals, lower comes first."""
        return self.pool.snapshot.precedence[self.pool.positions]

    def _overruled(self, levels: Levels, rows: Sequence[int] | NDArray[np.int64]) -> Levels:
        """The method's levels within each tier, with the best-placed known item ahead of any that is held back."""
        tiers = np.zeros(len(levels), np.int64) if self.tiers is None else self.tiers[rows]
        if tiers.any():
            levels = as_levels(tiers * (len(levels) + 1) + levels)
        held = self.held_back[rows]
        if held[levels == 1].any() and (eligible := ~held & (tiers == tiers.min())).any():
            levels = as_levels(np.where(eligible & (levels == levels[eligible].min()), 0, levels))
        return levels

    def _untied(self, rows: NDArray[np.int64]) -> list[int]:
        if len(rows) > 1:
            net = self.outranking.net_credibility(rows).round(_DECIMALS)
            rows = rows[np.lexsort((self._precedence[rows], -net))]
        return list(rows.tolist())
