"""Two items, criterion by criterion."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from sentirank.ranking.column import Column
from sentirank.ranking.reasons import GREATEST_LEAD
from sentirank.ranking.standings import Standings

Relation = Literal["above", "below", "tied", "incomparable"]


@dataclass(frozen=True)
class Gap:
    column: Column
    lead: float | None
    """In the criterion's units, positive where the first item is better; None if either is unknown."""

    @property
    def size(self) -> Literal["unknown", "none", "weak", "clear", "veto"]:
        if self.lead is None:
            return "unknown"
        width, column = abs(self.lead), self.column
        if width <= column.q:
            return "none"
        if column.v is not None and width >= column.v and width > column.p:
            return "veto"
        return "clear" if width >= column.p else "weak"

    @property
    def counts(self) -> bool:
        return self.size not in ("unknown", "none")

    @property
    def steps(self) -> float:
        return float(self.column.in_steps(self.lead or 0))


def gaps_between(standings: Standings, first: int, second: int) -> list[Gap]:
    """Those that matter most come first."""
    leads = ((column.between(first, second), column.lead(first, second)) for column in standings.columns)
    gaps = [Gap(column, None if lead is None else round(lead, 9)) for column, lead in leads]
    return sorted(gaps, key=lambda gap: -gap.column.weight * min(abs(gap.steps), GREATEST_LEAD))


def relation_between(standings: Standings, first: int, second: int) -> Relation:
    """As the list shows them, by whatever method it was ordered."""
    if standings.levels[first] != standings.levels[second]:
        return "above" if standings.levels[first] < standings.levels[second] else "below"
    incomparable = standings.ranker is None and standings.outranking.relation(first, second) == "R"
    return "incomparable" if incomparable else "tied"


def outranks(standings: Standings, first: int, second: int) -> bool:
    """Above it and, where ELECTRE-III alone made the order, preferred to it."""
    if np.array_equal(standings.levels, standings.outranking.ranks) and standings.ranker is None:
        return standings.outranking.relation(first, second) == "P+"
    return relation_between(standings, first, second) == "above"


def head_to_head(gaps: list[Gap]) -> float:
    """Positive if the first item would win with no others in the field."""
    return sum(gap.column.weight * max(-1, min(gap.steps, 1)) for gap in gaps if gap.counts)
