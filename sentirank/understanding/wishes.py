"""The acts of a mention that is no part of a question."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from sentirank.reading.lines.tagging import Mention
from sentirank.reading.lines.vocabulary import Sense
from sentirank.reading.lines.wordlists import any_listed, listed, table
from sentirank.records.criteria import OPEN, TOPIC_PREFIX
from sentirank.understanding import criteria
from sentirank.understanding.acts import (
    Act,
    Choose,
    Drop,
    Exclude,
    Like,
    Locate,
    Recency,
    Refuse,
    Top,
    Unknown,
    Unsure,
    Want,
)
from sentirank.understanding.amounts import by_unit, limit_for, read_amount
from sentirank.understanding.context import Context
from sentirank.understanding.doubt import as_question, decided
from sentirank.understanding.items import items_meant
from sentirank.understanding.mending import CURRENCY_SIGNS
from sentirank.understanding.numbers import figures
from sentirank.understanding.places import at_item, place_acts
from sentirank.understanding.roles import WISHING
from sentirank.understanding.senses import Referent, listed_senses, referent, topic_of
from sentirank.understanding.times import moments, months_back

PERHAPS_CHATTER = 0.35
MOST_TIME_PARTS = 8  # a week's days and an hour
MOST_LISTED = 1000
_LIMITS = ("max", "min", "about", "exact")


def wish_acts(mention: Mention, context: Context) -> list[Act]:
    if mention.kind == "party":
        return _on_party(mention, context)
    if mention.kind in _BY_KIND:
        return decided(mention.text, mention.roles, lambda role: _BY_KIND[mention.kind](mention, role, context))
    return _on_halves(mention, context) or _on_words(mention, context)


def _on_halves(mention: Mention, context: Context) -> list[Act]:
    """The acts of a mention that holds two values, as "pay by card and leave my car" does."""
    joint = next((index for index, word in enumerate(mention.words) if word in listed("and")), None)
    if not joint or mention.kind != "value" or listed_senses(mention, context):
        return []
    middle = mention.start + joint
    halves = [_part(mention, mention.start, middle), _part(mention, middle + 1, mention.end)]
    acts = [act for half in halves if half.words for act in _on_words(half, context)]
    values = {act.values for act in acts if isinstance(act, Want | Refuse) and act.values}
    return acts if len(values) == len(acts) == len(halves) else []


def _part(mention: Mention, start: int, end: int) -> Mention:
    words = mention.words[start - mention.start : end - mention.start]
    matches = [match for match in mention.matches if start <= match.start and match.end <= end]
    return replace(mention, text=" ".join(words), words=words, start=start, end=end, matches=matches)


def _on_words(mention: Mention, context: Context) -> list[Act]:
    found: list[Referent] = []

    def acts_for(role: str) -> list[Act]:
        if role in ("drop", "ignore", "refuse") and (topic := _stated_topic(mention, context)):
            return [Drop(TOPIC_PREFIX + topic)]
        if role == "refuse" and (cure := _cure(mention, context)):
            return [Want(cure.criterion, (cure.value,))]
        if not found:  # looked up once, and not at all for chatter
            found.append(referent(mention, context))
        senses, _doubtful, by_likeness = found[0]
        if not senses:
            return [Unknown(mention.text, "topic" if mention.kind == "topic" and role in WISHING else "words")]
        if by_likeness and role == "refuse" and _always_narrows(senses[0], context):
            role = "want"  # "no wheat" is like "gluten free", which it does not refuse
        return criteria.acts_for(senses, role, mention, context)

    acts = decided(mention.text, mention.roles, acts_for)
    guessed = bool(found) and (found[0].by_likeness or not found[0].senses)
    only_a_topic = bool(found) and any(sense.kind == "topic" for sense in found[0].senses)
    if (guessed or only_a_topic) and mention.roles.get("none", 0) >= PERHAPS_CHATTER:
        return []  # two doubts together are not worth a question
    return as_question(mention.text, acts) if found and found[0].doubtful else acts


def _stated_topic(mention: Mention, context: Context) -> str | None:
    """The topic among the wishes that these words name, unless they are a value in their own right."""
    words = set(topic_of(mention).split())
    if listed_senses(mention, context):
        return None
    return next((topic for topic in context.situation.profile.topics if words and words <= set(topic.split())), None)


def _cure(mention: Mention, context: Context) -> Sense | None:
    """The value that is the lack of what is refused: "gluten free" for "gluten"."""
    for pattern in table("lacks")["patterns"]:
        for sense in context.glossary.vocabulary.senses(pattern.format(mention.text)):
            if sense.kind == "value":
                return sense
    return None


def _always_narrows(sense: Sense, context: Context) -> bool:
    attribute = context.domain.attributes.get(sense.criterion)
    return bool(attribute and attribute.covers(attribute.narrows, sense.value))


def _on_amount(mention: Mention, role: str, context: Context) -> list[Act]:
    if not (amount := read_amount(mention, context)):
        return _on_signs(mention, role, context)
    if role in ("drop", "ignore", "down"):
        return [Drop(amount.criterion)]
    if role == "refuse":
        return [Unknown(mention.text)]
    role = {"less": "max", "small": "max", "more": "min", "big": "min"}.get(role, role)
    return [limit_for(amount, role if role in _LIMITS else "exact", mention, context)]


def _on_signs(mention: Mention, role: str, context: Context) -> list[Act]:
    """ "$$" is the second of four price levels."""
    if not context.price or set(mention.words) - CURRENCY_SIGNS:
        return [Unknown(mention.text)]
    terms = context.domain.attributes[context.price].terms
    term = Sense("term", context.price, terms[min(len(mention.words), len(terms) - 1)])
    return criteria.acts_for([term], role if mention.before or mention.after else "want", mention, context)


def _on_party(mention: Mention, context: Context) -> list[Act]:
    """A party's size is a limit only where the domain counts in its unit, as one of cottages may."""
    units = [word for figure in figures(mention.words) for word in figure.following]
    if any(name in context.domain.attributes for name in by_unit(units, context)):
        return _on_amount(mention, "exact", context)
    return [Unknown(mention.text, "booking")]


