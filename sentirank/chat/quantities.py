"""Numbers in a line: amounts and their limits, times, spans of months, and party sizes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from sentirank.chat.vocabulary import Meanings, Token
from sentirank.domain.domain import Domain
from sentirank.ingest.hours import DAYS, minute_of
from sentirank.records.criteria import ASPECT_PREFIX, DISTANCE, RATING
from sentirank.support.wording import prompts

ABOUT = 0.2  # "around 100" is 80 to 120

# One letter for each token, so that the grammar of a quantity is a regular expression.
_LETTERS = {
    "number": "9", "clock": "T", "half_day": "p", "max": "<", "min": ">", "max_either": "l",
    "min_either": "g", "about": "~", "between": "b", "to": "-", "and": "&", "or": "|",
    "currency": "$", "unit": "u", "party": "P", "for": "f", "at": "@", "last": "L", "months": "m",
    "years": "y", "not": "n", "name": "N", "limit": "l", "of": "_", "filler": "_",
}  # fmt: skip
_RECENCY = re.compile(r"L9[my]")
_PARTY = re.compile(r"f?9_?P|P9|f9(?![u$\-lg9])")
_CLOCK = re.compile(r"@~?[9T]p?(?![u$])|[9T]p|T")
_AMOUNT = re.compile(
    r"(?P<no>n[_-]{0,4})?(?P<name>[Nu]{1,2}_{0,4})?(?P<lead>[<>lg~b]{0,2}(?:_{0,2}(?=[$9Nu]))?)(?P<inner>[Nu]_{0,2})?\$?9\$?"
    r"(?P<range>u?[-&|]\$?9)?(?P<early>[lg](?=[uN]))?[$u]{0,2}(?P<tail>(?:_?N)?[lg]?)(?![p])"
)


@dataclass(frozen=True)
class Amount:
    name: str
    low: float | None
    high: float | None


def read_quantities(tokens: list[Token], domain: Domain) -> list[Token]:
    """The same tokens, with each quantity folded into one."""
    tokens = _folded(
        tokens, _RECENCY, lambda run, _: {"recency": round(run[1]["number"] * (12 if "years" in run[2] else 1))}
    )
    tokens = _folded(tokens, _PARTY, lambda run, _: {"booking": True} if _numbers(run)[0] < 25 else None)
    tokens = _times(_folded(tokens, _CLOCK, _clock))
    tokens = _folded(tokens, _AMOUNT, lambda run, found: _amount(run, found, domain))
    for token in tokens:
        if "signs" in token and (price := _price(domain)):
            token.meanings = {
                "term": (
                    price,
                    domain.attributes[price].terms[-5:][min(len(token.text), len(domain.attributes[price].terms) - 1)],
                )
            }
        elif "number" in token:  # "one" and the like say nothing; a stray figure is reported
            token.meanings = {} if token.text[0].isdigit() else {"filler": True}
    return tokens


def _folded(
    tokens: list[Token], pattern: re.Pattern[str], read: Callable[[list[Token], re.Match[str]], Meanings | None]
) -> list[Token]:
    shape = "".join(next((letter for kind, letter in _LETTERS.items() if kind in token), "x") for token in tokens)
    folded = list(tokens)
    for found in reversed(list(pattern.finditer(shape))):
        run = tokens[found.start() : found.end()]
        if meanings := read(run, found):
            keep = meanings.pop("keep", (0, 0))
            whole = run[keep[0] : len(run) - keep[1]]
            text = " ".join(token.text for token in whole)
            folded[found.start() + keep[0] : found.end() - keep[1]] = [
                Token(text, whole[0].start, whole[-1].end, meanings)
            ]
    return folded


def _numbers(run: list[Token]) -> list[float]:
    return [token["number"] or 0.0 for token in run if "number" in token]


def _price(domain: Domain) -> str | None:
    return next((name for name, attribute in domain.attributes.items() if attribute.money), None)


def _clock(run: list[Token], _: re.Match[str]) -> Meanings | None:
    text = next(
        token["clock"] if "clock" in token else f"{token['number']:g}"
        for token in run
        if token.is_any("clock", "number")
    )
    if (minute := minute_of(text + "".join(t.text for t in run if "half_day" in t))) > 24 * 60:
        return None
    stated = any(t.text in ("am", "pm") for t in run) or text.startswith("0")
    if run[0].text in ("until", "till", "til"):
        minute -= 5
    return {"minute": minute % (24 * 60), "loose": not stated and minute < 11.5 * 60}


def _times(tokens: list[Token]) -> list[Token]:
    """Fold a line's day, meal and hour into one moment, such as "sunday 13:00"."""
    meals, now = prompts("phrases")["meals"], datetime.now()
    timely = [
        t
        for t in tokens
        if t.is_any("day", "minute", "now", "late", "early", "all_night", "today", "tonight", "tomorrow")
    ]
    if not timely:
        return tokens
    said: Meanings = {kind: value for token in timely for kind, value in token.meanings.items()}
    meal = next((t for t in tokens if t.text in meals and t not in timely), None)
    usual = next((meals[key] for key in (*said, meal and meal.text) if key in meals), None)
    minute = said.get("minute", now.hour * 60 + now.minute if "now" in said else usual and minute_of(usual))
    if minute is not None and said.get("loose") and not (usual and minute_of(usual) < 12 * 60):
        minute += 12 * 60  # "at 8" is the evening, unless it is for breakfast
    day = said.get("day")
    if not day and said.keys() & {"now", "today", "tonight", "tomorrow"}:
        day = DAYS[(now + timedelta(days="tomorrow" in said)).weekday()]
    moment = " ".join(filter(None, [day, None if minute is None else f"{minute // 60:02}:{minute % 60:02}"]))
    asked = any(t.is_any("open", "now", "late", "early", "all_night") for t in tokens)
    folded = Token(" ".join(t.text for t in timely), timely[0].start, timely[0].end, {"time": (moment, asked)})
    if meal:
        meal.meanings = {**meal.meanings, "timed": True} if "value" in meal else {"filler": True}
    return [folded if token is timely[0] else token for token in tokens if not any(token is t for t in timely[1:])]


