"""A catalogue and an item, described as data for a page to draw."""

from dataclasses import asdict, dataclass
from typing import Any

from sentirank.explaining import labels
from sentirank.explaining.hours import hours_in_words
from sentirank.explaining.results import AspectScore, ItemScores
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.criteria import criterion_named
from sentirank.records.criteria import aspect_criterion
from sentirank.records.item import Item, value_to_json
from sentirank.support.wording import plural


@dataclass(frozen=True)
class About:
    name: str
    domain: str
    noun: str
    nouns: str
    items: int
    reviews: int
    fictional: bool
    currency: str | None
    aspects: dict[str, str]
    """Their labels, by the names that weights take."""
    attributes: dict[str, str]
    """Their kinds, by name."""
    greeting: list[str]
    example: str
    """A line to try, in the catalogue's own words."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Details:
    id: str
    name: str
    attributes: dict[str, Any]
    price_text: str | None
    """The stored price as it is shown, with its currency."""
    currency: str | None
    address: str | None
    hours: str | None
    link: str | None
    closed: bool
    reviews: int
    aspects: dict[str, AspectScore]
    fictional: bool

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def about(snapshot: Snapshot, greeting: list[str], example: str) -> About:
    domain = snapshot.domain
    aspects = (aspect_criterion(name) for name, aspect in domain.aspects.items() if not aspect.overall)
    return About(
        name=snapshot.name,
        domain=domain.name,
        noun=domain.noun,
        nouns=plural(domain.noun),
        items=len(snapshot.items),
        reviews=sum(snapshot.reviews),
        fictional=snapshot.fictional,
        currency=snapshot.currency,
        aspects={name: criterion_named(domain, name).label for name in aspects},
        attributes={name: attribute.kind for name, attribute in domain.attributes.items()},
        greeting=greeting,
        example=example,
    )


def details(snapshot: Snapshot, item: Item, scores: ItemScores) -> Details:
    return Details(
        id=item.id,
        name=item.name,
        attributes=attributes_of(snapshot, item),
        price_text=price_text(snapshot, item),
        currency=snapshot.currency,
        address=item.address,
        hours=hours_in_words(item.hours) if item.hours else None,
        link=item.link,
        closed=item.closed,
        reviews=scores.reviews,
        aspects=scores.aspects,
        fictional=snapshot.fictional,
    )


def attributes_of(snapshot: Snapshot, item: Item) -> dict[str, Any]:
    """All of the domain's, with None where one is unknown."""
    return {name: value_to_json(item.attributes.get(name)) for name in snapshot.domain.attributes}


def price_text(snapshot: Snapshot, item: Item) -> str | None:
    for name, attribute in snapshot.domain.attributes.items():
        if attribute.money and name in item.attributes:
            return labels.value(criterion_named(snapshot.domain, name), item.attributes[name], snapshot)
    return None
