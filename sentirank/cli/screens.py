"""Draws replies and rankings, to be read at 80 columns and without colour."""

import textwrap
from collections.abc import Iterable, Iterator

from rich.cells import set_cell_size
from rich.console import Console
from rich.text import Text

from sentirank.chat.reply import Bar, Card, Reply
from sentirank.support.text import printable
from sentirank.support.wording import say

WIDEST = 100
BAR_WIDTH = 10
QUOTED_CARDS = 3
_INDENT = "    "


def draw_reply(console: Console, reply: Reply) -> None:
    draw_lines(console, reply.before)
    draw_cards(console, reply.cards)
    draw_lines(console, reply.after, "yellow")
    draw_lines(console, filter(None, [reply.question]), "bold")


def draw_lines(console: Console, lines: Iterable[str], style: str = "") -> None:
    for line in lines:
        console.print(_wrapped(console, line, style), soft_wrap=True)


def draw_cards(console: Console, cards: list[Card]) -> None:
    lines = [line for index, card in enumerate(cards) for line in (Text(), *_card(console, card, index < QUOTED_CARDS))]
    if lines:
        console.print(Text("\n").join([*lines, Text()]), soft_wrap=True)


def _card(console: Console, card: Card, quoted: bool) -> Iterator[Text]:
    marks = [
        say("words.new")
        if card.moved is None
        else f"{'▲' if card.moved > 0 else '▼'}{abs(card.moved)}"
        if card.moved
        else ""
    ]
    marks.append(say("words.tied", rank=card.item.rank) if card.item.tied and not card.item.misses else "")
    title = _wrapped(console, f"{card.number:>2}. {card.item.name}", "bold")
    yield title.append("".join(f"  {mark}" for mark in marks if mark), "not bold cyan")
    yield _wrapped(console, _INDENT + " · ".join(card.facts), "dim")
    width = min(max((len(bar.label) for bar in card.bars), default=0), 14)
    short = [bar for bar in card.bars if len(bar.label) <= width]
    per_line = max((min(console.width, WIDEST) - len(_INDENT)) // (width + BAR_WIDTH + 14), 1)
    rows = [[bar] for bar in card.bars if bar not in short] + [
        short[n : n + per_line] for n in range(0, len(short), per_line)
    ]
    for row in rows:
        line = Text(_INDENT) + Text(" ").join(_bar(bar, width) for bar in row)
        line.rstrip()
        yield line
    yield _wrapped(console, _INDENT + card.item.why)
    for key, quote, style in (("chat.for", card.praise, "green"), ("chat.against", card.blame, "red")):
        if quote and quoted:
            yield _wrapped(console, "  " + say(key, text=quote), style)


def _bar(bar: Bar, width: int) -> Text:
    line = Text(printable(bar.label).ljust(width) + " ")
    if bar.score is None:
        return line.append(set_cell_size(say("words.unknown"), BAR_WIDTH + 12), "dim")
    filled = round(bar.score / 100 * BAR_WIDTH)
    line.append("█" * filled, "green" if bar.score >= 70 else "yellow" if bar.score >= 45 else "red")
    line.append("░" * (BAR_WIDTH - filled), "dim").append(f" {bar.score:>3.0f}")
    return line.append(f" ({bar.mentions})".ljust(8), "dim")


def _wrapped(console: Console, line: str, style: str = "") -> Text:
    line = printable(line).replace("\n", " ")
    margin = line[: len(line) - len(line.lstrip())]
    hanging = margin + "  " * line.lstrip().startswith(("+", "−"))
    width = max(min(console.width, WIDEST), 20)
    return Text(
        textwrap.fill(line, width, subsequent_indent=hanging, break_long_words=False, break_on_hyphens=False), style
    )
