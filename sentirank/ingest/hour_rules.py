"""Opening hours as people write them, rewritten in OpenStreetMap's syntax. A word that is not known gives nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sentirank.domain.spelling import unaccented
from sentirank.ingest.vocabulary import pattern
from sentirank.ingest.weekdays import OSM_DAYS, with_osm_days
from sentirank.records.hours import DAY

Span = tuple[int, int]
"""Minutes from midnight. It may end on the next day."""

_HOUR, _NOON = 60, DAY // 2
_LATEST = 30 * _HOUR  # Japan writes 26:00 for two in the morning
_EVERY_DAY = frozenset(range(len(OSM_DAYS)))
_NAME = "|".join(OSM_DAYS)
_TO = rf"\s*(?:{pattern('until').pattern})\s*"
_NAMED_TIME = f"{pattern('noon').pattern}|{pattern('midnight').pattern}"
_CLOCK = r"(?:\d{4}|\d{3}(?=\s*[ap]m)|\d\d?(?:[:.h]\d\d?(?::00)?)?)(?!\d)"
_TIME = rf"(?:{_CLOCK}\s*(?:[ap]m|{_NAMED_TIME}|{pattern('oclock').pattern})?|{_NAMED_TIME})"
_DAYS = rf"(?:{_NAME})(?:{_TO}(?:{_NAME}))?|{pattern('holidays').pattern}"
_TOKEN = re.compile(
    rf"(?P<span>(?P<opens>{_TIME}){_TO}(?P<closes>{_TIME}))"
    rf"|(?P<always>{pattern('all_day').pattern})"
    rf"|(?P<days>(?:{_DAYS})(?:(?:[\s,&/+、・]|{pattern('and').pattern})*(?:{_DAYS}))*)"
    rf"|(?P<closed>{pattern('closed_day').pattern})"
    r"|(?P<stop>[;\n|])|(?P<comma>[,(])"
    rf"|(?P<filler>\b(?:{pattern('beside_hours').pattern})\b|[\W_])"
    r"|(?P<strange>.)"
)
_RUN_TOGETHER = re.compile(
    r"(?<=[a-z\d])(?=[A-Z][a-zà-ÿ]{2})|(?<=[AP]M)(?=[A-Z][a-z]{2})"
)  # lines, without their breaks


class _UnclearError(Exception):
    """The text could mean other hours."""


class _Token(NamedTuple):
    kind: str
    gap: str
    """The strongest break before it: "stop", "comma" or none."""
    days: frozenset[int] = frozenset()
    span: Span = (0, DAY)


@dataclass
class _Rule:
    days: frozenset[int] | None
    after_stop: bool
    spans: list[Span] = field(default_factory=list)


def in_osm_syntax(text: str, strictly_ordered: bool) -> str | None:
    """With `strictly_ordered`, as in that syntax, a rule after a semicolon always replaces those before it."""
    text = _RUN_TOGETHER.sub("; ", text)
    text = re.sub(r"\b([ap])\.\s?m\b\.?|(?<=\d)([ap])\.m\b\.?", r"\1\2m", unaccented(text))
    text = re.sub(r"(?<=\d)[時时点](?:(\d\d)分)?", lambda found: f":{found[1] or '00'}", text)
    text = pattern("aside_in_hours").sub(" ", text)
    text = pattern("closed_below_its_day").sub(" ", text)
    for phrase, days in (("every_day", "Mo-Su"), ("weekdays", "Mo-Fr"), ("weekends", "Sa-Su")):
        text = pattern(phrase).sub(f" {days} ", text)
    meanings = set()
    for number, spelled in enumerate(with_osm_days(text)):
        try:
            meanings.add(_written(_week(_rules(list(_tokens(spelled))), strictly_ordered)))
        except _UnclearError:
            continue
        if number == 0:
            break  # it is English
    return meanings.pop() or None if len(meanings) == 1 else None


def _minute_of(text: str) -> int:
    clock = re.match(r"(\d\d?(?=\d\d)|\d+)[:.h]?(\d+)?", text)
    hour, minute = (int(clock[1]), int(clock[2] or 0)) if clock else (12, 0)
    if _half_of(text):
        hour = hour % 12 + (12 if _half_of(text) == "pm" else 0)
    return hour * _HOUR + minute


def _tokens(text: str) -> Iterator[_Token]:
    gap = ""
    for found in _TOKEN.finditer(text):
        match found.lastgroup:
            case "strange":
                raise _UnclearError
            case "stop" | "comma" as kind:
                gap = max(gap, kind)
                continue
            case "filler":
                continue
            case "span":
                yield _Token("span", gap, span=_span(found["opens"].strip(), found["closes"].strip()))
            case "always":
                yield _Token("span", gap)
            case kind:
                yield _Token(str(kind), gap, _days(found[0]))
        gap = ""


def _rules(tokens: list[_Token]) -> list[_Rule]:
    """Days may lead their times ("Mon-Fri 9-5") or follow them ("9am to 5pm (Sat)")."""
    closures, tokens = _closures(tokens)
    days_follow = bool(tokens) and tokens[0].kind == "span" and tokens[-1].kind == "days"
    rules: list[_Rule] = []
    for token in tokens:
        awaiting_days = days_follow and rules and rules[-1].days is None
        if token.kind == "days" and awaiting_days:
            rules[-1].days = token.days
        elif token.kind == "days":
            rules.append(_Rule(token.days, token.gap == "stop"))
        elif not rules or (days_follow and not awaiting_days):
            rules.append(_Rule(None, token.gap == "stop", [token.span]))
        else:
            rules[-1].spans.append(token.span)
    if not all(rule.spans for rule in rules):
        raise _UnclearError
    return rules + closures


def _closures(tokens: list[_Token]) -> tuple[list[_Rule], list[_Token]]:
    """The rules for "Mon closed" and "closed Mondays", and the tokens that are left."""
    kinds = [*(token.kind for token in tokens), "", ""]
    closures, spent = [], set()
    for place in (place for place, kind in enumerate(kinds) if kind == "closed"):
        before = kinds[place - 1] == "days" and place - 1 not in spent and not tokens[place].gap
        after = kinds[place + 1] == "days"
        if not (before or after):
            raise _UnclearError
        days_at = place + 1 if after and not (before and kinds[place + 2]) else place - 1
        closures.append(_Rule(tokens[days_at].days, after_stop=True))
        spent |= {place, days_at}
    return closures, [token for place, token in enumerate(tokens) if place not in spent]


def _week(rules: list[_Rule], strictly_ordered: bool) -> dict[int, list[Span]]:
    latest: dict[int, _Rule] = {}
    week: dict[int, list[Span]] = {}
    for rule in rules:
        for day in _EVERY_DAY if rule.days is None else rule.days:
            adds = day in week and not _replaces(rule, latest[day], strictly_ordered)
            week[day], latest[day] = [*week[day], *rule.spans] if adds else rule.spans, rule
    return week


def _replaces(rule: _Rule, earlier: _Rule, strictly_ordered: bool) -> bool:
    """An exception replaces the day's hours. A second sitting adds to them."""
    overlap = any(opens < end and start < closes for opens, closes in rule.spans for start, end in earlier.spans)
    if overlap or not rule.spans:
        return True
    days, earlier_days = rule.days or _EVERY_DAY, earlier.days or _EVERY_DAY
    return rule.after_stop and days != earlier_days and (strictly_ordered or days < earlier_days)


