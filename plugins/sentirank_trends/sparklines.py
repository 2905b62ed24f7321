"""Trends for a terminal."""

from collections import defaultdict

from sentirank import plugin
from sentirank_trends.series import Point

say = plugin.Wording("sentences", __package__)

_BLOCKS = "▁▂▃▄▅▆▇█"
WIDEST = 30  # intervals
LONGEST_GROUP = 24  # characters


def print_sparklines(points: list[Point]) -> None:
    intervals = sorted({point.interval for point in points})[-WIDEST:]
    series: dict[tuple[str, str], dict[str, Point]] = defaultdict(dict)
    for point in points:
        series[point.group, point.aspect][point.interval] = point
    reach = max((abs(point.mean) for point in points), default=1) or 1
    rows = []
    for (group, aspect), known in sorted(series.items()):
        line = "".join(_block(known[each].mean / reach) if each in known else "·" for each in intervals)
        count = sum(point.count for point in known.values())
        mean = sum(point.mean * point.count for point in known.values()) / count
        rows.append([group[:LONGEST_GROUP], aspect, line, round(mean, 2), count])
    if intervals:
        title = say("sparklines.title", first=intervals[0], last=intervals[-1], lowest=-reach, highest=reach)
    else:
        title = say("sparklines.nothing")
    plugin.print_table(say["sparklines"]["header"], rows, title)


def _block(height: float) -> str:
    """The block for a height from -1 to 1."""
    return _BLOCKS[round((height + 1) / 2 * (len(_BLOCKS) - 1))]
