"""The LinLog map as SVG."""

import math
from html import escape
from typing import NamedTuple, TypedDict

from sentirank import plugin

say = plugin.Wording("sentences", __package__)

WIDTH, HEIGHT = 900, 560
_COLOURS = {"attribute": "#0f172a", "positive": "#15803d", "negative": "#dc2626", "neutral": "#64748b"}
MARGIN_X, MARGIN_Y = 70, 30
SMALLEST_FONT = 11
FONT_RANGE = 13
# Half of a word's box, per unit of font size: a sans-serif letter's width, and a line's height.
HALF_LETTER, HALF_LINE = 0.32, 0.58
WORD_SPACING = 3
# The spiral on which a free spot is sought: wider than high, as the map is, and turning by the golden angle.
SPIRAL_STEPS = 2000
SPIRAL_X, SPIRAL_Y = 6.0, 3.9
GOLDEN_ANGLE = 2.4


class MappedWord(TypedDict):
    word: str
    kind: str  # "attribute", or an opinion word's polarity
    x: float
    y: float
    count: int
    cluster: int


class _Box(NamedTuple):
    x: float
    y: float
    half_width: float
    half_height: float

    def clear_of(self, other: "_Box") -> bool:
        beside = abs(self.x - other.x) > self.half_width + other.half_width
        return beside or abs(self.y - other.y) > self.half_height + other.half_height


def to_svg(nodes: list[MappedWord]) -> str:
    """A word that would cover a commoner one is moved to the nearest free spot."""
    nodes = sorted(nodes, key=lambda node: -node["count"])
    xs = _stretched([node["x"] for node in nodes])
    ys = _stretched([node["y"] for node in nodes])
    most = max((node["count"] for node in nodes), default=1)
    boxes: list[_Box] = []
    texts = []
    for node, x, y in zip(nodes, xs, ys, strict=True):
        size = SMALLEST_FONT + FONT_RANGE * math.sqrt(node["count"] / most)
        wanted = _Box(
            x=MARGIN_X + x * (WIDTH - 2 * MARGIN_X),
            y=MARGIN_Y + y * (HEIGHT - 2 * MARGIN_Y),
            half_width=HALF_LETTER * size * len(node["word"]) + WORD_SPACING,
            half_height=HALF_LINE * size,
        )
        box = _free_spot(wanted, size, boxes)
        boxes.append(box)
        baseline = box.y + size / 3  # which centres lower-case letters
        texts.append(
            f'<text x="{box.x:.0f}" y="{baseline:.0f}" font-size="{size:.0f}" fill="{_COLOURS[node["kind"]]}" '
            f'font-weight="{700 if node["kind"] == "attribute" else 400}">{escape(node["word"])}</text>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" role="img" '
        f'aria-label="{say("report.map")}" font-family="sans-serif" text-anchor="middle">'
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>{"".join(texts)}</svg>'
    )


def _free_spot(wanted: _Box, font_size: float, taken: list[_Box]) -> _Box:
    for step in range(SPIRAL_STEPS):
        box = wanted._replace(
            x=wanted.x + SPIRAL_X * math.sqrt(step) * math.cos(step * GOLDEN_ANGLE),
            y=wanted.y + SPIRAL_Y * math.sqrt(step) * math.sin(step * GOLDEN_ANGLE),
        )
        inside = box.half_width < box.x < WIDTH - box.half_width and font_size < box.y < HEIGHT - font_size
        if inside and all(map(box.clear_of, taken)):
            break
    return box


def _stretched(values: list[float]) -> list[float]:
    """From 0 to 1, half by value and half by rank, so that one far word does not crush the rest."""
    ordered = sorted(values)
    reach = (ordered[-1] - ordered[0] or 1) if values else 1
    return [((value - ordered[0]) / reach + ordered.index(value) / max(len(values) - 1, 1)) / 2 for value in values]
