"""The acts of a line that asks about the items shown, or about one named. None of them changes a wish."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from sentirank.domain.spelling import stems
from sentirank.reading.lines.tagging import Mention
from sentirank.reading.lines.wordlists import all_listed, any_listed, listed, table, without_leading
from sentirank.records.criteria import ADDRESS, ASPECT_PREFIX, DISTANCE, OPEN, TOPIC_PREFIX
from sentirank.understanding.acts import Act, Ask, Compare, Quotes, Unknown, Why
from sentirank.understanding.amounts import limit_for, read_amount
from sentirank.understanding.context import Context
from sentirank.understanding.criteria import one_criterion
from sentirank.understanding.items import items_meant
from sentirank.understanding.particulars import particular_in
from sentirank.understanding.places import area_named, as_in_addresses, is_here, locate, place_name
from sentirank.understanding.senses import common_criteria, referent, topic_of
from sentirank.understanding.wishes import wished_moments

_LEAST_MENTIONS_OF_A_PART = 50  # with fewer, its aspect is the better guide
_SIDES: dict[str, Literal["positive", "negative"]] = {"pros": "positive", "cons": "negative"}


def question_acts(intent: str, subjects: Sequence[Mention], asked: Sequence[Mention], context: Context) -> list[Act]:
    """`subjects` are the mentions of the items that it is about, and `asked` those of what it asks."""
    items: list[str | None] = []
    for mention in subjects:
        if not (keys := items_meant(mention, context)):
            return [Unknown(mention.text, "item")]
        items += keys
    named: list[str | None] = list(dict.fromkeys(filter(None, items)))
    if intent == "compare" or (intent in ("why", "which") and len(set(named if intent == "which" else items)) == 2):
        first, second, *_ = [*dict.fromkeys(named if len(named) > 1 else items), None, None]
        return [Compare(first, second)]
    if intent == "why":
        return [Why(next(iter(named), None))]
    asks = _asks(asked, context)
    if intent in ("pros", "cons", "quotes"):
        abouts = [ask.about for ask in _asks(asked, context, opinions=True)] or [None]
        return [Quotes(item, about, _SIDES.get(intent)) for item in named or [None] for about in abouts]
    several = any(any_listed("several", mention.words) for mention in subjects) and not named
    if intent == "which" or several:
        if topic := _landmark(asks, context) or (len(asks) == 1 and _narrower_topic(asks[0], asked, context)):
            return [Ask(TOPIC_PREFIX + topic, across=True, extreme="best")]
        extreme = _extreme(asked, context)
        return [replace(ask, across=True, extreme=None if ask.values or ask.limit else extreme) for ask in asks] or [
            Why()
        ]
    return [replace(ask, item=item) for item in named or [None] for ask in asks or [Ask()]]


def _landmark(asks: Sequence[Ask], context: Context) -> str | None:
    """The closest to a place that is on no map is the one that reviewers most call near it."""
    topics = [ask.about for ask in asks if ask.about and ask.about.startswith(TOPIC_PREFIX)]
    if len(topics) != 1 or not any_listed("closest", context.line.words):
        return None
    return str(table("landmarks")["near"].format(topics[0].removeprefix(TOPIC_PREFIX)))


def _narrower_topic(ask: Ask, asked: Sequence[Mention], context: Context) -> str | None:
    """The best desserts are not the best food, nor the biggest rooms the best, and the best steak needs no grill."""
    words, subject = context.line.words, next((each for each in asked if each.kind == "name"), asked[0])
    name, is_aspect = topic_of(subject), subject.kind == "name" and (ask.about or "").startswith(ASPECT_PREFIX)
    if is_aspect and (size := next(filter(None, map(table("sizes").get, words)), None)):
        return f"{size} {name}" if context.reviewed(f"{size} {name}") else None
    is_a_part = is_aspect and stems(name) != stems(str(ask.about).removeprefix(ASPECT_PREFIX))
    is_praised = any_listed("praise", subject.before[-2:]) or (is_a_part and _extreme(asked, context) in (None, "best"))
    if not (is_praised and (is_a_part or ask.values) and context.reviewed(name)):
        return None
    situation = context.situation
    is_well_known = situation.snapshot.evidence.topic(name, situation.profile).mentions >= _LEAST_MENTIONS_OF_A_PART
    return name if ask.values or is_well_known else None


def _asks(asked: Sequence[Mention], context: Context, opinions: bool = False) -> list[Ask]:
    asks = list(dict.fromkeys(filter(None, (_ask(mention, context, opinions) for mention in asked))))
    # "How far is it from the station?" and "is the price under 50?" are one question each.
    detailed = {ask.about for ask in asks if ask != Ask(ask.about)}
    return [ask for ask in asks if ask != Ask(ask.about) or ask.about not in detailed]


def _ask(mention: Mention, context: Context, opinions: bool) -> Ask | None:
    if mention.kind == "time":
        return Ask(OPEN, wished_moments(mention, context))
    if mention.kind in ("place", "item"):
        return _about_place(mention, context)
    if mention.kind in ("period", "count", "label"):
        return None
    if mention.kind == "amount" and (amount := read_amount(mention, context)):
        return Ask(amount.criterion, limit=limit_for(amount, _limit_asked(mention), mention, context))
    if mention.meaning == "address" and mention.kind == "name":
        # "Where" is also a name of the area, which has to do if there are no addresses.
        has_addresses = context.situation.snapshot.facts.has_addresses
        return Ask(ADDRESS if has_addresses else common_criteria("area", context)[0])
    if len(bare := without_leading("least", mention.words)) < len(mention.words) and bare:  # `_extreme` sees to that
        mention = replace(mention, text=" ".join(bare), words=tuple(bare))
    senses, doubtful, _ = referent(mention, context)
    if senses and not senses[0].value and (particular := particular_in(mention, context)):
        return Ask(TOPIC_PREFIX + particular.word)
    only_a_topic = not senses or senses[0].kind == "topic"
    if only_a_topic and mention.kind == "name" and all_listed("factual", without_leading("how", mention.words)):
        return None  # "how big" in "how big is the battery?"
    # An answer says what it looked up, so a doubtful sense is worth trying where the reviews are silent.
    if not senses or (doubtful and context.reviewed(topic_of(mention))) or (opinions and senses[0].value):
        return Ask(TOPIC_PREFIX + topic) if (topic := topic_of(mention)) else None
    if senses[0].value:
        return Ask(senses[0].criterion, (senses[0].value,))
    words = context.line.words
    factual = not opinions and any_listed("factual", words) and not any_listed("opinion", words)
    return Ask(one_criterion([sense.criterion for sense in senses], context, factual))


def _about_place(mention: Mention, context: Context) -> Ask:
    if is_here(mention):
        return Ask(DISTANCE)
    name, words = place_name(mention.text), context.line.words
    measures = mention.role == "near" or any_listed("nearness", words)
    if measures and (origin := locate(mention.text, context, regions=True)) and origin.point:
        return Ask(DISTANCE, origin=origin)
    if area := area_named(name, context):
        return Ask(area.criterion, (area.value,))
    if in_address := as_in_addresses(context.situation.snapshot, name):
        return Ask(ADDRESS, (in_address,))
    return Ask(TOPIC_PREFIX + name)


def _limit_asked(mention: Mention) -> str:
    around = (*mention.before, *mention.after)
    if any_listed("under", around):
        return "max"
    return "min" if any_listed("over", around) else "exact"


def _extreme(asked: Sequence[Mention], context: Context) -> Literal["best", "highest", "lowest"] | None:
    words = set(context.line.words)
    reversed_by_least = any_listed("least", words)
    if any_listed("lowest", words):
        return "lowest"
    if any_listed("highest", words):
        return "lowest" if reversed_by_least else "highest"
    if any(particular_in(mention, context) for mention in asked):
        return "lowest" if reversed_by_least else "best"
    if any(mention.kind == "cue" for mention in asked):
        return "best"
    if reversed_by_least:
        return "lowest"
    if any_listed("most", words):
        return "highest"
    superlative = any(word.endswith(tuple(listed("comparing_endings"))) for each in asked for word in each.words)
    return "best" if superlative or any_listed("praise", words) else None
