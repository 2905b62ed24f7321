"""The outranking graph of the leaders, transitively reduced, as text and as SVG."""

from dataclasses import dataclass
from html import escape

from sentirank.ranking.gaps import outranks
from sentirank.ranking.standings import Standings
from sentirank.support.wording import say

_BOX_WIDTH, _BOX_HEIGHT, _COLUMN, _ROW = 150, 30, 162, 62


@dataclass(frozen=True)
class Node:
    id: str
    name: str
    rank: int
    level: int


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    edges: list[tuple[str, str]]
    """(better, worse), without those that follow from others."""

    def to_text(self) -> str:
        names = {node.id: node.name for node in self.nodes}
        lines = []
        for node in self.nodes:
            below = [names[worse] for better, worse in self.edges if better == node.id]
            lines.append(f"{node.rank:>2}  {node.name}")
            lines += [f"      {'└' if n == len(below) else '├'}─► {name}" for n, name in enumerate(below, 1)]
        return "\n".join(lines)

    def to_svg(self) -> str:
        levels = sorted({node.level for node in self.nodes})
        layers = [[node for node in self.nodes if node.level == level] for level in levels]
        width = max(map(len, layers), default=1) * _COLUMN + 60
        places = {
            node.id: (width / 2 + (column - (len(layer) - 1) / 2) * _COLUMN, 20 + row * _ROW)
            for row, layer in enumerate(layers)
            for column, node in enumerate(layer)
        }
        height = max(len(layers) * _ROW - 20, 0)
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
            f'role="img" aria-label="{say("explain.graph")}" font-family="sans-serif" font-size="11" '
            f'style="min-width:{0.7 * width:.0f}px">',
            '<marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" '
            'orient="auto"><path d="M0 0L8 4L0 8z" fill="#64748b"/></marker>',
        ]
        for better, worse in self.edges:
            (x, y), (to_x, to_y) = places[better], places[worse]
            # An edge that skips a rank bows outward, around the boxes between.
            bow = 0 if to_y - y == _ROW else _COLUMN * (1 if x + to_x >= width else -1) * 0.9
            parts.append(
                f'<path d="M{x} {y + _BOX_HEIGHT / 2}Q{(x + to_x) / 2 + bow} {(y + to_y) / 2} {to_x} '
                f'{to_y - _BOX_HEIGHT / 2}" fill="none" stroke="#64748b" marker-end="url(#arrow)"/>'
            )
        for node in self.nodes:
            x, y = places[node.id]
            text = f"{node.rank}. {node.name}"
            text = text if len(text) <= 23 else f"{text[:22]}…"
            parts.append(
                f'<g><title>{escape(node.name)}</title><rect x="{x - _BOX_WIDTH / 2}" y="{y - _BOX_HEIGHT / 2}" '
                f'width="{_BOX_WIDTH}" height="{_BOX_HEIGHT}" rx="6" stroke="#0f766e" '
                f'fill="{"#ccfbf1" if node.rank == 1 else "#fff"}"/>'
                f'<text x="{x}" y="{y + 4}" text-anchor="middle">{escape(text)}</text></g>'
            )
        return "\n".join([*parts, "</svg>"])


def outranking_graph(standings: Standings, top: int = 10) -> Graph:
    import networkx

    rows = standings.order(top)
    preferred = networkx.DiGraph([(a, b) for a in rows for b in rows if outranks(standings, a, b)])
    direct = sorted(networkx.transitive_reduction(preferred).edges, key=lambda edge: [*map(rows.index, edge)])
    return Graph(
        [
            Node(standings.item(row).id, standings.item(row).name, place, int(standings.levels[row]))
            for place, row in enumerate(rows, 1)
        ],
        [(standings.item(a).id, standings.item(b).id) for a, b in direct],
    )