def _written(week: dict[int, list[Span]]) -> str:
    """Joined by commas, since after a semicolon a day's rule would cut short the night before."""

    def clock(minute: int) -> str:
        return "{:02}:{:02}".format(*divmod(minute, _HOUR))

    return ", ".join(
        f"{OSM_DAYS[day]} {clock(opens)}-{clock(closes)}" for day in sorted(week) for opens, closes in week[day]
    )


def _days(text: str) -> frozenset[int]:
    days = set()
    for first, last in re.findall(rf"({_NAME})(?:{_TO}({_NAME}))?", text):
        start, end = OSM_DAYS.index(first), OSM_DAYS.index(last or first)
        days |= {(start + step) % len(OSM_DAYS) for step in range((end - start) % len(OSM_DAYS) + 1)}
    return frozenset(days)


def _half_of(time: str) -> str | None:
    if "pm" in time or pattern("noon").search(time):
        return "pm"
    return "am" if "am" in time or pattern("midnight").search(time) else None


def _span(opens: str, closes: str) -> Span:
    start, end = _minute_of(opens), _minute_of(closes)
    if start > DAY or end > _LATEST:
        raise _UnclearError
    if not _half_of(opens) and _half_of(closes):
        start = _opening_before(start, end)
    elif not _half_of(closes) and _could_be_twelve_hour(opens, start) and _could_be_twelve_hour(closes, end):
        end = _closing_after(start, end, has_half=bool(_half_of(opens)), has_minutes=not closes.isdigit())
    elif _half_of(opens) and not _half_of(closes) and end <= _NOON:
        raise _UnclearError  # "6pm-11"
    start %= DAY
    return start, start + ((end - start) % DAY or DAY)


def _could_be_twelve_hour(time: str, minute: int) -> bool:
    """ "09:00", "9h" and "9 Uhr" are on the 24-hour clock."""
    has_unit = not _half_of(time) and re.search("[a-z]", time)
    return _HOUR <= minute < _NOON + _HOUR and not time.startswith("0") and not has_unit


def _opening_before(start: int, end: int) -> int:
    """In "5:00 – 9:00 PM" and "12:00 – 2:00 AM", the opening is in the closing's half of the day, if it can be."""
    same_half = start % _NOON + (_NOON if end >= _NOON else 0)
    return same_half if _HOUR <= start < _NOON + _HOUR and same_half < end else start


def _closing_after(start: int, end: int, has_half: bool, has_minutes: bool) -> int:
    """ "9-5" ends in the afternoon. "11-2" may end after lunch or after midnight, and "5-10" be morning or evening."""
    latest_night = (4 if has_minutes else 2) * _HOUR
    if (start < 6 * _HOUR and not has_half) or end < latest_night + _HOUR:
        raise _UnclearError
    return end + _NOON if end < start else end
