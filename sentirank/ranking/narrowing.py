"""What is asked for outright: which items meet it, and which come nearest when none does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentirank.domain.spelling import plain
from sentirank.ingest.hours import is_open
from sentirank.ranking import labels
from sentirank.ranking.pool import Pool
from sentirank.ranking.wishes import moment
from sentirank.records.price import ends_of
from sentirank.records.profile import ADDRESS, OPEN, Profile, Wish
from sentirank.scoring.scores import Floats
from sentirank.support.wording import joined, say

FITS, MAY_FIT, UNKNOWN, FAILS = range(4)


@dataclass(frozen=True)
class Condition:
    name: str
    kind: str  # values, not, term or limit
    text: str
    verdicts: NDArray[np.int64]  # per item of the pool
    shortfall: Floats | None = None  # how far each item misses a limit or a term
    firm: bool = False  # a diet or an exclusion: the last thing to give up

    @property
    def met(self) -> NDArray[np.bool_]:
        return self.verdicts <= MAY_FIT


def conditions(pool: Pool, profile: Profile) -> Iterator[Condition]:
    for name, wish in profile.wishes.items():
        attribute = pool.domain.attributes.get(name)
        if name in (ADDRESS, OPEN) or (attribute and attribute.kind == "categorical"):
            yield from _on_values(pool, name, wish, profile)
            continue
        if attribute and ((wish.near and wish.must) or wish.not_):
            yield from _on_terms(pool, name, wish)
        if wish.limited or (wish.must and not wish.near and not attribute):
            yield from _on_limits(pool, name, wish, profile)


def firm_values(pool: Pool, name: str, wish: Wish) -> Wish:
    """The part of a categorical wish that narrows, less what only the reviews can answer."""
    attribute = pool.domain.attributes.get(name)

    def narrows(value: str) -> bool:
        if not attribute:
            return wish.must is not False
        return wish.must if wish.must is not None else attribute.covers(attribute.narrows, value)

    one_of = wish.any if all(map(narrows, wish.any)) else []
    if all(pool.left_to_reviews(name, value) for value in one_of):
        one_of = []
    each = [v for v in wish.all if narrows(v) and not pool.left_to_reviews(name, v)]
    return Wish(any=one_of, all=each)


def offers(pool: Pool, name: str) -> list[Callable[[str], bool] | None]:
    """For each item, a test of whether it has a value; None if it records nothing of the kind."""
    if name == OPEN:
        return [partial(_opens, hours) if hours else None for hours in pool.details("schedule")]
    if name == ADDRESS:
        return [partial(_lies_in, text) if text else None for text in pool.details(ADDRESS)]
    lineage = pool.domain.attributes[name].lexicon.lineage
    return [
        frozenset().union(*map(lineage, values)).__contains__ if isinstance(values, list) else None
        for values in pool.values(name)
    ]


def _opens(schedule: list[list[int]], text: str) -> bool:
    return is_open(schedule, *moment(text))


def _lies_in(address: str, place: str) -> bool:
    return f" {place} " in f" {plain(address)} "


def _on_values(pool: Pool, name: str, wish: Wish, profile: Profile) -> Iterator[Condition]:
    firm, attribute = firm_values(pool, name, wish), pool.domain.attributes.get(name)
    if name == OPEN and not pool.snapshot.records("schedule"):
        return
    tests = offers(pool, name) if firm.any or firm.all or wish.not_ else []
    for choices in filter(None, [firm.any, *([value] for value in firm.all)]):
        verdicts = [UNKNOWN if not has else FITS if any(map(has, choices)) else FAILS for has in tests]
        text = labels.wanted(pool.domain, name, Wish(any=choices))
        always = bool(attribute and attribute.covers(attribute.narrows, choices[0]))
        yield Condition(name, "values", text, np.array(verdicts, int), firm=always)
    if wish.not_:
        verdicts = [FAILS if has and any(map(has, wish.not_)) else FITS for has in tests]
        text = say("wish.not", values=joined(wish.not_, "or"))
        yield Condition(name, "not", text, np.array(verdicts, int), firm=True)


def accepted_terms(terms: Sequence[str], term: str) -> range:
    """ "Cheap" is also met by anything cheaper, and "expensive" by anything dearer."""
    place, middle = terms.index(term), (len(terms) - 1) / 2
    return range(0 if place < middle else place, len(terms) if place > middle else place + 1)


def _on_terms(pool: Pool, name: str, wish: Wish) -> Iterator[Condition]:
    spread = pool.snapshot.spread(name)
    places = [spread.positions(value) for value in pool.values(name)]

    def judged(kind: str, text: str, accepted: set[int], unknown: int) -> Condition:
        verdicts, steps = [], []
        for ends in places:
            spanned = set(range(ends[0], ends[1] + 1)) if ends else set()
            known = FITS if spanned <= accepted else MAY_FIT if spanned & accepted else FAILS
            verdicts.append(known if ends else unknown)
            steps.append(min((abs(a - b) for a in spanned for b in accepted), default=np.nan))
        return Condition(name, kind, text, np.array(verdicts, int), np.array(steps, float))

    if wish.near and wish.must:
        accepted = set(accepted_terms(spread.terms, wish.near))
        yield judged("term", labels.wanted(pool.domain, name, wish), accepted, UNKNOWN)
    if wish.not_:
        refused = {place for term in wish.not_ for place in accepted_terms(spread.terms, term)}
        text = say("wish.not_term", label=labels.label(pool.domain, name), terms=joined(wish.not_, "or"))
        yield judged("not", text, set(range(len(spread.terms))) - refused, FITS)


def _on_limits(pool: Pool, name: str, wish: Wish, profile: Profile) -> Iterator[Condition]:
    text = labels.limits(pool.domain, name, wish) if wish.limited else ""
    if name in pool.domain.attributes:
        low, high = np.array([_ends(value) for value in pool.values(name)], float).reshape(-1, 2).T
    elif (measured := pool.measured(name, profile)) is None:
        return
    else:
        low = high = measured
    if not wish.limited:
        wish = Wish(min=pool.median(name, profile))
        text = say("wish.median", label=labels.label(pool.domain, name), median=round(wish.min or 0))
    least, most = (-np.inf if wish.min is None else wish.min, np.inf if wish.max is None else wish.max)
    with np.errstate(invalid="ignore"):
        shortfall = np.fmax(np.fmax(least - high, low - most), 0)
    verdicts = np.select(
        [np.isnan(low), shortfall > 0, (low >= least) & (high <= most)], [UNKNOWN, FAILS, FITS], MAY_FIT
    )
    yield Condition(name, "limit", text, verdicts, np.where(np.isnan(low), np.nan, shortfall))


def _ends(value: Any) -> tuple[float, float]:
    low, high = ends_of(value)
    if isinstance(low, str) or isinstance(high, str) or (low is None and high is None):
        return np.nan, np.nan  # a level is never an amount
    return 0.0 if low is None else low, np.inf if high is None else high


def distance_from_fitting(given: Sequence[Condition]) -> Floats:
    """Per item: about one for each wish missed, less for a near thing, more for a firm wish."""
    total: Floats = np.zeros(len(given[0].verdicts))
    for condition in given:
        cost = np.where(condition.verdicts == UNKNOWN, 0.9, 1.0)
        if condition.shortfall is not None and (fails := condition.verdicts == FAILS).any():
            sizes = condition.shortfall[fails]
            cost[fails] = 0.5 + 0.3 * np.searchsorted(np.sort(sizes), sizes) / len(sizes)
        total += ~condition.met * cost * (3 if condition.firm else 1)
    return total
