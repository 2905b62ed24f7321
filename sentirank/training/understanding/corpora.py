"""Real people's lines from public corpora, with their slots turned into mentions."""

import gzip
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from sentirank.support.wording import prompts
from sentirank.training.understanding.lines import UNJUDGED, Line, Piece, falls_in

HELD_OUT_TURNS = 0.25
_TURN_INTENTS = {"request": "ask", "request_alts": "more", "select": "choose", "affirm": "yes"}
_COURTESIES = frozenset({"yes", "no", "any", "hello", "thanks", "show"})
_PLACE_SLOTS = ("city", "location", "destination")

Row = dict[str, Any]
Marker = Piece
"""A piece whose text is a pattern."""


def turns(folder: Path, held_out: bool) -> list[Row]:
    """Turns of the Schema-Guided Dialogue set."""
    with gzip.open(folder / "turns.jsonl.gz", "rt", encoding="utf-8") as file:
        return [row for row in map(json.loads, file) if falls_in(row["text"], HELD_OUT_TURNS) == held_out]


def requests(folder: Path, domain: str, held_out: bool) -> list[Row]:
    """Requests of the WOZ dialogues. Every second one is held out."""
    rows = (folder / f"{domain}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(row) for row in rows[int(held_out) :: 2]]


def public_lines(folder: Path) -> dict[str, list[Line]]:
    """Each corpus's lines for training, but for those whose slots are not found in their words."""
    asked = [_request(row, domain) for domain in ("restaurants", "hotels") for row in requests(folder, domain, False)]
    found: dict[str, Iterable[Line | None]] = {
        "turns": map(_turn, turns(folder, held_out=False)),
        "requests": asked,
        "queries": map(_query, (folder / "mit-restaurant.bio").read_text(encoding="utf-8").split("\n\n")),
    }
    return {name: list(dict.fromkeys(filter(None, lines))) for name, lines in found.items()}


def _patterns() -> dict[str, Any]:
    return prompts("lines/corpora")


def _says(text: str, pattern: str) -> bool:
    return bool(re.search(_patterns()[pattern], text, re.IGNORECASE))


def _turn(row: Row) -> Line | None:
    text, acts = row["text"], {act["act"] for act in row["acts"]}
    markers = [marker for act in row["acts"] for marker in _turn_markers(act, text)]
    intents = {_TURN_INTENTS[act] for act in acts if act in _TURN_INTENTS}
    if acts == {"inform_intent"}:
        intents.add("show")
    unjudged = set(_COURTESIES)
    if "goodbye" in acts:
        unjudged.add("quit")
    if "affirm" in acts:
        unjudged.add("choose")
    pieces = _marked(text, markers)
    return Line(row["domain"], pieces, frozenset(intents), frozenset(unjudged - intents)) if pieces else None


def _turn_markers(act: Row, text: str) -> Iterator[Marker]:
    slot, value = act["slot"], next(iter(act["values"]), "")
    role = "asked" if act["act"] == "request" else _wish_role(text)
    if value == "dontcare":
        yield Marker(_patterns()["free"]["price"], "name", "ignore", "price")
    elif slot == "price_range" and value:
        yield _price_marker(value.replace("inexpensive", "cheap"), role, text)
    elif slot in _patterns()["slots"]:
        kind, meaning, pattern = _patterns()["slots"][slot]
        yield Marker(pattern, kind, role, meaning)
    elif slot == "star_rating":
        yield _stars_marker(text)
    elif slot == "cuisine":
        yield Marker(re.escape(value), "value", role)
    elif slot in _PLACE_SLOTS:
        yield Marker(re.escape(value), "place", role)


def _request(row: Row, domain: str) -> Line | None:
    text = row["text"]
    pieces = _marked(text, [_request_marker(slot, value, text) for slot, value in row["slots"].items()])
    unjudged = _COURTESIES | {"ask", "details", "more", "which"}
    return Line(domain, pieces, unjudged=unjudged) if pieces else None


def _request_marker(slot: str, value: str, text: str) -> Marker:
    if slot in ("wifi", "parking"):
        kind, meaning, pattern = _patterns()["slots"][slot]
        return Marker(pattern, kind, _wish_role(text) if value == "yes" else "drop", meaning)
    if value == "dontcare":
        anywhere = f"|{_patterns()['anywhere']}" if slot == "area" else ""
        return Marker(_patterns()["free"][slot] + anywhere, "name", "ignore", slot)
    if slot == "price":
        return _price_marker(value, _wish_role(text), text)
    if slot == "stars":
        return _stars_marker(text)
    return Marker(value.replace("centre", r"cent(?:re|er|ral)|downtown") + r"(?:ern)?", "value", _wish_role(text))


def _wish_role(text: str) -> str:
    """The corpora do not tell a softened wish from a firm one."""
    return UNJUDGED if _says(text, "softened") else "want"


def _price_marker(level: str, role: str, text: str) -> Marker:
    """The corpora call "not too expensive" moderate, where the training lines refuse the term."""
    pattern = _patterns()["price_levels"][level]
    if (found := re.search(pattern, text, re.IGNORECASE)) and _says(found[0], "negated"):
        return Marker(found[0].split()[-1], "term", "asked" if role == "asked" else "refuse", "expensive")
    return Marker(pattern, "term", role, level)


def _stars_marker(text: str) -> Marker:
    return Marker(_patterns()["stars"], "amount", "min" if _says(text, "at_least") else "exact")


def _marked(text: str, markers: Iterable[Marker]) -> tuple[Piece, ...]:
    """The text with each marker's first match as a mention. It is empty if one has none."""
    pieces = [Piece(text)]
    for marker in markers:
        if (split := _with_mention(pieces, marker)) is None:
            return ()
        pieces = split
    patterns = _patterns()
    open_words = [pattern for _, _, pattern in patterns["slots"].values()]
    for pattern in (*open_words, *patterns["free"].values(), *patterns["price_levels"].values(), patterns["unjudged"]):
        while split := _with_mention(pieces, Marker(pattern, UNJUDGED, UNJUDGED)):
            pieces = split
    return tuple(piece for piece in pieces if piece.text)


def _with_mention(pieces: list[Piece], marker: Marker) -> list[Piece] | None:
    flags = re.IGNORECASE | (re.VERBOSE if marker.text.startswith("(?x)") else re.NOFLAG)
    pattern = re.compile(rf"\b(?:{marker.text.removeprefix('(?x)')})\b", flags)
    for index, piece in enumerate(pieces):
        if not piece.kind and (found := pattern.search(piece.text)):
            before, after = Piece(piece.text[: found.start()]), Piece(piece.text[found.end() :])
            return [*pieces[:index], before, replace(marker, text=found[0]), after, *pieces[index + 1 :]]
    return None


def _query(block: str) -> Line | None:
    """A query of the MIT Restaurant corpus. Those about one restaurant are left out, as it gives no acts."""
    tagged = [row.split("\t") for row in block.strip().splitlines()]
    if not tagged or "Restaurant_Name" in block or _says(" ".join(word for _, word in tagged), "about_one"):
        return None
    pieces: list[Piece] = []
    for tag, run in groupby(tagged, key=lambda pair: pair[0].split("-")[-1]):
        text = " ".join(word for _, word in run)
        if tag == "O":
            pieces += _marked(f" {text} ", ())
        elif tag in ("Cuisine", "Dish"):
            pieces.append(Piece(f" {text} ", "value" if tag == "Cuisine" else "topic", "want"))
        else:
            pieces.append(Piece(f" {text} ", UNJUDGED, UNJUDGED))
    return Line("restaurants", tuple(pieces), unjudged=_COURTESIES)
