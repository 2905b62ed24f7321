"""Draws replies and rankings, to be read in 24 rows of 80 columns and without colour."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from sentirank.chat.reply import Bar, Card, Reply
from sentirank.records.score import whole
from sentirank.support.text import printable
from sentirank.support.wording import say

_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\ud7af]")
_SECOND_CELL = "\0"

WIDEST, NARROWEST = 100, 20
ROWS = 22  # of 24: the line that was typed and the next prompt need the others
WISH_ROWS = 2
BAR_WIDTH = 5
LONGEST_NAME = 28  # of a runner-up, unless there is room for more
GOOD, FAIR = 70, 45
_INDENT = "    "
_JOINT = " · "


def draw_reply(console: Console, reply: Reply) -> None:
    width = _width(console)
    top = [*_wrapped(reply.before, width), *_cards(reply.cards, width)]
    bottom = [*_wishes(reply, width), *_wrapped(filter(None, [reply.question]), width, "bold")]
    notices: list[Text] = []
    for notice in reply.after:  # the first is on the pick; the rest are said again with an item's details
        lines = _wrapped([notice], width, "yellow")
        if not notices or len(top) + len(notices) + len(lines) + len(bottom) <= ROWS:
            notices += lines
    lines = [*top, *notices, *bottom]
    _print(console, [line for line in lines if line.plain or len(lines) <= ROWS])


def draw_lines(console: Console, lines: Iterable[str], style: str = "") -> None:
    _print(console, _wrapped(lines, _width(console), style))


def draw_cards(console: Console, cards: list[Card]) -> None:
    _print(console, list(_cards(cards, _width(console))))


def _print(console: Console, lines: list[Text]) -> None:
    while lines and not lines[-1].plain:
        lines.pop()
    if lines:
        console.print(Text("\n").join(lines), soft_wrap=True)


def _width(console: Console) -> int:
    return max(min(console.width, WIDEST), NARROWEST)


def _cards(cards: list[Card], width: int) -> Iterator[Text]:
    if not cards:
        return
    pick, *runners_up = cards
    yield Text()
    yield from _pick(pick, width)
    if runners_up:
        yield Text()
        yield from _runners_up(runners_up, width)
    yield Text()


def _pick(card: Card, width: int) -> Iterator[Text]:
    yield from _wrapped([f"{card.number:>2}. {card.item.name}"], width, "bold")
    yield Text(_INDENT + _fitted(card.facts, width - len(_INDENT)), "dim")
    bars = Text(_INDENT)
    for bar in (_bar(bar) for bar in card.bars if bar.score is not None):
        if bars.cell_len + bar.cell_len <= width:
            bars += bar + Text("   ")
    bars.rstrip()
    if bars.plain:
        yield bars
    yield from _wrapped([_INDENT + card.item.why], width)
    if card.praise and not card.item.reviewers_say:
        yield from _wrapped([_INDENT + say("words.quoted", text=card.praise)], width, "green")


def _runners_up(cards: list[Card], width: int) -> Iterator[Text]:
    """A line each: the name, how it falls short of the wishes if it does, then its facts and scores as they fit."""
    names = [" ".join(printable(card.item.name).split()) for card in cards]
    name_width = min(max(map(cell_len, names)), max(LONGEST_NAME, width // 2 - len(_INDENT)))
    for card, name in zip(cards, names, strict=True):
        item = card.item
        marks = [say("screen.misses", wish=wish) for wish in item.misses]
        marks += [say("screen.reviewers_say", wish=wish) for wish in item.reviewers_say]
        marks += [say("screen.may_fit")] if item.may_fit else []
        *facts, review_count = card.facts
        scores = [f"{bar.label} {whole(bar.score)}" for bar in card.bars if bar.score is not None]
        parts = [*marks, *facts[:1], *scores[:1], *facts[1:2], *(scores[1:2] or [review_count]), *facts[2:3]]
        title = f"{card.number:>2}. {_cut(name, name_width)}  "
        yield Text(title) + Text(_fitted(parts, width - cell_len(title)), "dim")


def _wishes(reply: Reply, width: int) -> list[Text]:
    """On one line, which may run over once. If they are too many even for that, the latest."""
    if reply.wishes_line is None:
        return []
    wishes, line = list(reply.wishes), reply.wishes_line
    while len(_wrapped([line], width)) > WISH_ROWS and len(wishes) > 1:
        wishes.pop(0)
        line = say("screen.more_wishes", wishes=_JOINT.join(wishes), count=len(reply.wishes) - len(wishes))
    return _wrapped([line], width, "cyan")[:WISH_ROWS]


def _bar(bar: Bar) -> Text:
    score = bar.score or 0
    filled = round(score / 100 * BAR_WIDTH)
    colour = "green" if score >= GOOD else "yellow" if score >= FAIR else "red"
    line = Text(printable(bar.label) + " ").append("█" * filled, colour).append("░" * (BAR_WIDTH - filled), "dim")
    return line.append(f" {whole(score)}").append(f" ({bar.mentions})", "dim")


def _fitted(parts: list[str], width: int) -> str:
    """As many of the parts as fit on a line."""
    kept = [" ".join(printable(part).split()) for part in parts]
    while len(kept) > 1 and cell_len(_JOINT.join(kept)) > width:
        kept.pop()
    return _cut(_JOINT.join(kept), width).rstrip()


def _cut(text: str, width: int) -> str:
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def _wrapped(lines: Iterable[str], width: int, style: str = "") -> list[Text]:
    rows = []
    for line in lines:
        line = printable(line).replace("\n", " ")
        margin = line[: len(line) - len(line.lstrip())]
        hanging = margin + "  " if line.lstrip().startswith(("+", "−")) else margin
        rows += _rows_of(line, width, hanging)
    return [Text(row, style) for row in rows]


def _rows_of(line: str, width: int, hanging: str) -> list[str]:
    """A link stays whole, but a script with no spaces is broken anywhere."""
    unspaced = bool(_UNSPACED.search(line))
    if unspaced:  # a wide letter gets a stand-in for its second cell
        line = "".join(letter + _SECOND_CELL * (cell_len(letter) - 1) for letter in line)
    rows = textwrap.wrap(
        line, width - unspaced, subsequent_indent=hanging, break_long_words=unspaced, break_on_hyphens=False
    )
    return [row.replace(_SECOND_CELL, "") for row in rows] or [""]
