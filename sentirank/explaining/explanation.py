"""All that can be said of one item's place in a ranking, gathered for an interface to render."""

from dataclasses import asdict, dataclass
from typing import Any

from sentirank.explaining import labels
from sentirank.explaining.comparison import Comparison, compare
from sentirank.explaining.graph import Graph, outranking_graph
from sentirank.explaining.reasons import why_lines
from sentirank.explaining.sureness import Shift, Sureness, reviews_changed, sureness
from sentirank.ranking.column import Scale
from sentirank.ranking.standings import Standings
from sentirank.ranking.winning import WayToWin, ways_to_win
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import joined, say


@dataclass(frozen=True)
class Change:
    criterion: str
    what: str
    """The item's own "value", or the person's "weight"."""
    to: float
    text: str


@dataclass(frozen=True)
class Account:
    id: str
    name: str
    rank: int
    why: str
    comparison: Comparison | None
    """With the leader or, for the leader, with the runner-up."""
    to_come_first: list[Change]
    text: str


@dataclass(frozen=True)
class Explanation(Account):
    sureness: Sureness
    reviews_changed: list[Shift]
    graph: Graph

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def explain(standings: Standings, item: str | None = None, against: str | None = None) -> Explanation:
    if not (leaders := standings.order(1)):
        raise SentiRankError(say("faults.nothing_ranked"))
    row = leaders[0] if item is None else standings.row_of(item)
    told = account(standings, row, standings.row_of(against) if against else None)
    return Explanation(
        **vars(told),
        sureness=sureness(standings),
        reviews_changed=reviews_changed(standings),
        graph=outranking_graph(standings),
    )


def account(standings: Standings, row: int, other: int | None = None) -> Account:
    if other is None:
        other = next((leader for leader in standings.order(2) if leader != row), None)
    comparison = None if other is None else compare(standings, row, other)
    item, rank, (why,) = standings.item(row), standings.place(row), why_lines(standings, [row])
    ways = ways_to_win(standings, row)
    changes = [Change(way.column.name, way.what, way.to, _way_in_words(standings, row, way)) for way in ways]
    lines = [say("explain.place", name=item.name, rank=rank, count=len(standings.pool), why=why)]
    if comparison:
        lines.append(comparison.text)
    if ways:
        options = [change.text for change in changes if change.what == "value"]
        if weighty := [labels.heading(way.column) for way in ways if way.what == "weight"]:
            options.insert(0, say("win.weight", label=joined(weighty, "or")))
        lines.append(say("win.if", name=item.name, changes=say("win.or").join(options)))
    elif rank > 1:
        lines.append(say("win.never", name=item.name))
    return Account(item.id, item.name, rank, why, comparison, changes, "\n".join(lines))


def _way_in_words(standings: Standings, row: int, way: WayToWin) -> str:
    column, label = way.column, labels.heading(way.column)
    if way.what == "weight":
        return say("win.weight", label=label)
    if column.scale is Scale.MATCH:
        return say("win.match", label=label)
    if column.scale is Scale.UTILITY:
        target = labels.cell(standings, column, int(column.gains.argmax()))
    else:
        target = labels.amount(column.criterion, way.to, standings.pool.snapshot.currency)
    return say("win.value", label=label, to=target, now=labels.cell(standings, column, row))
