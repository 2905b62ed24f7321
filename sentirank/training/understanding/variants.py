"""More lines from few: other mentions in the same frames, lines run together, and slips of the finger."""

import re
import string
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from sentirank.reading.lines.wordlists import listed
from sentirank.reading.lines.words import split
from sentirank.support.wording import prompts
from sentirank.training.understanding.lines import UNJUDGED, Line, Piece
from sentirank.training.understanding.settings import Variation

_JOINABLE = frozenset({"ask", "more", "hello", "thanks"})
_JOINTS = (". ", ", ", ", ", "; ", " and ", ". also ", " - ", ", oh and ")
_SYLLABLES = [first + vowel + last for first in "bdfgklmnprstvz" for vowel in "aeiou" for last in ("", "", *"lnrx")]
_LONGEST_JOINED = 70  # characters of each line
_FREE_KINDS = ("value", "topic", "item", "place", "label")


def is_pointer(text: str) -> bool:
    """Whether an item's mention points ("the second one") and does not name."""
    return all(word.text in listed("pointers") or not word.text.isalpha() for word in split(text))


class Variants:
    def __init__(self, lines: Sequence[Line], rates: Variation) -> None:
        self._rates = rates
        self._joinable = [line for line in lines if _can_join(line)]
        alike: dict[tuple[str, ...], dict[Piece, None]] = defaultdict(dict)
        for line in lines:
            for piece in line.pieces:
                if group := _swap_group(piece):
                    alike[group][replace(piece, role="")] = None
        self._alike = {group: list(pieces) for group, pieces in alike.items()}

    def reworded(self, line: Line, random: Random) -> Line:
        if _can_join(line) and random.random() < self._rates.join:
            other = random.choice(self._joinable)
            pieces = (*line.pieces, Piece(random.choice(_JOINTS)), *other.pieces)
            line = replace(line, pieces=pieces, intents=line.intents | other.intents)
        if random.random() < self._rates.swap:
            line = replace(line, pieces=tuple(self._swapped(piece, random) for piece in line.pieces))
        if random.random() < self._rates.unpunctuated:
            marks = random.choice(["[?.!']", "[?.!']", "[?.!',;]"])
            line = replace(line, pieces=tuple(_without(marks, piece) for piece in line.pieces))
        elif random.random() < self._rates.full_stop and line.text[-1].isalpha():
            line = replace(line, pieces=(*line.pieces, Piece(random.choice("..!"))))
        return line

    def mistyped(self, word: str, random: Random) -> str:
        if len(word) < 4 or not word.isalpha() or random.random() >= self._rates.typo:
            return word
        at = random.randrange(1, len(word) - 1)
        before, letter, following, rest = word[:at], word[at], word[at + 1], word[at + 2 :]
        slips = (
            following,
            following + letter,
            letter * 2 + following,
            random.choice(string.ascii_lowercase) + following,
        )
        return before + random.choice(slips) + rest

    def _swapped(self, piece: Piece, random: Random) -> Piece:
        if piece.kind == "amount":
            return replace(piece, text=re.sub("[1-9]", lambda _: random.choice("123456789"), piece.text))
        group = _swap_group(piece)
        if group not in self._alike or random.random() < self._rates.kept:
            return piece
        if piece.kind in _FREE_KINDS and len(group) == 1 and random.random() < self._rates.invented:
            return replace(piece, text="".join(random.choices(_SYLLABLES, k=random.randint(2, 3))), meaning="")
        if group in (("value",), ("topic",)):  # what one domain lists, another leaves to its reviews
            other = random.choice([group, group, ("value",), ("topic",)])
            group = other if other in self._alike else group
        return replace(random.choice(self._alike[group]), role=piece.role)


def _swap_group(piece: Piece) -> tuple[str, ...]:
    """Mentions of one group can stand in for each other, and the role stays. It is empty for one that cannot."""
    if piece.kind in ("", UNJUDGED, "amount", "period", "count") or piece.role == UNJUDGED:
        return ()
    if piece.kind == "item" and is_pointer(piece.text):
        return (piece.kind, piece.role) if len(piece.text.split()) > 2 else ()
    if piece.kind == "place":
        return (piece.kind, piece.role) if piece.role != "near" else ()
    holds_its_role = piece.meaning or re.search(prompts("lines/corpora")["negated"], piece.text, re.IGNORECASE)
    if piece.kind in ("cue", "term") or (piece.kind == "name" and piece.meaning):
        return piece.kind, piece.role, piece.meaning, piece.text[-2:] if piece.text.endswith(("er", "st")) else ""
    if holds_its_role or len(piece.text.split()) > 2:
        return piece.kind, piece.role
    return (piece.kind,)


def _can_join(line: Line) -> bool:
    """Only lines that mean the same beside another: "3" or "ok" alone does not."""
    roles = {piece.role for piece in line.pieces if piece.kind}
    speaks = bool(roles - {"none"}) or bool(line.intents)
    return speaks and line.intents <= _JOINABLE and not line.unjudged and len(line.text) <= _LONGEST_JOINED


def _without(marks: str, piece: Piece) -> Piece:
    return piece if piece.kind else replace(piece, text=re.sub(marks, "", piece.text))
