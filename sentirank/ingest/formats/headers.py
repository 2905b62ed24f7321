"""Finding the header of a grid of cells, which may stand under a title."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice
from typing import Any

from sentirank.domain.spelling import column_words
from sentirank.ingest.datasets import MALFORMED, Rows
from sentirank.ingest.vocabulary import say

HEADER_WITHIN = 30


def familiarity(cells: Sequence[Any], familiar: Collection[str]) -> int:
    short = {column_words(cell) for cell in cells if isinstance(cell, str) and len(cell) < 60}
    return sum(name in familiar for name in short)


def _filled(cells: Sequence[Any]) -> int:
    return sum(bool(str(cell).strip()) for cell in cells)


def under_header(lines: Iterable[tuple[int, list[Any]]], familiar: Collection[str]) -> Rows:
    lines = iter(lines)
    top = list(islice(lines, HEADER_WITHIN))
    widest = max((_filled(cells) for _, cells in top), default=0)
    if not widest:
        return
    wide = [n for n, (_, cells) in enumerate(top) if 2 * _filled(cells) > widest]
    # The header is the first wide row, or one near it that has more familiar names.
    header = max(range(wide[0] + 1) if len(wide) == 1 else [*range(wide[0]), *wide[:8]],
                 key=lambda n: (familiarity(top[n][1], familiar), n == wide[0]))  # fmt: skip
    titles = top[header][1]
    names: list[str] = []
    for index, cell in enumerate(titles, 1):
        name = " ".join(str(cell).split()) or say("file.unnamed_column", number=index)
        names.append(name if name not in names else f"{name} {index}")
    for number, cells in chain(top[header + 1 :], lines):
        if len(cells) > len(names) and _filled(cells[len(names) :]):
            yield number, {MALFORMED: True}
        elif cells and str(cells[0]).startswith("```"):
            continue  # a fence, from a dataset that was pasted out of a chat or a README
        elif len(names) == 1 or (cells != titles and (len(cells) > 1 or _filled(cells))):
            yield number, dict(zip(names, chain(cells, [""] * len(names)), strict=False))
