"""Where an item stands out from the others. A stand-in for an unknown value is never a reason."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sentirank.ranking.column import Column, Scale
from sentirank.ranking.standings import Standings

MOST_STRENGTHS = 2
GREATEST_LEAD = 3  # in multiples of p, so that weights still decide between two large leads
_GENERAL_SHARE = 0.3  # "it is good overall" says less than any particular does


@dataclass(frozen=True)
class Reasons:
    matches: list[Column]
    """Wished values that it has."""
    best: list[Column]
    ahead: list[Column]
    behind: list[Column]


def reasons_for(standings: Standings, rows: Sequence[int]) -> list[Reasons]:
    if not rows:
        return []
    columns = standings.columns
    leads = np.zeros((len(rows), len(columns)))
    for index, column in enumerate(columns):
        usual = column.gains.mean() if column.scale is Scale.MATCH else np.median(column.gains)
        gap = column.gains[rows] - usual
        telling = column.known[rows] & (np.abs(gap) > column.q)
        steps = np.clip(column.in_steps(gap), -GREATEST_LEAD, GREATEST_LEAD)
        leads[:, index] = telling * steps * column.weight * (_GENERAL_SHARE if column.criterion.general else 1)
    best_rows = [np.flatnonzero(column.gains == column.gains.max()).tolist() for column in columns]

    def of(row: int, lead: list[float]) -> Reasons:
        reasons = Reasons([], [], [], [])
        by_lead = sorted(range(len(columns)), key=lambda index: -lead[index])
        for index in (index for index in by_lead[:MOST_STRENGTHS] if lead[index] > 0):
            if columns[index].scale is Scale.MATCH:
                reasons.matches.append(columns[index])
            elif best_rows[index] == [row]:
                reasons.best.append(columns[index])
            else:
                reasons.ahead.append(columns[index])
        if by_lead and lead[weakest := by_lead[-1]] < 0 and columns[weakest].scale is not Scale.MATCH:
            reasons.behind.append(columns[weakest])
        return reasons

    return [of(row, lead) for row, lead in zip(rows, leads.tolist(), strict=True)]
