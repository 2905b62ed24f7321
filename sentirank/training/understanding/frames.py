"""Frames: lines with choices in them, each of which stands for many. They cover the logic of roles systematically."""

import re
import tomllib
from collections.abc import Mapping
from importlib.resources.abc import Traversable
from random import Random
from typing import Any

from sentirank.training.understanding.lines import Line, parsed

_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_SLOT = re.compile(r"<(\w+)(?::(\w+))?>")


def read_frames(file: Traversable) -> list[Line]:
    """The same lines every time, without repeats."""
    table, random = tomllib.loads(file.read_text(encoding="utf-8")), Random(file.name)
    frames = [frame for frame in table["frames"].splitlines() if frame.strip() and not frame.startswith("#")]
    rows = [_filled(frame, table, random) for frame in frames for _ in range(table["lines_per_frame"])]
    return [parsed(row, file.name, where=f"{file.name}: {row!r}") for row in dict.fromkeys(rows)]


def _filled(frame: str, table: Mapping[str, Any], random: Random) -> str:
    def slot(found: re.Match[str]) -> str:
        name, role = found.groups()
        if not role:
            return str(table["words"][name])
        kind, listed = table["mentions"][name]
        text, equals, meaning = random.choice(listed.split(";")).strip().partition("=")
        return f"{{{text}|{kind} {role}{equals}{meaning}}}"

    while _CHOICE.search(frame) or _SLOT.search(frame):
        frame = _SLOT.sub(slot, frame)
        frame = _CHOICE.sub(lambda found: random.choice(found[1].split("/")), frame)
    return " ".join(frame.split())
