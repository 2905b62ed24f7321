"""Criteria, values and wishes in plain words."""

from sentirank.ranking.column import Column, Scale
from sentirank.ranking.conditions import Condition
from sentirank.ranking.criteria.base import Criterion
from sentirank.ranking.criteria.listed import ListedCriterion
from sentirank.ranking.standings import Standings
from sentirank.records.item import Point, Value
from sentirank.records.price import Band, End
from sentirank.records.profile import Wish
from sentirank.support.wording import figure, joined, say

_DECIMALS = {Scale.SCORE: 0, Scale.STARS: 1, Scale.UTILITY: 2}


def heading(column: Column) -> str:
    return wanted(column.criterion, column.wished) if column.wished else column.criterion.label


def amount(criterion: Criterion, number: float) -> str:
    return f"{figure(round(number, criterion.decimals))} {criterion.unit}".strip()


def value(criterion: Criterion, fact: Value | None) -> str:
    """An attribute as it was given: a band stays a band."""

    def end(given: End) -> str | None:
        return amount(criterion, given) if isinstance(given, float | int) else given

    if isinstance(fact, list | Point):
        return ", ".join(map(str, fact))
    if isinstance(fact, Band):
        return _range("band", end(fact.low), end(fact.high))
    return end(fact) or say("words.unknown")


def cell(standings: Standings, column: Column, row: int) -> str:
    """An item's value on a criterion, as a person would read it."""
    number = float(column.values[row])
    if not column.known[row]:
        return say("words.unknown")
    if column.scale is Scale.MATCH:
        return say({1.0: "words.yes", 0.0: "words.no"}.get(number, "words.partly"))
    if (fact := column.criterion.fact(standings.item(row))) is not None:
        return value(column.criterion, fact)
    if column.scale is Scale.AMOUNT:
        return amount(column.criterion, number)
    return figure(round(number, _DECIMALS[column.scale]))


def limits(criterion: Criterion, wish: Wish) -> str:
    low, high = (None if end is None else amount(criterion, end) for end in (wish.min, wish.max))
    if wish.min is not None and high not in (None, low):
        low = figure(wish.min)  # the unit is said once
    text = _range("limit", low, high)
    return text if criterion.unit == criterion.label else f"{criterion.label} {text}"


def wanted(criterion: Criterion, wish: Wish) -> str:
    """The values or the term that a wish asks for."""
    if wish.near:
        return say("wish.term", label=criterion.label, term=wish.near)
    return say(f"wish.{criterion.wording}", values=joined(filter(None, [joined(wish.any, "or"), *wish.all])))


def refused(criterion: Criterion, wish: Wish) -> str:
    key = "wish.not" if isinstance(criterion, ListedCriterion) else "wish.not_term"
    return say(key, label=criterion.label, values=joined(wish.not_, "or"))


def requirement(condition: Condition) -> str:
    criterion, wish = condition.criterion, condition.wish
    match condition.kind:
        case "wanted":
            return wanted(criterion, wish)
        case "refused":
            return refused(criterion, wish)
        case "limit":
            return limits(criterion, wish)
        case "standard":
            return say("wish.median", label=criterion.label, median=round(wish.min or 0))


def _range(kind: str, low: str | None, high: str | None) -> str:
    if low is None:
        return say(f"{kind}.max", high=high)
    if high is None:
        return say(f"{kind}.min", low=low)
    return low if low == high else say(f"{kind}.both", low=low, high=high)
