"""Annotated lines, as the README beside them describes."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources.abc import Traversable

from sentirank.reading.lines.labels import INTENTS, KINDS, ROLES
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("understanding")

UNJUDGED = "?"
"""In place of a kind or a role that a public corpus does not give."""

_MENTION = re.compile(r"\{([^{}|]+)\|(\w+) (\w+)(?:=([^{}|]+))?\}")
_DOMAIN = re.compile(r"# domain: *(.+)")


@dataclass(frozen=True)
class Piece:
    """A mention or, with no kind, the words between two."""

    text: str
    kind: str = ""
    role: str = ""
    meaning: str = ""


@dataclass(frozen=True)
class Line:
    domain: str
    pieces: tuple[Piece, ...]
    intents: frozenset[str] = frozenset()
    unjudged: frozenset[str] = frozenset()
    """Intents that it may or may not have."""

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


def falls_in(text: str, share: float) -> bool:
    """Whether a text is in a fixed share of all texts. Those that differ only in case and marks fall together."""
    return zlib.crc32(re.sub(r"\W", "", text.lower()).encode()) < share * 2**32


def read_lines(file: Traversable) -> Iterator[Line]:
    domain = ""
    for number, row in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        if named := _DOMAIN.match(row):
            domain = named[1].strip()
        elif row.strip() and not row.startswith("#"):
            yield parsed(row, domain, where=f"{file.name}, line {number}")


def parsed(row: str, domain: str, where: str) -> Line:
    intents, _, text = row.partition(" | ")
    pieces, position = [], 0
    for found in _MENTION.finditer(text):
        pieces += [Piece(text[position : found.start()]), Piece(*found.groups(default=""))]
        position = found.end()
    pieces.append(Piece(text[position:]))
    line = Line(domain, tuple(piece for piece in pieces if piece.text), frozenset(intents.split()) - {"-"})
    labelled = all(piece.kind in KINDS and piece.role in ROLES for piece in pieces if piece.kind)
    well_formed = line.text.strip() and not re.search("[{}|]", line.text)
    if not (labelled and well_formed and line.intents <= set(INTENTS)):
        raise SentiRankError(say("errors.bad_line", where=where))
    return line
