"""Why one item is above another."""

from dataclasses import dataclass

from sentirank.explaining import labels
from sentirank.ranking.gaps import Gap, Relation, gaps_between, head_to_head, relation_between
from sentirank.ranking.standings import Standings
from sentirank.records.criteria import DISTANCE
from sentirank.support.wording import figure, joined, say

MOST_POINTS_A_SIDE = 3
_SLIGHT = 0.25  # of p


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


def compare(standings: Standings, first: int, second: int) -> Comparison:
    gaps, relation = gaps_between(standings, first, second), relation_between(standings, first, second)
    differences = [_difference(standings, gap, first, second) for gap in gaps]
    first_item, second_item = standings.item(first), standings.item(second)
    lines = [say(f"compare.{relation}", first=first_item.name, second=second_item.name)]
    lines.append(_both_sides(gaps, differences, relation))
    lines += _on_the_order(standings, first, second, head_to_head(gaps))
    for vetoed in (each for each in differences if each.size == "veto" and standings.ranker is None):
        loser = second_item if (vetoed.gap or 0) > 0 else first_item
        lines.append(say("compare.veto", label=vetoed.label, name=loser.name, v=figure(vetoed.v or 0)))
    if unknown := [each.label for each in differences if each.size == "unknown"]:
        lines.append(say("compare.unknown", labels=joined(unknown)))
    return Comparison(first_item.id, second_item.id, relation, differences, " ".join(lines))


def _on_the_order(standings: Standings, first: int, second: int, first_leads_by: float) -> list[str]:
    """Why the list has them as it does, where their gaps do not show it."""
    upper, lower = sorted((first, second), key=standings.place)
    names = {"upper": standings.item(upper).name, "lower": standings.item(lower).name}
    if standings.levels[upper] == standings.levels[lower]:
        return [say("compare.listed_first", **names)]
    if standings.tiers is not None and standings.tiers[upper] != standings.tiers[lower]:
        return [say("compare.fits_better", **names)]
    if (first_leads_by > 0) == (upper == first):
        return []
    overruled = standings.held_back[lower] and standings.levels[upper] == 1
    return [say("compare.too_little_known" if overruled else "compare.against_the_rest", **names)]


def _difference(standings: Standings, gap: Gap, first: int, second: int) -> Difference:
    column = gap.column
    return Difference(
        criterion=column.name,
        label=labels.heading(column),
        first=labels.cell(standings, column, first),
        second=labels.cell(standings, column, second),
        gap=gap.lead,
        size=gap.size,
        q=column.q,
        p=column.p,
        v=column.v,
        weight=column.weight,
    )


def _both_sides(gaps: list[Gap], differences: list[Difference], relation: Relation) -> str:
    better: list[str] = []
    worse: list[str] = []
    for gap, difference in zip(gaps, differences, strict=True):
        if gap.counts:
            (better if gap.steps > 0 else worse).append(_in_words(gap, difference))
    sides = [worse, better] if relation == "below" else [better, worse]
    match [joined(side[:MOST_POINTS_A_SIDE]) for side in sides if side]:
        case [main, other]:
            return say("compare.both", main=main, other=other)
        case [main]:
            return say("compare.one", main=main)
    return say("compare.alike")


def _in_words(gap: Gap, difference: Difference) -> str:
    way, width = "better" if gap.steps > 0 else "worse", abs(gap.lead or 0)
    if gap.column.criterion.name == DISTANCE:
        return say(f"compare.distance_{way}", by=labels.amount(gap.column.criterion, width, None))
    if difference.first == difference.second:  # once they are rounded
        return say("compare.slightly", text=say(f"meaning.{way}", label=difference.label))
    text = say(f"compare.{way}", label=difference.label, first=difference.first, second=difference.second)
    return say("compare.slightly", text=text) if width < _SLIGHT * gap.column.p else text


def comparison_table(comparison: Comparison, first_name: str, second_name: str) -> list[str]:
    """A line for each criterion that is known of either item. A mark stands by the better of the two."""

    def marked(text: str, better: bool) -> str:
        return say("compare.mark", text=text) if better else text

    rows = [("", first_name, second_name)]
    for each in comparison.differences:
        lead = 0 if each.size in ("none", "unknown") else each.gap or 0
        if {each.first, each.second} != {say("words.unknown")}:
            rows.append((each.label, marked(each.first, lead > 0), marked(each.second, lead < 0)))
    label_width, first_width, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [f"  {label:<{label_width}}  {first:<{first_width}}  {second}" for label, first, second in rows]