def _amount(run: list[Token], found: re.Match[str], domain: Domain) -> Meanings | None:
    def part(group: str) -> list[Token]:
        return run[found.start(group) - found.start() : found.end(group) - found.start()] if found[group] else []

    numbers, marks = _numbers(run), found["lead"] + (found["early"] or "") + found["tail"]
    measured = [name for name, attribute in domain.attributes.items() if attribute.measured]
    units = [item for token in reversed(run) for item in token.meanings.get("unit", {}).items()]
    named = [name for token in run for name in token.meanings.get("name", ())]
    spelled = not any(token.text[0].isdigit() for token in run)
    if units:
        name = units[0][0]
    elif "$" in found[0]:
        name = _price(domain) or ""
    elif spelled and not marks.strip("_N") and not found["name"]:
        return None
    else:
        scored = numbers[0] <= 100 and set(marks) & set(">g")  # "food under 40" is a price
        choices = [*measured, DISTANCE, *([RATING] if numbers[0] <= 5 else [])]
        choices += [n for n in named if n.startswith(ASPECT_PREFIX) and scored]
        compared = marks.strip("_N") or found["range"]
        name = next((n for n in choices if n in named), (_price(domain) or "") if compared and not spelled else "")
    if not name or (spelled and run[-1].text == "one" and not part("name")[-1:]):
        return None
    sizes = [size for unit_of, size in units[::-1] if unit_of == name] or [1.0]
    low, high = numbers[0] * sizes[0], numbers[-1] * sizes[-1]
    attribute = domain.attributes.get(name)
    way = "max" if set(marks) & set("<l") else "min" if set(marks) & set(">g") else None
    if way and found["no"]:
        way = "min" if way == "max" else "max"
    elif attribute and attribute.exact:
        pass
    elif not way and len(numbers) == 1 and "~" in marks:
        low, high = low * (1 - ABOUT), high * (1 + ABOUT)
    elif not way and len(numbers) == 1:
        goal = attribute.goal if attribute else "min" if name == DISTANCE else "max"
        way = goal and {"min": "max", "max": "min"}[goal]
    low, high = round(min(low, high, 1e12), 3), round(min(max(low, high), 1e12), 3)
    # A name on either side that is another criterion's belongs to the words around: "good food under 40".
    leading = part("no") + part("name")
    foreign = [
        t for t in part("name") if "name" in t and name not in t["name"] and name not in t.meanings.get("unit", ())
    ]
    trailing = [t for t in part("tail") if "name" in t and name not in t["name"] and t is run[-1]]
    keep_front = len(leading) if foreign or (found["no"] and not marks.strip("_N")) else 0
    return {
        "amount": Amount(name, None if way == "max" else low, None if way == "min" else high),
        "keep": (keep_front, len(trailing)),
    }
