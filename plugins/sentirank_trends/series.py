"""The mean and variance of polarity × helpfulness, per group, interval and aspect."""

import re
from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple

from sentirank import plugin
from sentirank.plugin import SentiRankError, Snapshot

Sums = dict[tuple[str, str], dict[int, list[float]]]
"""(group, aspect) → start → [count, sum, sum of squares]."""

_MONTHS = {"month": 1, "quarter": 3, "year": 12}


class Point(NamedTuple):
    group: str
    interval: str
    aspect: str
    mean: float
    variance: float
    count: int  # type: ignore[assignment]


def over_time(snapshot: Snapshot, by: str | None, every: str) -> tuple[list[Point], int]:
    """The points, and how many reviews have no date."""
    in_days = re.fullmatch(r"([1-9]\d{0,4})d", every := every.lower())
    if not in_days and every not in _MONTHS:
        raise SentiRankError(f"--every takes month, quarter, year or a number of days such as 7d, not {every!r}.")
    sums, undated = summed(snapshot, by, _MONTHS.get(every, 1), int(in_days[1]) if in_days else None)
    points = [
        Point(
            group,
            label(start, every),
            aspect,
            round(total / n, 10),
            round(max(squares - total**2 / n, 0) / max(n - 1, 1), 10),
            int(n),
        )
        for (group, aspect), series in sums.items()
        for start, (n, total, squares) in series.items()
    ]
    order = list(snapshot.domain.aspects)
    return sorted(points, key=lambda point: (point.group, point.interval, order.index(point.aspect))), undated


def summed(snapshot: Snapshot, by: str | None, months: int = 1, days: int | None = None) -> tuple[Sums, int]:
    found = plugin.vote_sums(snapshot, groups(snapshot, by), months, days)
    sums: Sums = defaultdict(dict)
    for group, aspect, start, *values in found.rows:
        sums[group, aspect][start] = values
    return sums, found.undated


def groups(snapshot: Snapshot, by: str | None) -> dict[str, list[str]]:
    """Item ids by group. An item with several values is in several groups."""
    by = (by or ("brand" if snapshot.facts.records("brand") else "item")).lower()
    choices = ["item", "all", *(name for name, a in snapshot.domain.attributes.items() if a.kind != "location")]
    if by not in choices:
        raise SentiRankError(f"Cannot group by {by!r}. Choose from: {', '.join(choices)}.")
    names = Counter(item.name for item in snapshot.items)
    members = defaultdict(list)
    for item in snapshot.items:
        value = item.attributes.get(by)
        if by in ("item", "all"):
            labels = ["all" if by == "all" else item.name if names[item.name] == 1 else f"{item.name} ({item.id})"]
        elif isinstance(value, list):
            labels = [snapshot.facts.spelling(each) for each in value]
        else:
            labels = [
                "unknown" if value is None else snapshot.facts.spread(by).term(value) or str(value).removesuffix(".0")
            ]
        for each in labels:
            members[each].append(item.id)
    return members


def label(start: int, every: str) -> str:
    year, month = divmod(start, 12)
    named = {"year": f"{year}", "quarter": f"{year}-Q{month // 3 + 1}", "month": f"{year}-{month + 1:02}"}
    return named.get(every) or date.fromordinal(start).isoformat()
