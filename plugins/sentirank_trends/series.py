"""The mean and variance of polarity × helpfulness, per group, interval and aspect."""

import re
from collections import Counter, defaultdict
from datetime import date
from typing import Any, NamedTuple

from sentirank import plugin
from sentirank.plugin import Domain, SentiRankError, Snapshot

say = plugin.Wording("sentences", __package__)

DECIMALS = 10  # beyond these, the order in which a database sums would show
_MONTHS = {"month": 1, "quarter": 3, "year": 12}


class Sums(NamedTuple):
    """Of the votes in one interval."""

    count: float  # type: ignore[assignment]
    total: float
    squares: float


Series = dict[int, Sums]
"""By the interval's start."""


class Point(NamedTuple):
    group: str
    interval: str
    aspect: str
    mean: float
    variance: float
    count: int  # type: ignore[assignment]


def over_time(snapshot: Snapshot, by: str | None, every: str) -> tuple[list[Point], int]:
    """The points, and how many reviews have no date."""
    every = every.lower()
    in_days = re.fullmatch(r"(?P<days>[1-9]\d{0,4})d", every)
    if not in_days and every not in _MONTHS:
        raise SentiRankError(say("command.bad_interval", every=every))
    sums, undated = summed(snapshot, by, _MONTHS.get(every, 1), int(in_days["days"]) if in_days else None)
    points = [
        Point(
            group,
            label(start, every),
            aspect,
            round(total / n, DECIMALS),
            round(max(squares - total**2 / n, 0) / max(n - 1, 1), DECIMALS),
            int(n),
        )
        for (group, aspect), series in sums.items()
        for start, (n, total, squares) in series.items()
    ]
    order = list(snapshot.domain.aspects)
    return sorted(points, key=lambda point: (point.group, point.interval, order.index(point.aspect))), undated


def summed(
    snapshot: Snapshot, by: str | None, months: int = 1, days: int | None = None
) -> tuple[dict[tuple[str, str], Series], int]:
    """The series by group and aspect, and how many reviews have no date."""
    found = plugin.vote_sums(snapshot, groups(snapshot, by), months, days)
    sums: dict[tuple[str, str], Series] = defaultdict(dict)
    for group, aspect, start, count, total, squares in found.rows:
        sums[group, aspect][start] = Sums(count, total, squares)
    return sums, found.undated


def groups(snapshot: Snapshot, by: str | None) -> dict[str, list[str]]:
    """Item ids by group. An item with several values is in several groups."""
    by = (by or ("brand" if snapshot.facts.records("brand") else "item")).lower()
    choices = ["item", "all", *(name for name, a in snapshot.domain.attributes.items() if a.kind != "location")]
    if by not in choices:
        raise SentiRankError(say("command.bad_grouping", by=by, choices=", ".join(choices)))
    names = Counter(item.name for item in snapshot.items)
    members = defaultdict(list)
    for item in snapshot.items:
        if by == "all":
            belongs_to = ["all"]
        elif by == "item":
            belongs_to = [item.name if names[item.name] == 1 else f"{item.name} ({item.id})"]
        else:
            belongs_to = _value_groups(snapshot, by, item.attributes.get(by))
        for group in belongs_to:
            members[group].append(item.id)
    return members


def _value_groups(snapshot: Snapshot, attribute: str, value: Any) -> list[str]:
    if value is None:
        return [say("command.unknown_group")]
    if isinstance(value, bool):
        return [say("command.with" if value else "command.without", name=attribute.replace("_", " "))]
    if isinstance(value, list):
        return [snapshot.facts.spelling(each) for each in value]
    return [snapshot.facts.spread(attribute).term(value) or str(value).removesuffix(".0")]


def aspect_label(domain: Domain, aspect: str) -> str:
    return domain.aspects[aspect].label or aspect.replace("_", " ")


def label(start: int, every: str) -> str:
    year, month = divmod(start, _MONTHS["year"])
    named = {
        "year": f"{year}",
        "quarter": f"{year}-Q{month // _MONTHS['quarter'] + 1}",
        "month": f"{year}-{month + 1:02}",
    }
    return named.get(every) or date.fromordinal(start).isoformat()
