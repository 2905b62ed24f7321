"""Criteria, values and wishes in plain words."""

from sentirank.domain.spelling import singular
from sentirank.explaining.hours import hours_in_words, moment_in_words
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.column import Column, Scale
from sentirank.ranking.conditions import Condition
from sentirank.ranking.criteria.attribute import CategoricalCriterion
from sentirank.ranking.criteria.base import Criterion
from sentirank.ranking.criteria.listed import ListedCriterion
from sentirank.ranking.criteria.opening import OpeningCriterion, moment_of
from sentirank.ranking.standings import Standings
from sentirank.records.hours import Hours
from sentirank.records.item import Point, Value
from sentirank.records.price import Band, End, Price
from sentirank.records.profile import Wish
from sentirank.records.score import whole
from sentirank.support.text import shortened as shortened_to
from sentirank.support.wording import LANGUAGE, figure, joined, say

QUOTE_LENGTH = 140


def shortened(quote: str) -> str:
    return shortened_to(quote, QUOTE_LENGTH)


def quoted(text: str, side: str) -> str:
    return say(f"quote.{side}", text=shortened(text))


def heading(column: Column) -> str:
    return wanted(column.criterion, column.wished) if column.wished else whose(column, column.criterion.label)


def whose(column: Column, label: str) -> str:
    """In a group, one person may score a criterion otherwise than the rest."""
    return say("words.whose", person=column.person, label=label) if column.person else label


def amount(criterion: Criterion, number: float, currency: str | None) -> str:
    number = round(number, criterion.decimals)
    if criterion.money and currency:
        return Price(number, currency).written(LANGUAGE)
    unit = criterion.unit
    return f"{figure(number)} {singular(unit) if number == 1 and unit.islower() else unit}".strip()


def term(criterion: Criterion, name: str) -> str:
    """A price's terms have everyday names: "low" is "cheap"."""
    return str(say["price_terms"].get(name, name)) if criterion.money else name


def value(criterion: Criterion, fact: Value | Hours | None, snapshot: Snapshot) -> str:
    """A fact as it was given: a band stays a band."""

    def end(given: End) -> str | None:
        if isinstance(given, float | int):
            return amount(criterion, given, snapshot.currency)
        return given and term(criterion, given)

    match fact:
        case bool():
            return say("words.yes" if fact else "words.no")
        case Hours():
            return hours_in_words(fact)
        case Point():
            return f"{fact.north}, {fact.east}"
        case list():
            return joined(spelled(criterion, each, snapshot) for each in fact)
        case Band():
            return _range("band", end(fact.low), end(fact.high))
    return end(fact) or say("words.unknown")


def spelled(criterion: Criterion, listed: str, snapshot: Snapshot | None = None) -> str:
    """One of a criterion's values. Names have their capitals, and tags such as "parking" have none."""
    if isinstance(criterion, OpeningCriterion):
        return moment_in_words(moment_of(listed))
    if isinstance(criterion, CategoricalCriterion) and (
        criterion.attribute.tags or criterion.attribute.kind == "boolean"
    ):
        return listed
    return snapshot.facts.spelling(listed) if snapshot else listed.title()


def cell(standings: Standings, column: Column, row: int) -> str:
    """An item's value on a criterion, as a person would read it."""
    number, snapshot = float(column.values[row]), standings.pool.snapshot
    if not column.known[row]:
        return say("words.unknown")
    if column.scale is Scale.MATCH:
        return say({1.0: "words.yes", 0.0: "words.no"}.get(number, "words.partly"))
    if (fact := column.criterion.fact(standings.item(row))) is not None:
        return value(column.criterion, fact, snapshot)
    if column.scale is Scale.AMOUNT:
        return amount(column.criterion, number, snapshot.currency)
    if column.scale is Scale.STARS:
        return f"{number:.1f}"
    return figure(whole(number) if column.scale is Scale.SCORE else number)


def limits(criterion: Criterion, wish: Wish, currency: str | None) -> str:
    low, high = (None if end is None else amount(criterion, end, currency) for end in (wish.min, wish.max))
    if criterion.unit and wish.min is not None and high not in (None, low):
        low = figure(wish.min)  # the unit is said once
    return labelled(criterion, _range("limit", low, high), currency)


def term_limits(criterion: Criterion, wish: Wish) -> str:
    low, high = (end and term(criterion, end) for end in (wish.at_least, wish.at_most))
    text = _range("limit", low, high)
    return text if criterion.money else f"{criterion.label} {text}"


def labelled(criterion: Criterion, text: str, currency: str | None) -> str:
    """An amount with the name of what it measures, unless its sign or its unit says that."""
    if (criterion.money and currency) or criterion.unit == criterion.label:
        return text
    return f"{criterion.label} {text}"


def wanted(criterion: Criterion, wish: Wish, snapshot: Snapshot | None = None) -> str:
    """The values or the term that a wish asks for."""
    if wish.near:
        everyday = term(criterion, wish.near)
        return everyday if everyday != wish.near else say("wish.term", label=criterion.label, term=wish.near)
    one_of, each = ([spelled(criterion, listed, snapshot) for listed in part] for part in (wish.any, wish.all))
    return say(f"wish.{criterion.wording}", values=joined(filter(None, [joined(one_of, "or"), *each])))


def refused(criterion: Criterion, wish: Wish, snapshot: Snapshot) -> str:
    if isinstance(criterion, ListedCriterion):
        values = joined((spelled(criterion, listed, snapshot) for listed in wish.not_), "or")
        return say(f"wish.not_{criterion.wording}", values=values)
    terms = joined((term(criterion, each) for each in wish.not_), "or")
    return say("wish.not_price" if criterion.money else "wish.not_term", label=criterion.label, terms=terms)


def requirement(condition: Condition, snapshot: Snapshot) -> str:
    criterion, wish = condition.criterion, condition.wish
    match condition.kind:
        case "wanted":
            return wanted(criterion, wish, snapshot)
        case "refused":
            return refused(criterion, wish, snapshot)
        case "limit":
            return limits(criterion, wish, snapshot.currency)
        case "range":
            return term_limits(criterion, wish)
        case "standard":
            return say("wish.must", label=criterion.label)


def _range(kind: str, low: str | None, high: str | None) -> str:
    if low is None:
        return say(f"{kind}.max", high=high)
    if high is None:
        return say(f"{kind}.min", low=low)
    return low if low == high else say(f"{kind}.both", low=low, high=high)
