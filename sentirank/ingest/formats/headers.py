"""Finding the header of a grid of cells, which may stand under a title."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice
from typing import Any

from sentirank.domain.spelling import column_words
from sentirank.ingest.datasets import MALFORMED, Rows
from sentirank.ingest.vocabulary import say

HEADER_WITHIN = 30  # rows
_WIDE_ROWS_TRIED = 8
_LONGEST_HEADING = 60  # characters
_FENCE = "```"  # around a table that was pasted out of a chat or a README


def familiarity(cells: Sequence[Any], familiar: Collection[str]) -> int:
    short = {column_words(cell) for cell in cells if isinstance(cell, str) and len(cell) < _LONGEST_HEADING}
    return sum(name in familiar for name in short)


def under_header(lines: Iterable[tuple[int, list[Any]]], familiar: Collection[str]) -> Rows:
    lines = iter(lines)
    top = list(islice(lines, HEADER_WITHIN))
    header = _header_among([cells for _, cells in top], familiar)
    if header is None:
        return
    _, headings = top[header]
    names = _distinct_names(headings)
    blanks = [""] * len(names)
    for number, cells in chain(top[header + 1 :], lines):
        if len(cells) > len(names) and _filled(cells[len(names) :]):
            yield number, {MALFORMED: True}
        elif cells and str(cells[0]).startswith(_FENCE):
            continue
        elif len(names) == 1 or (cells != headings and (len(cells) > 1 or _filled(cells))):
            yield number, dict(zip(names, chain(cells, blanks), strict=False))


def _header_among(rows: list[list[Any]], familiar: Collection[str]) -> int | None:
    """The first wide row, or one near it that has more familiar names."""
    widest = max(map(_filled, rows), default=0)
    if not widest:
        return None
    first, *later = (place for place, cells in enumerate(rows) if 2 * _filled(cells) > widest)

    def merit(place: int) -> tuple[int, bool]:
        known = familiarity(rows[place], familiar)
        by_chance = place > first and known == 1 and _filled(rows[first]) >= _filled(rows[place]) > 2
        return 0 if by_chance else known, place == first

    return max([*range(first + 1), *later[: _WIDE_ROWS_TRIED - 1]], key=merit)


def _distinct_names(headings: list[Any]) -> list[str]:
    names: list[str] = []
    for number, heading in enumerate(headings, 1):
        name = " ".join(str(heading).split()) or say("file.unnamed_column", number=number)
        names.append(f"{name} {number}" if name in names else name)
    return names


def _filled(cells: Sequence[Any]) -> int:
    return sum(bool(str(cell).strip()) for cell in cells)
