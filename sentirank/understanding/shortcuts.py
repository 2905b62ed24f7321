"""Whole lines that leave no doubt, and need no model: "undo", "3", "why?", an item's name."""

from functools import cache
from typing import get_args, get_type_hints

from sentirank.domain.spelling import plain
from sentirank.reading.lines.wordlists import table
from sentirank.understanding.acts import Act, Answer, Ask, Choose, Command, Compare, Exclude, Quotes, Unknown, Why
from sentirank.understanding.items import by_number
from sentirank.understanding.situation import Situation

HIGHEST_ITEM_NUMBER = 9  # past the list's end, a higher number alone is an amount


def shortcut(line: str, situation: Situation) -> Act | None:
    words = plain(line) or line.strip()
    if line.strip(" .!#)").isdecimal() and len(words) < HIGHEST_ITEM_NUMBER:
        return _by_number(line, int(words), situation)
    act = _fixed_lines().get(words)
    if isinstance(act, Answer) and act.says in ("first", "second") and situation.asking != "tradeoff":
        return None  # "A" may be a value
    return act


def _by_number(line: str, number: int, situation: Situation) -> Act | None:
    if key := by_number(number, situation):
        return Choose(key)
    beyond = number > max(HIGHEST_ITEM_NUMBER, situation.offset) or situation.asking == "attribute"
    return None if beyond else Unknown(line.strip(), "item")


@cache
def _fixed_lines() -> dict[str, Act]:
    acts: dict[str, Act] = {name: Command(name) for name in get_args(get_type_hints(Command)["name"])}
    acts |= {says: Answer(says) for says in get_args(get_type_hints(Answer)["says"])}
    acts |= {"why": Why(), "compare": Compare(), "details": Ask(), "exclude": Exclude(), "quotes": Quotes()}
    acts |= {"pros": Quotes(side="positive"), "cons": Quotes(side="negative")}
    return {line: acts[name] for name, lines in table("shortcuts").items() for line in lines}
