"""Single changes that would put an item first."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sentirank.ranking.column import Column, Scale
from sentirank.ranking.standings import Standings
from sentirank.scoring.scores import Floats

MOST_WAYS = 4
_RIVALS_SEARCHED = 120
_STEPS_TO_THE_BEST = 6
_WHOLE_NUMBERS_FROM = 20
_TOP_OF_SCALE = {Scale.SCORE: 100, Scale.STARS: 5}


@dataclass(frozen=True)
class WayToWin:
    column: Column
    what: Literal["value", "weight"]
    to: float
    effort: float
    """How far the item itself must move, in multiples of p."""
    values: Floats
    weights: Floats


def ways_to_win(standings: Standings, row: int) -> list[WayToWin]:
    """Smallest first. The search runs among the leaders, and each answer is then confirmed on the whole table."""
    if standings.order(1) == [row]:
        return []
    rivals = [other for other in standings.order(_RIVALS_SEARCHED) if other != row]
    everyone = [other for other in range(len(standings.pool)) if other != row]

    def wins(way: WayToWin, against: list[int]) -> bool:
        table = np.vstack([way.values, standings.table[against]])
        own, *others = standings.trial([row, *against], table, way.weights)
        return bool(own < min(others))

    found = []
    for index in (index for index, column in enumerate(standings.columns) if column.known[row]):
        if wins(heavier := _mattering_most(standings, row, index), rivals):
            found.append(heavier)
        if better := next((way for way in _improvements(standings, row, index) if wins(way, rivals)), None):
            found.append(better)
    found.sort(key=lambda way: way.effort)
    return [way for way in found[:MOST_WAYS] if len(rivals) == len(everyone) or wins(way, everyone)]


def _mattering_most(standings: Standings, row: int, index: int) -> WayToWin:
    weights = standings.weights.copy()
    weights[index] = max(weights.sum() - weights[index], weights[index])
    return WayToWin(standings.columns[index], "weight", weights[index], 0, standings.table[row], weights)


def _improvements(standings: Standings, row: int, index: int) -> Iterator[WayToWin]:
    column = standings.columns[index]
    own, best = column.values[row], column.values[column.gains.argmax()]
    if best == own:
        return
    if column.scale in (Scale.MATCH, Scale.UTILITY):  # nothing lies between their values
        targets = [float(best)]
    else:
        # One step past the best, since to match it may only tie.
        steps = own + (best - own) * np.arange(1, _STEPS_TO_THE_BEST + 2) / _STEPS_TO_THE_BEST
        steps = steps[(steps >= 0) & (steps <= _TOP_OF_SCALE.get(column.scale, np.inf))]
        targets = steps.round(0 if abs(best) > _WHOLE_NUMBERS_FROM else 1).tolist()
    for target in dict.fromkeys(targets):
        values = standings.table[row].copy()
        values[index] = target
        yield WayToWin(column, "value", target, column.in_steps(abs(target - own)), values, standings.weights)
