"""Latitude and longitude."""

import re
from typing import Any

from sentirank.ingest.amounts import number, written
from sentirank.ingest.cells import decoded

_DEGREES = re.compile(r"(?P<value>[-−+]?\d{1,3}(?:[.,]\d+)?(?:e[+-]?\d+)?)\s*°?\s*(?P<side>[NSEW])?", re.IGNORECASE)
_PAIR = re.compile(r"[-−]?\d+\.\d+(?:\s*°?\s*[NSEW]\b)?")


def degrees(cell: Any) -> float | None:
    """From 41.1, "41,1" or "41.1° S"."""
    found = _DEGREES.fullmatch(written(cell))
    value = number(found["value"].replace(",", ".")) if found else None
    return -abs(value) if found and value and (found["side"] or "").upper() in ("S", "W") else value


def coordinates(cell: Any) -> list[float] | None:
    """North, then east. Well-known text, as in "POINT (13.1 47.8)", has them the other way round."""
    parts = decoded(cell)
    if isinstance(parts, str):
        parts = _PAIR.findall(parts)[:: -1 if parts.upper().startswith("POINT") else 1]
    if not hasattr(parts, "__len__") or isinstance(parts, dict) or len(parts) != 2:
        return None
    north, east = map(degrees, parts)
    if north is None or east is None or abs(north) > 90 or abs(east) > 180 or north == east == 0:
        return None
    return [north, east]
