"""Why one item is above another, what would change that, and how sure the result is."""

from dataclasses import dataclass

import numpy as np

from sentirank.ranking import labels
from sentirank.ranking.standings import Standings
from sentirank.ranking.table import Criterion, outrank
from sentirank.records.profile import DISTANCE
from sentirank.scoring.scores import Floats, Z
from sentirank.support.wording import figure, joined, say, sentence

LEADERS = 25
DRAWS = 100
WEIGHT_WOBBLE = 0.25  # standard deviation of the log of each weight
CLEAR_LEAD = 0.25  # in share of first places
_SEARCH_POOL = 120


@dataclass(frozen=True)
class Difference:
    criterion: str
    label: str
    first: str
    second: str
    gap: float | None
    """In the criterion's units, positive where the first item is better; None if either is unknown."""
    size: str
    """Against the thresholds: none, weak (between q and p), clear, veto, or unknown."""
    q: float
    p: float
    v: float | None
    weight: float


@dataclass(frozen=True)
class Comparison:
    first: str
    second: str
    relation: str
    """The first is: above, below, tied, or incomparable."""
    differences: list[Difference]
    text: str


@dataclass(frozen=True)
class Change:
    criterion: str
    what: str
    """ "value" for the item's own, "weight" for the person's priority."""
    to: float
    text: str


@dataclass(frozen=True)
class Chance:
    id: str
    name: str
    first: float
    top_three: float


@dataclass(frozen=True)
class Sureness:
    leaders: list[Chance]
    close_call: bool
    text: str


def compare(standings: Standings, a: int, b: int) -> Comparison:
    differences = [_difference(standings, criterion, a, b) for criterion in standings.criteria]
    differences.sort(key=lambda d: -d.weight * min(abs(d.gap or 0) / (d.p or 1), 3))
    relation = {"P+": "above", "P-": "below", "I": "tied", "R": "incomparable"}[standings.outranking.relation(a, b)]
    names = {"first": standings.item(a).name, "second": standings.item(b).name}
    counted = [d for d in differences if d.size not in ("none", "unknown")]
    better, worse = (
        joined([_in_words(standings, d) for d in counted if ((d.gap or 0) > 0) == side][:3]) for side in (True, False)
    )
    sides = [worse, better] if relation == "below" else [better, worse]
    key = "compare.both" if all(sides) else "compare.one" if any(sides) else "compare.alike"
    lines = [say(f"compare.{relation}", **names), say(key, main=sides[0] or sides[1], other=sides[1])]
    pull = sum(d.weight * max(-1, min((d.gap or 0) / (d.p or 1), 1)) for d in counted)
    if relation in ("above", "below") and (pull > 0) != (relation == "above"):
        lines.append(say("compare.against_the_rest"))
    for each in (d for d in counted if d.size == "veto"):
        loser = names["second" if (each.gap or 0) > 0 else "first"]
        lines.append(say("compare.veto", label=each.label, name=loser, v=figure(each.v or 0)))
    if unknown := [d.label for d in differences if d.size == "unknown"]:
        lines.append(say("compare.unknown", labels=joined(unknown)))
    return Comparison(standings.item(a).id, standings.item(b).id, relation, differences, " ".join(lines))


def _difference(standings: Standings, c: Criterion, a: int, b: int) -> Difference:
    gap = round(float(c.gains[a] - c.gains[b]), 9) if c.known[a] and c.known[b] else None
    if gap is None:
        size = "unknown"
    elif abs(gap) <= c.q:
        size = "none"
    else:
        vetoes = c.v is not None and abs(gap) >= c.v and abs(gap) > c.p
        size = "veto" if vetoes else "clear" if abs(gap) >= c.p else "weak"
    return Difference(c.name, c.label, standings.shown(c, a), standings.shown(c, b), gap, size, c.q, c.p, c.v, c.weight)


def _in_words(standings: Standings, d: Difference) -> str:
    way = "better" if (d.gap or 0) > 0 else "worse"
    if d.criterion == DISTANCE:
        return say(f"compare.distance_{way}", by=labels.amount(standings.pool.domain, DISTANCE, abs(d.gap or 0)))
    text = say(f"compare.{way}", label=d.label, first=d.first, second=d.second)
    return say("compare.slightly", text=text) if abs(d.gap or 0) < d.p / 4 else text


