"""All that can be said of one item's place in a ranking, gathered for an interface to render."""

from dataclasses import asdict, dataclass
from typing import Any

from sentirank.ranking.explain import Change, Comparison, Sureness, changes_to_win, compare, sureness
from sentirank.ranking.graph import Graph, outranking_graph
from sentirank.ranking.standings import Standings
from sentirank.ranking.table import build_criteria
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import joined, say


@dataclass(frozen=True)
class Shift:
    id: str
    name: str
    with_reviews: int
    without_reviews: int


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
        raise SentiRankError("Nothing was ranked, so there is nothing to explain.")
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
    changes, why, rank = (changes_to_win(standings, row), standings.why([row])[0], int(standings.ranks[row]))
    name, labels = standings.item(row).name, {c.name: c.label for c in standings.criteria}
    lines = [say("explain.place", name=name, rank=rank, count=len(standings.pool), why=why)]
    lines += [comparison.text] if comparison else []
    if changes:
        weighty = [labels[c.criterion] for c in changes if c.what == "weight"]
        ways = [say("win.weight", label=joined(weighty, "or"))] * bool(weighty)
        ways += [change.text for change in changes if change.what == "value"]
        lines.append(say("win.if", name=name, changes=say("win.or").join(ways)))
    elif rank > 1:
        lines.append(say("win.never", name=name))
    return Account(standings.item(row).id, name, rank, why, comparison, changes, "\n".join(lines))


def reviews_changed(standings: Standings, top: int = 5) -> list[Shift]:
    """The leaders with and without the social criteria, among the same items."""
    heard = standings
    if not standings.profile.social:
        social = standings.profile.model_copy(update={"social": True})
        heard = Standings(standings.pool, social, build_criteria(standings.pool, social))
    deaf = heard.without_reviews
    return [
        Shift(heard.item(row).id, heard.item(row).name, int(heard.ranks[row]), int(deaf.ranks[row]))
        for row in dict.fromkeys(heard.order(top) + deaf.order(top))
    ]
