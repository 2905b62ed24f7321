"""A thing that can be chosen, and its facts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sentirank.records.hours import Hours, Opening
from sentirank.records.price import Band, Measure


class Point(NamedTuple):
    north: float
    east: float


Value = Measure | list[str] | bool | Point
"""An attribute's value: numeric or linguistic, categorical, boolean, or a location."""


@dataclass(frozen=True, slots=True)
class Item:
    id: str
    name: str
    attributes: Mapping[str, Value]
    """Those that are known."""
    address: str | None = None
    link: str | None = None
    hours: Hours | None = None
    closed: bool = False
    rating: float | None = None
    """Stars out of five, as the item's own row states them."""
    rating_count: float | None = None
    spellings: Sequence[str] = ()
    """How its file wrote those values whose case cannot be guessed, such as "HTC"."""

    @classmethod
    def from_json(cls, key: str, name: str, attributes: Mapping[str, Any], details: Mapping[str, Any]) -> "Item":
        openings = tuple(Opening(*span) for span in details.get("schedule", ()))
        return cls(
            id=key,
            name=name,
            attributes={attribute: value_from_json(value) for attribute, value in attributes.items()},
            address=details.get("address"),
            link=details.get("link"),
            hours=Hours(details["hours"], openings) if "hours" in details else None,
            closed=bool(details.get("closed")),
            rating=details.get("rating"),
            rating_count=details.get("rating_count"),
            spellings=details.get("spellings", ()),
        )


def value_from_json(stored: Any) -> Any:
    if isinstance(stored, dict):
        return Band.from_json(stored)
    if isinstance(stored, list) and stored and not isinstance(stored[0], str):
        return Point(*stored)
    return stored


def value_to_json(value: Value | None) -> Any:
    """A copy that a caller may change."""
    if isinstance(value, Band):
        return value.to_json()
    return list(value) if isinstance(value, list | Point) else value
