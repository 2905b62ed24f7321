"""An amount: which criterion it measures, and the limit that it sets."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from sentirank.reading.lines.tagging import Mention
from sentirank.reading.lines.wordlists import all_listed, any_listed, listed, table
from sentirank.reading.lines.words import key_of, stem
from sentirank.records.criteria import ASPECT_PREFIX, DISTANCE, RATING
from sentirank.understanding.acts import Limit
from sentirank.understanding.context import Context
from sentirank.understanding.numbers import Figure, figures
from sentirank.understanding.senses import ALIKE, referent

ABOUT = 0.2  # "around 100" is 80 to 120
BEST_RATING, BEST_SCORE = 5, 100
NAME_REACH = 5  # words between an amount and the name of what it measures
SAME_SCALE = 3  # a bare amount may replace a limit that is within this factor of it


class Amount(NamedTuple):
    criterion: str
    low: float
    high: float


def read_amount(mention: Mention, context: Context) -> Amount | None:
    if not (found := figures(mention.words)[:2]):
        return None
    criterion = _measured(mention, found, context)
    if not criterion:
        return None
    units = _units(context).get(criterion, {})
    sizes = [_unit_size(figure.following, units) for figure in found]
    last_size = sizes[-1] or _unit_size(mention.after, units) or 1.0
    values = [figure.value * (size or last_size) for figure, size in zip(found, sizes, strict=True)]
    low, high = values[0], values[-1]
    if criterion == context.price and low * 20 <= high and low < 10:  # "two to three hundred", "1-2k"
        low *= 1000 if high >= 1000 * low else 100
    return Amount(criterion, round(min(low, high), 6), round(max(low, high), 6))


def limit_for(amount: Amount, role: str, mention: Mention, context: Context) -> Limit:
    """`role` is max, min, about or exact."""
    criterion, low, high = amount
    attribute = context.domain.attributes.get(criterion)
    qualified = role == "about" or any_listed("over", mention.words) or any_listed("under", mention.words)
    bare = all_listed("beside_bare_amount", (*mention.before, *mention.after)) and not qualified
    if "+" in mention.words:
        role = "min"
    if low < high or (attribute and attribute.exact):
        role = "exact" if bare or role == "about" else role
    elif (
        role == "exact"
        or (bare and criterion != context.price)
        or (role == "about" and criterion in (DISTANCE, RATING))
    ):
        role = natural_role(criterion, context) or role
    if role == "about":
        return Limit(criterion, round(low * (1 - ABOUT), 6), round(high * (1 + ABOUT), 6))
    return Limit(criterion, None if role == "max" else low, None if role == "min" else high)


def natural_role(criterion: str, context: Context) -> str | None:
    """Which end a bare amount is: a budget is the most, and storage the least."""
    if attribute := context.domain.attributes.get(criterion):
        return {"min": "max", "max": "min"}.get(attribute.goal or "")
    return "max" if criterion == DISTANCE else "min"


def by_unit(words: Sequence[str], context: Context) -> list[str]:
    """The criteria that have a unit among these words."""
    return [name for name, units in _units(context).items() if _unit_size(words, units)]


def _measured(mention: Mention, found: Sequence[Figure], context: Context) -> str | None:
    following = found[-1].following or mention.after[:2]
    if any_listed("currencies", (*mention.before[-1:], *mention.words, *following[:1])) and not by_unit(
        following, context
    ):
        return context.price
    named = list(_named(mention, found[-1].value, context))
    if with_unit := by_unit(following, context):
        return _recorded_first([name for name in named if name in with_unit] or with_unit, context)
    if named:
        return _recorded_first(named, context)
    unit = [word for word in found[-1].following if word.isalpha() and word not in listed("beside_price")]
    return _by_likeness(" ".join(unit), context) if unit else _implied(found[-1].value, context)


def _units(context: Context) -> dict[str, Mapping[str, float]]:
    own = {name: attribute.units for name, attribute in context.domain.attributes.items() if attribute.units}
    return {**own, DISTANCE: table("distance_units"), RATING: table("rating_units")}


def _unit_size(words: Sequence[str], units: Mapping[str, float]) -> float | None:
    """The size of the longest unit that these words begin with."""
    said = [_unit_word(word) for word in words if stem(word) and word not in listed("inside_unit")]
    for unit in sorted(units, key=len, reverse=True):
        key = [_unit_word(word) for word in key_of(unit) or (unit,)]
        if said[: len(key)] == key:
            return units[unit]
    initials = {
        size for unit, size in units.items() if said and said[0] in listed("short_units") and unit[0].lower() == said[0]
    }
    return initials.pop() if len(initials) == 1 else None  # "128G"


def _unit_word(word: str) -> str:
    spellings = table("unit_spellings")
    return stem(spellings.get(word) or spellings.get(stem(word), word))


def _named(mention: Mention, value: float, context: Context) -> Iterator[str]:
    """The measurable criteria that are named in it or beside it: "3 bedrooms", "screen under 6"."""
    senses = [sense for match in mention.matches for sense in match.senses]
    for other in context.line.neighbours(mention, NAME_REACH):
        if other.kind == "name" and other.role in ("of", "none", "asked"):
            senses += referent(other, context).senses
    for sense in senses:
        name, attribute = sense.criterion, context.domain.attributes.get(sense.criterion)
        rated = name == RATING and value <= BEST_RATING
        # "Food under 40" is a price.
        scored = name.startswith(ASPECT_PREFIX) and value <= BEST_SCORE and mention.role == "min"
        if sense.kind == "name" and ((attribute and attribute.measured) or name == DISTANCE or rated or scored):
            yield name


def _recorded_first(criteria: Sequence[str], context: Context) -> str:
    """Where no hotel's stars are recorded, "4 stars" is its rating."""

    def unusable(name: str) -> bool:
        return name in context.domain.attributes and not context.situation.records(name)

    usable = [name for name in criteria if not unusable(name) and (name != DISTANCE or len(criteria) == 1)]
    return min(usable or criteria, key=lambda name: name.startswith(ASPECT_PREFIX))


def _by_likeness(unit: str, context: Context) -> str | None:
    for cosine, sense in context.glossary.nearest(unit, ["name"]):
        attribute = context.domain.attributes.get(sense.criterion)
        if cosine >= ALIKE and attribute and attribute.measured:
            return sense.criterion
    return None


def _implied(value: float, context: Context) -> str | None:
    """What an amount with no unit and no name measures: what was asked, a limit of its size, or else the price."""
    situation, attributes = context.situation, context.domain.attributes
    if situation.asking == "attribute" and (
        asked := [n for n in situation.about if n in attributes and attributes[n].measured]
    ):
        return asked[0]
    limited = [
        name
        for name, wish in situation.profile.wishes.items()
        if any(end and end / SAME_SCALE <= value <= end * SAME_SCALE for end in (wish.min, wish.max))
    ]
    prices = situation.snapshot.facts.spread(context.price).amounts if context.price else []
    could_be_price = not prices or prices[0] / SAME_SCALE <= value
    if context.price in limited or (context.price and could_be_price and value > BEST_RATING):
        return context.price
    if limited:
        return limited[-1]
    return RATING if value <= BEST_RATING and not (prices and median(prices) <= value * SAME_SCALE) else context.price