def _on_time(mention: Mention, role: str, context: Context) -> list[Act]:
    snapshot = context.situation.snapshot
    if role in ("drop", "ignore", "down"):
        return [Drop(OPEN)]
    if role == "refuse":
        return []
    checkable = snapshot.facts.has_hours or any_listed("open", context.line.words)
    times = wished_moments(mention, context) if checkable else ()
    acts: list[Act] = [Want(OPEN, times, soft=role == "prefer") if times else Unknown(mention.text, "booking")]
    # The hours answer "Sunday lunch" better than a tag that only some items have.
    for sense in (sense for match in mention.matches for sense in match.senses if sense.kind == "value"):
        if not times or all(sense.criterion in item.attributes for item in snapshot.items):
            acts.append(Want(sense.criterion, (sense.value,), soft=role == "prefer"))
    return acts


def wished_moments(mention: Mention, context: Context) -> tuple[str, ...]:
    """A day and an hour may stand apart in a line, and are one moment."""
    parts = [other for other in context.line.mentions if other.kind == "time" and other.role == mention.role]
    words = [word for part in parts[:MOST_TIME_PARTS] or [mention] for word in (*part.words, ",")]
    return moments(words, context.line.words)


def _on_period(mention: Mention, role: str, context: Context) -> list[Act]:
    old = any_listed("old", mention.words)
    if old and role in ("drop", "ignore", "refuse", "down"):
        return [Recency(fading=True) if role == "down" else Recency(months_back((), None))]
    if old or role in ("drop", "ignore", "refuse", "down"):
        return [Recency()]
    if role in ("prefer", "up", "most"):
        return [Recency(fading=True)]
    return [Recency(months_back(mention.words, context.situation.snapshot.tallies.newest_month))]


def _on_item(mention: Mention, role: str, context: Context) -> list[Act]:
    if role in ("about", "exact", "max", "min"):
        return []
    if not (keys := items_meant(mention, context)):
        return place_acts(mention, role, context) if role == "near" else [Unknown(mention.text, "item")]
    situation = context.situation
    if role == "near":
        key = keys[0] or situation.focus or next(iter(situation.shown), None)
        return [at_item(situation.snapshot, key) if key else Locate()]
    if role in ("refuse", "drop", "ignore"):
        return [Exclude(key) for key in keys]
    return [Like(keys[0]) if role == "like" else Choose(keys[0])]


def _on_place(mention: Mention, role: str, context: Context) -> list[Act]:
    role = {"ignore": "drop", "down": "drop", "less": "near", "most": "near", "better": "near"}.get(role, role)
    return place_acts(mention, role, context)


def _on_count(mention: Mention, role: str, context: Context) -> list[Act]:
    counts = [round(figure.value) for figure in figures(mention.words)]
    return [Top(min(counts[0], MOST_LISTED))] if counts and counts[0] > 0 else []


_BY_KIND: Mapping[str, Callable[[Mention, str, Context], list[Act]]] = {
    "amount": _on_amount,
    "time": _on_time,
    "period": _on_period,
    "item": _on_item,
    "place": _on_place,
    "count": _on_count,
    "label": lambda *_: [],
}


def merged(acts: Sequence[tuple[Mention, Act]], context: Context) -> list[Act]:
    """Alternatives become one act: "thai or greek", and "a pool or a spa" but not "a pool and a spa"."""
    result: list[Act] = []
    for mention, act in acts:
        place = next((index for index, earlier in enumerate(result) if _are_alternatives(earlier, act)), None)
        if place is not None and isinstance(act, Want) and isinstance(earlier := result[place], Want):
            attribute = context.domain.attributes.get(act.criterion)
            if not (attribute and attribute.tags) or any_listed("or", mention.before) or mention.before == ("/",):
                values = tuple(dict.fromkeys((*earlier.values, *act.values)))
                result[place] = replace(earlier, values=values)
                continue
        if act not in result:
            result.append(act)
    # What a line says twice, once clearly, is not in doubt.
    clear = [act for _, act in acts]
    return [act for act in result if not (isinstance(act, Unsure) and act.options[0] in clear)]


def _are_alternatives(first: Act, second: Act) -> bool:
    if not (isinstance(first, Want) and isinstance(second, Want)):
        return False
    return first.criterion == second.criterion and bool(first.values) and (first.soft == second.soft or second.widens)
