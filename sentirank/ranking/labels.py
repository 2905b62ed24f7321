"""Criteria, values and wishes in plain words."""

from typing import Any

from sentirank.domain.domain import Domain
from sentirank.records.price import ends_of
from sentirank.records.profile import ADDRESS, DISTANCE, OPEN, REVIEWS, Wish
from sentirank.support.wording import figure, joined, say


def label(domain: Domain, criterion: str) -> str:
    if (aspect := criterion.removeprefix(REVIEWS)) != criterion and aspect in domain.aspects:
        return domain.aspects[aspect].label or aspect.replace("_", " ")
    return criterion.rpartition(".")[2].replace("_", " ")


def unit(domain: Domain, name: str) -> str:
    if name == DISTANCE:
        return "km"
    return next(iter(domain.attributes[name].units), "") if name in domain.attributes else ""


def amount(domain: Domain, name: str, value: float) -> str:
    return f"{figure(round(value, 1) if name == DISTANCE else value)} {unit(domain, name)}".strip()


def value(domain: Domain, name: str, stored: Any) -> str:
    """An attribute as it was given: a band stays a band."""
    if stored is None:
        return say("words.unknown")
    if isinstance(stored, list):
        return ", ".join(map(str, stored))
    low, high = (amount(domain, name, end) if isinstance(end, float | int) else end for end in ends_of(stored))
    return str(low) if low == high else _range("band", low, high)


def limits(domain: Domain, name: str, wish: Wish) -> str:
    low, high = (None if end is None else amount(domain, name, end) for end in (wish.min, wish.max))
    called = label(domain, name)
    both = low and high
    text = str(low) if low == high else _range("limit", figure(wish.min or 0) if both else low, high)
    return text if unit(domain, name) == called else f"{called} {text}"


def _range(kind: str, low: Any, high: Any) -> str:
    return say(f"{kind}.{'max' if low is None else 'min' if high is None else 'both'}", low=low, high=high)


def wanted(domain: Domain, name: str, wish: Wish) -> str:
    """The values or the term that a wish asks for."""
    if wish.near:
        return say("wish.term", label=label(domain, name), term=wish.near)
    values = joined(filter(None, [joined(wish.any, "or"), *wish.all]))
    if name in (ADDRESS, OPEN):
        return say(f"wish.{name}", values=values)
    return values
