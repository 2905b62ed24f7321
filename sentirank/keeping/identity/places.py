"""Whether two records are of one place, by their addresses and coordinates."""

import math
from enum import Enum, auto
from typing import NamedTuple

from sentirank.domain.spelling import plain
from sentirank.keeping.identity.vocabulary import say, word_set
from sentirank.records.identity import KnownItem
from sentirank.records.item import Point
from sentirank.records.item_update import ItemUpdate

SAME_PLACE_METRES = 100  # two sites' pins for one door
OTHER_PLACE_METRES = 500
OTHER_TOWN_METRES = 3000
_METRES_PER_DEGREE = 111_200


class Agreement(Enum):
    AGREE = auto()
    UNKNOWN = auto()
    CONFLICT = auto()


class Place(NamedTuple):
    address: str | None
    point: Point | None

    @classmethod
    def of(cls, item: KnownItem | ItemUpdate, location: str | None) -> "Place":
        """`location` is the domain's attribute for coordinates."""
        point = item.attributes.get(location or "")
        return cls(item.details.get("address"), Point(*point) if point else None)

    def __str__(self) -> str:
        return self.address or ", ".join(map(str, self.point or ()))


class _Address(NamedTuple):
    numbers: frozenset[str]
    street: frozenset[str]
    quarter: frozenset[str]
    town: frozenset[str]
    words: frozenset[str]


def compare(one: Place, other: Place) -> Agreement:
    by_address = _compare_addresses(one.address, other.address)
    if not (one.point and other.point):
        return by_address
    metres = _metres_between(one.point, other.point)
    if metres <= SAME_PLACE_METRES:
        return Agreement.AGREE
    if by_address is Agreement.AGREE:  # a pin may be misplaced, but many towns have a 1 High Street
        return Agreement.AGREE if metres <= OTHER_TOWN_METRES else Agreement.CONFLICT
    return Agreement.CONFLICT if metres > OTHER_PLACE_METRES else by_address


def _compare_addresses(one: str | None, other: str | None) -> Agreement:
    if not (one and other):
        return Agreement.UNKNOWN
    shorter, longer = sorted(map(_parsed, (one, other)), key=lambda address: len(address.words))
    if shorter.words == longer.words:
        return Agreement.AGREE if len(shorter.words) > 1 else Agreement.UNKNOWN  # one word is just a town
    if shorter.words <= longer.words:
        return Agreement.AGREE if shorter.numbers and shorter.numbers & longer.numbers else Agreement.UNKNOWN
    for part, others in (
        (shorter.numbers, longer.numbers),
        (shorter.street, longer.street),
        (shorter.town, longer.town),
    ):
        if part and others and part.isdisjoint(longer.words) and others.isdisjoint(shorter.words):
            return Agreement.CONFLICT
    if shorter.quarter and longer.quarter and shorter.quarter != longer.quarter:
        return Agreement.CONFLICT
    same_door = shorter.numbers and (shorter.numbers, shorter.street) == (longer.numbers, longer.street)
    return Agreement.AGREE if same_door else Agreement.UNKNOWN


def _parsed(address: str) -> _Address:
    short = say["abbreviations"]
    parts = [[short.get(word, word) for word in plain(part).split()] for part in address.split(",")]
    words = frozenset(word for part in parts for word in part)
    first, *others = parts
    if others and all(map(str.isdigit, first)):  # "12, Harbour Road"
        first += others.pop(0)
    numbers = frozenset(word for word in first if word[0].isdigit())
    town = frozenset(word for word in next(iter(others), []) if word.isalpha())
    quarter = word_set("quarters").intersection(first)
    return _Address(numbers, frozenset(first) - numbers - quarter - word_set("street_kinds"), quarter, town, words)


def _metres_between(one: Point, other: Point) -> float:
    east = (one.east - other.east) * math.cos(math.radians(one.north))
    return _METRES_PER_DEGREE * math.hypot(one.north - other.north, east)
