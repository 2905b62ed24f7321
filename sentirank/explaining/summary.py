"""What an item's reviewers agree on, what they dispute, what has changed, and the things that they name."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from sentirank.domain.domain import Domain
from sentirank.explaining.lately import MONTHS, Change, changes_in
from sentirank.explaining.points import Point, points_of
from sentirank.explaining.things import Thing, things_of
from sentirank.explaining.verdicts import MOSTLY, quote_line, quote_to_json
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.criteria.aspect import AspectCriterion
from sentirank.records.criteria import aspect_criterion
from sentirank.records.item import Item
from sentirank.support.wording import Wording

say = Wording("evidence")

_LEAST_AGREEING = 2  # reviews
_MOST_POINTS = {"praised": 4, "faulted": 3, "disputed": 2}
_MOST_THINGS = 5  # of each side, in the text


@dataclass(frozen=True)
class Summary:
    item: str
    """Its id."""
    name: str
    reviews: int
    praised: list[Point]
    faulted: list[Point]
    disputed: list[Point]
    changed: list[Change]
    things: list[Thing]
    """All the dishes or features that are named, the most named first."""
    text: str = ""

    def to_json(self) -> dict[str, Any]:
        points = {
            heading: [
                vars(point) | {"quotes": list(map(quote_to_json, point.quotes))} for point in getattr(self, heading)
            ]
            for heading in _MOST_POINTS
        }
        return vars(self) | points | {name: list(map(asdict, getattr(self, name))) for name in ("changed", "things")}


def summary_of(snapshot: Snapshot, item: Item) -> Summary:
    def compute() -> Summary:
        opinions = snapshot.evidence.opinions(item.id)
        points = points_of(snapshot, item.id, opinions)
        praised, faulted, disputed = (_leading(points, heading) for heading in _MOST_POINTS)
        changed = list(changes_in(opinions, snapshot.tallies.newest_month))
        things = things_of(snapshot, item.id, opinions)
        reviews = snapshot.reviews[snapshot.position[item.id]]
        summary = Summary(item.id, item.name, reviews, praised, faulted, disputed, changed, things)
        return replace(summary, text="\n".join(summary_lines(summary, snapshot.domain)))

    return snapshot.remember(("summary", item.id), compute)


def thing_lines(things: list[Thing], domain: Domain) -> list[str]:
    """What to order and what to avoid, or the same of features. One voice counts only where no two agree."""
    least = min(_LEAST_AGREEING, max((max(thing.positive, thing.negative) for thing in things), default=0))

    def line(key: str, chosen: Iterable[Thing], count: Callable[[Thing], int]) -> list[str]:
        ranked = sorted(chosen, key=count, reverse=True)[:_MOST_THINGS]
        shown = [thing for thing in ranked if count(thing) >= least]
        names = ", ".join(say("summary.thing", name=thing.name, count=count(thing)) for thing in shown)
        return [say(f"{domain.definition.things}.{key}", names=names)] if shown else []

    praised = line("praised", (thing for thing in things if thing.praised), lambda thing: thing.positive)
    return praised + line("faulted", (thing for thing in things if thing.faulted), lambda thing: thing.negative)


def _leading(points: list[Point], heading: str) -> list[Point]:
    """The largest under one heading, with the quotes that it needs. No sentence is quoted twice."""
    sides = {"praised": ["positive"], "faulted": ["negative"], "disputed": ["positive", "negative"]}[heading]

    def size(point: Point) -> int:
        return int(min(getattr(point, side) for side in sides))

    chosen: list[Point] = []
    for point in sorted(points, key=size, reverse=True):
        quotes = [quote for quote in point.quotes if quote.polarity in sides]
        repeats = {quote.text for quote in quotes} & {quote.text for other in chosen for quote in other.quotes}
        if size(point) >= _LEAST_AGREEING and _heading_of(point) == heading and not repeats:
            chosen.append(replace(point, quotes=quotes))
    return chosen[: _MOST_POINTS[heading]]


def _heading_of(point: Point) -> str:
    most = MOSTLY * (point.positive + point.negative)
    return "praised" if point.positive >= most else "faulted" if point.negative >= most else "disputed"


def summary_lines(summary: Summary, domain: Domain, most_points: int | None = None) -> list[str]:
    def label(aspect: str) -> str:
        return AspectCriterion(domain, aspect_criterion(aspect)).label

    lines = []
    for heading in _MOST_POINTS:
        points: list[Point] = getattr(summary, heading)[:most_points]
        lines += [say(f"headings.{heading}")] if points else []
        for point in points:
            lines.append(say(f"summary.{heading}", label=label(point.aspect), **vars(point)))
            lines += [f"  {quote_line(quote)}" for quote in point.quotes]
    lines += [say("headings.changed", months=MONTHS)] if summary.changed else []
    for change in summary.changed:
        key = "better" if change.lately > change.before else "worse"
        lines.append(say(f"summary.{key}", label=label(change.aspect), **vars(change)))
    lines += thing_lines(summary.things, domain)
    if not summary.reviews:
        return [say("summary.no_reviews", name=summary.name)]
    return [say("summary.title" if lines else "summary.too_few", name=summary.name, count=summary.reviews), *lines]
