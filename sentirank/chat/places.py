"""Where a person means: coordinates, an item, an area, or words from the addresses."""

from dataclasses import dataclass

import numpy as np

from sentirank.chat.references import by_name
from sentirank.chat.vocabulary import Token
from sentirank.domain.spelling import plain
from sentirank.ingest.items import coordinates
from sentirank.keeping.snapshot import Snapshot
from sentirank.records.item import Point, value_to_json


@dataclass(frozen=True)
class Place:
    name: str
    point: tuple[float, float] | None


def in_addresses(snapshot: Snapshot, text: str) -> list[int]:
    addresses = snapshot.remember("addresses", lambda: [f" {plain(i.address or '')} " for i in snapshot.items])
    wanted = f" {plain(text)} "
    return [n for n, address in enumerate(addresses) if wanted in address] if len(wanted) > 4 else []


def place_at(snapshot: Snapshot, tokens: list[Token], regions: bool) -> tuple[Place, int] | None:
    """The place that these tokens begin with, and how many it takes.

    With `regions`, an area or a street stands for the middle of the items in it.
    """
    if tokens and "point" in tokens[0] and (point := coordinates(tokens[0].text)):
        return Place(tokens[0].text, (point[0], point[1])), 1
    for count in range(min(len(tokens), 8), 0, -1):
        run = tokens[:count]
        text = " ".join(token.text for token in run)
        distinctive = any(not token.meanings for token in run) and not run[-1].is_any("filler", "stop", "comma")
        if key := by_name(
            snapshot,
            text,
            loosely=distinctive
            and not in_addresses(snapshot, text)
            and all(not t.is_any("comma", "stop") for t in run),
        ):
            position = snapshot.position[key]
            return Place(snapshot.items[position].name, _middle(snapshot, [position])), count
        if regions and not run[-1].is_any("filler", "comma", "stop"):
            inside = in_addresses(snapshot, text.removeprefix("the "))
            if "value" in run[-1] and all("filler" in token for token in run[:-1]):
                name, value = run[-1]["value"]
                inside = [
                    n
                    for n, item in enumerate(snapshot.items)
                    if value in (value_to_json(item.attributes.get(name)) or ())
                ]
            if middle := _middle(snapshot, inside):
                return Place(text, middle), count
    return None


def _middle(snapshot: Snapshot, positions: list[int]) -> tuple[float, float] | None:
    points = [
        p for n in positions if isinstance(p := snapshot.items[n].attributes.get(snapshot.domain.location or ""), Point)
    ]
    if not points:
        return None
    north, east = np.median(points, axis=0).round(6).tolist()
    return north, east
