"""Where an item's latest reviews differ from its earlier ones, by enough to matter."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt

from sentirank.explaining.opinions import SIDES
from sentirank.keeping.evidence import Voiced
from sentirank.records.polarity import combined

MONTHS = 12  # that count as lately, back from the catalogue's newest review
_LEAST_REVIEWS = 8  # in each period
_LEAST_CHANGE = 0.2  # in the share that praise
_STANDARD_ERRORS = 2.6  # beyond which it is no accident, though every aspect is tried


@dataclass(frozen=True)
class Change:
    aspect: str
    before: float
    """The share of praise among the reviews that take a side, like the next."""
    lately: float
    reviews: int
    """Those of late."""


def changes_in(opinions: Sequence[Voiced], newest_month: int | None) -> Iterator[Change]:
    by_review = defaultdict(list)
    for each in opinions:
        if each.month and newest_month:
            by_review[each.aspect, each.month > newest_month - MONTHS, each.review_row].append(each.polarity)
    praises: dict[tuple[str, bool], list[bool]] = defaultdict(list)
    for (aspect, is_late, _), polarities in by_review.items():
        if (side := combined(polarities)) in SIDES:
            praises[aspect, is_late].append(side == "positive")
    for aspect in sorted({aspect for aspect, _ in praises}):
        early, late = praises[aspect, False], praises[aspect, True]
        if min(len(early), len(late)) < _LEAST_REVIEWS:
            continue
        before, lately, both = (sum(votes) / len(votes) for votes in (early, late, early + late))
        error = sqrt(both * (1 - both) * (1 / len(early) + 1 / len(late)))
        if abs(lately - before) >= max(_LEAST_CHANGE, _STANDARD_ERRORS * error):
            yield Change(aspect, round(before, 2), round(lately, 2), len(late))
