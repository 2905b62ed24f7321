"""Keeping users' text as text: in a terminal, a database and a spreadsheet."""

import re
import textwrap
from typing import Any

_CONTROL = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Text that cannot move a terminal's cursor or reverse what follows it."""
    return _CONTROL.sub("", text)


def storable(text: str) -> str:
    """Without the two things that databases refuse: NUL, and half a surrogate pair."""
    return text.encode("utf-8", "replace").decode().replace("\0", "")


def as_csv_cell(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula; an apostrophe keeps it text."""
    if not isinstance(cell, str):
        return cell
    return "'" * printable(cell).lstrip().startswith(("=", "+", "-", "@")) + printable(cell)


def shortened(text: str, most: int) -> str:
    """On one line, and cut between words unless its script has no spaces."""
    by_words = textwrap.shorten(text, most, placeholder="…")
    line = " ".join(text.split())
    return by_words if len(line) <= most or len(by_words) > most / 2 else f"{line[: most - 1]}…"