def changes_to_win(standings: Standings, row: int) -> list[Change]:
    """Single changes that would put an item in the first rank, smallest first.

    The search runs among the leaders; each answer is then confirmed on the whole table.
    """
    criteria, whole = standings.criteria, standings.table
    if standings.outranking.ranks[row] == 1:
        return []
    rivals = [other for other in standings.order(_SEARCH_POOL) if other != row]
    weights = np.array([c.weight for c in criteria])

    def wins(values: Floats, shares: Floats, rows: list[int]) -> bool:
        return bool(outrank(criteria, np.vstack([values, whole[rows]]), shares).ranks[0] == 1)

    found: list[tuple[float, Change, Floats, Floats]] = []
    for j, c in enumerate(criteria):
        heavier = weights.copy()
        heavier[j] = max(weights.sum() - weights[j], weights[j])
        if c.known[row] and wins(whole[row], heavier, rivals):
            found.append(
                (0, Change(c.name, "weight", heavier[j], say("win.weight", label=c.label)), whole[row], heavier)
            )
        for target in _improvements(c, row):
            values = whole[row].copy()
            values[j] = target
            if wins(values, weights, rivals):
                change = Change(c.name, "value", target, _improvement_text(standings, c, row, target))
                found.append((abs(target - c.values[row]) / (c.p or 1), change, values, weights))
                break
    found.sort(key=lambda each: each[0])
    everyone = [other for other in range(len(whole)) if other != row]
    searched_all = len(everyone) == len(rivals)
    return [change for _, change, *trial in found[:4] if searched_all or wins(trial[0], trial[1], everyone)]


def _improvements(c: Criterion, row: int) -> list[float]:
    best = c.values.max() if c.maximise else c.values.min()
    if not c.known[row] or best == c.values[row]:
        return []
    if c.kind in ("match", "term", "other"):
        return [float(best)]
    steps = np.linspace(c.values[row], best, 7)[1:]
    return list(dict.fromkeys(steps.round(0 if abs(best) > 20 else 1).tolist()))


def _improvement_text(standings: Standings, c: Criterion, row: int, target: float) -> str:
    best = int(np.argmax(c.gains))
    stepped = c.kind in ("reviews", "rating", "amount")
    to = labels.amount(standings.pool.domain, c.name, target) if stepped else standings.shown(c, best)
    return say("win.match" if c.kind == "match" else "win.value", label=c.label, to=to, now=standings.shown(c, row))


def sureness(standings: Standings) -> Sureness:
    """Rank the leaders again and again, with weights wobbled and scores drawn from their intervals."""
    rows, criteria = standings.order(LEADERS), standings.criteria
    random = np.random.default_rng(0)
    table, weights = standings.table[rows], np.array([c.weight for c in criteria])
    below, above = np.zeros((2, *table.shape))
    for j, c in enumerate(criteria):
        if c.low is not None and c.high is not None:
            below[:, j], above[:, j] = ((table[:, j] - c.low[rows]) / Z, (c.high[rows] - table[:, j]) / Z)
    first, top_three = np.zeros((2, len(rows)))
    for _ in range(DRAWS):
        luck = random.standard_normal(table.shape)
        drawn = table + luck * np.where(luck < 0, below, above)
        places = outrank(criteria, drawn, weights * random.lognormal(0, WEIGHT_WOBBLE, len(weights))).median
        ahead, level = (places[:, None] > places).sum(1), (places[:, None] == places).sum(1)
        first += np.clip((1 - ahead) / level, 0, 1) / DRAWS  # a tie shares its places
        top_three += np.clip((3 - ahead) / level, 0, 1) / DRAWS
    leaders = [
        Chance(standings.item(row).id, standings.item(row).name, round(first[n], 2), round(top_three[n], 2))
        for n, row in enumerate(rows)
        if n < 5 or first[n] >= 0.1
    ]
    if len(leaders) < 2:
        return Sureness(leaders, False, sentence(say("why.alone")))
    rival = max(leaders[1:], key=lambda chance: chance.first)
    close = bool(leaders[0].first - rival.first < CLEAR_LEAD)
    words = {"name": leaders[0].name, "share": leaders[0].first, "rival": rival.name, "rival_share": rival.first}
    return Sureness(leaders, close, say("sure.close" if close else "sure.clear", **words))
