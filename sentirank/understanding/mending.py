"""Correcting the model where the catalogue knows better: what kind of thing a mention is, and what it belongs to."""

from collections.abc import Sequence
from dataclasses import replace

from sentirank.reading.lines.tagging import Mention
from sentirank.reading.lines.wordlists import all_listed, any_listed, listed
from sentirank.reading.lines.words import key_of
from sentirank.records.criteria import DISTANCE
from sentirank.understanding.amounts import NAME_REACH, natural_role, read_amount
from sentirank.understanding.context import Context
from sentirank.understanding.items import Names
from sentirank.understanding.numbers import figures
from sentirank.understanding.places import as_in_addresses, place_name
from sentirank.understanding.senses import listed_senses, topic_of

CURRENCY_SIGNS = frozenset("$€£¥₹")
SURE_OF_AN_ODD_LIMIT = 0.92  # such as a least price, where no word says "over" or "under"
_WISHES = ("want", "prefer", "also")
_ONLY_NAMES = {"of": 1.0}


def mended(context: Context) -> Context:
    mentions = [
        _with_known_kind(mention, context) for mention in context.line.mentions if _says_anything(mention, context)
    ]
    followers = [*mentions[1:], None]
    mentions = [_beside(mention, follower) for mention, follower in zip(mentions, followers, strict=False)]
    context = _with(mentions, context)
    return _with([_with_likely_role(mention, context) for mention in mentions], context)


def _with(mentions: Sequence[Mention], context: Context) -> Context:
    return replace(context, line=replace(context.line, mentions=mentions))


def _says_anything(mention: Mention, context: Context) -> bool:
    """Neither "with" nor "a hotel" asks for anything."""
    if mention.kind not in ("value", "name", "topic", "place") or listed_senses(mention, context):
        return True
    nouns = {key_of(noun) for noun in context.domain.definition.nouns}
    return key_of(topic_of(mention)) not in nouns and not all_listed("empty", mention.words)


def _with_known_kind(mention: Mention, context: Context) -> Mention:
    situation, senses = context.situation, listed_senses(mention, context)
    named = Names.of(situation.snapshot).exactly(mention.text, situation.shown)
    if context.price and set(mention.words) <= CURRENCY_SIGNS:
        return replace(mention, kind="amount")
    if mention.kind in ("amount", "item", "place", "party", "time") and senses and not named:
        kind = senses[0].kind
        pointed = mention.kind == "item" and mention.role in ("about", "like", "near", "choose")
        if kind in ("value", "term") and not pointed:
            return replace(mention, kind=kind)
        if mention.kind == "place" and senses[0].criterion == context.distance:
            return _as_landmark(mention, context)
        if kind == "name" and mention.kind == "amount" and not figures(mention.words):
            return replace(mention, kind=kind, roles=_ONLY_NAMES)
    if named and mention.kind in ("value", "topic") and not senses:
        return replace(mention, kind="item")
    unlisted_wish = mention.kind in ("value", "item") and mention.role in _WISHES and not (senses or named)
    if unlisted_wish and as_in_addresses(situation.snapshot, place_name(mention.text)):
        return replace(mention, kind="place")
    return mention


def _as_landmark(mention: Mention, context: Context) -> Mention:
    """Where the distance to "the beach" is an attribute, being near it is having little of that."""
    others = [other for other in context.line.mentions if other is not mention]
    if any(other.meaning == DISTANCE for other in others if other.kind in ("name", "amount")):
        return replace(mention, kind="name", roles=_ONLY_NAMES)
    return replace(mention, kind="name", roles={"small": 1.0} if mention.role in ("near", "want") else mention.roles)


def _beside(mention: Mention, follower: Mention | None) -> Mention:
    """In "a star rating of 3", the name only says what the amount measures."""
    joined = follower and follower.start - mention.end == len(mention.after) and mention.after
    if follower and joined and (mention.kind, follower.kind) == ("name", "amount") and all_listed("of", mention.after):
        return replace(mention, roles=_ONLY_NAMES)
    return mention


def _with_likely_role(mention: Mention, context: Context) -> Mention:
    if _only_drops(context.line.words):
        return replace(mention, roles={"drop": 1.0})
    if mention.kind == "value" and mention.role == "drop" and _removes_unwished(mention, context):
        return replace(mention, roles={"refuse": mention.roles["drop"], "none": mention.roles["none"]})
    if mention.kind == "time" and any(other.role == "choose" for other in context.line.mentions):
        return replace(mention, kind="party")  # "book it for 8"
    if mention.kind in ("amount", "term") and mention.role in ("min", "max") and (end := _stated_end(mention, context)):
        return replace(mention, roles={end: 1.0})
    if mention.kind == "amount":
        return _with_natural_limit(mention, context)
    if mention.kind == "name" and mention.role == "of" and _measures_nothing(mention, context):
        return replace(mention, roles={"up": 1.0})
    return mention


def _stated_end(mention: Mention, context: Context) -> str | None:
    """ "Medium or smaller" leaves no doubt, unless the line denies something."""
    following = context.line.words[mention.end : mention.end + 3]
    if not any_listed("or", following[:2]) or any_listed("rejecting", context.line.words):
        return None
    if any_listed("or_less", following):
        return "max"
    return "min" if any_listed("or_more", following) else None


def _only_drops(words: Sequence[str]) -> bool:
    """A wish is dropped by the words that it is shown in, whatever they say alone: "drop price at most 30"."""
    return words[0] in listed("drop") and not any_listed("after_dropping", words)


def _removes_unwished(mention: Mention, context: Context) -> bool:
    """ "Remove the pizza places" refuses them, unless pizza is among the wishes."""
    senses, wishes = listed_senses(mention, context), context.situation.profile.wishes
    stated = {value for wish in wishes.values() for value in (*wish.any, *wish.all, *wish.prefer, *wish.not_)}
    unwished = bool(senses) and not any(sense.value in stated for sense in senses)
    return unwished and any_listed("removing", mention.before) and not any_listed("a_wish", mention.after)


def _with_natural_limit(mention: Mention, context: Context) -> Mention:
    """With no word for a direction, "make that 350" is a most price and "make that 256 GB" a least storage."""
    amount = read_amount(mention, context)
    natural = natural_role(amount.criterion, context) if amount else None
    if not natural or any_listed("directions", (*mention.before, *mention.words, *mention.after)):
        return mention
    odd, roles = "min" if natural == "max" else "max", dict(mention.roles)
    if roles.get(odd, 0) < SURE_OF_AN_ODD_LIMIT:
        roles[natural] = roles.get(natural, 0) + roles.pop(odd, 0)
    return replace(mention, roles=roles)


def _measures_nothing(mention: Mention, context: Context) -> bool:
    """In "long battery life under $500", the amount is not the battery's, so that is a wish of its own."""
    beside = context.line.neighbours(mention, NAME_REACH)
    own = {sense.criterion for sense in listed_senses(mention, context)}
    if not beside or any(other.kind != "amount" for other in beside) or context.price in own:
        return False
    amounts = [read_amount(other, context) for other in beside]
    return bool(own and mention.before) and all(amount and amount.criterion not in own for amount in amounts)
