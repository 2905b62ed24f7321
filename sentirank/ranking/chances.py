"""How sure a ranking is: rank the leaders again and again, with weights wobbled and scores drawn anew."""

from dataclasses import dataclass

import numpy as np

from sentirank.ranking.standings import Standings
from sentirank.scoring.scores import Floats, Z

LEADERS = 25
DRAWS = 100
# A pick in a close call wins under 63% of draws. Less than one in a hundred such loses as seldom as this.
_FEWEST_DRAWS, _LOSSES_FORGIVEN = 12, 0.2
WEIGHT_WOBBLE = 0.25  # standard deviation of the log of each weight
CLEAR_LEAD = 0.25  # in share of first places
_ALWAYS_LISTED = 5
_WORTH_LISTING = 0.1  # of first places


@dataclass(frozen=True)
class Chance:
    id: str
    name: str
    first: float
    top_three: float


@dataclass(frozen=True)
class Chances:
    leaders: list[Chance]
    """In the ranking's order."""

    @property
    def rival(self) -> Chance | None:
        return max(self.leaders[1:], key=lambda chance: chance.first, default=None)

    @property
    def close_call(self) -> bool:
        return self.rival is not None and bool(self.leaders[0].first - self.rival.first < CLEAR_LEAD)


def chances_of(standings: Standings, briefly: bool = False) -> Chances:
    """`briefly` stops early where the pick wins so often that it can be no close call."""
    rows = standings.order(LEADERS)
    table = standings.table[rows]
    below, above = _deviations(standings, rows)
    proportional = [column.proportional for column in standings.columns]
    random = np.random.default_rng(0)
    first, top_three = np.zeros((2, len(rows)))
    for draws in range(1, DRAWS + 1):
        luck = random.standard_normal(table.shape)
        drawn = table + luck * np.where(luck < 0, below, above)
        drawn = np.where(proportional, drawn.clip(0), drawn)
        weights = standings.weights * random.lognormal(0, WEIGHT_WOBBLE, len(standings.columns))
        places = standings.trial(rows, drawn, weights)
        ahead, level = (places[:, None] > places).sum(1), (places[:, None] == places).sum(1)
        first += np.clip((1 - ahead) / level, 0, 1)  # a tie shares its places
        top_three += np.clip((3 - ahead) / level, 0, 1)
        if briefly and draws >= _FEWEST_DRAWS and draws - first[0] <= _LOSSES_FORGIVEN * (draws - _FEWEST_DRAWS):
            break
    first, top_three = first / draws, top_three / draws
    items = enumerate(map(standings.item, rows))
    return Chances(
        [
            Chance(item.id, item.name, round(first[place], 2), round(top_three[place], 2))
            for place, item in items
            if place < _ALWAYS_LISTED or first[place] >= _WORTH_LISTING
        ]
    )


def _deviations(standings: Standings, rows: list[int]) -> tuple[Floats, Floats]:
    """Each value's standard deviation downward and upward. Only scores have any."""
    below, above = np.zeros((2, len(rows), len(standings.columns)))
    for index, column in enumerate(standings.columns):
        if column.low is not None and column.high is not None:
            below[:, index] = (column.values - column.low)[rows] / Z
            above[:, index] = (column.high - column.values)[rows] / Z
    return below, above
