"""Correcting the model where the catalogue knows better: what kind of thing a mention is, and what it belongs to."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sentirank.reading.lines.tagging import Mention
from sentirank.reading.lines.wordlists import all_listed, listed, table
from sentirank.reading.lines.words import key_of
from sentirank.records.criteria import DISTANCE
from sentirank.understanding.context import Context
from sentirank.understanding.intents import QUESTIONS
from sentirank.understanding.items import items_meant
from sentirank.understanding.namesakes import bearer_of_name, item_named
from sentirank.understanding.numbers import figures
from sentirank.understanding.places import as_in_addresses, place_name
from sentirank.understanding.roles import POINTING, WISHING, likely_roles
from sentirank.understanding.senses import listed_senses, topic_of

CURRENCY_SIGNS = frozenset("$€£¥₹")
_PERHAPS_ASKING = 0.3
_ONLY_NAMES = {"of": 1.0}


def mended(context: Context) -> Context:
    context = _as_put_to_reviewers(context)
    context = _with([mention for mention in context.line.mentions if _says_anything(mention, context)], context)
    mentions = [_with_known_kind(mention, context) for mention in context.line.mentions]
    followers = [*mentions[1:], None]
    mentions = [_beside(mention, follower) for mention, follower in zip(mentions, followers, strict=False)]
    context = _with(mentions, context)
    return _with([replace(mention, roles=likely_roles(mention, context)) for mention in mentions], context)


def _as_put_to_reviewers(context: Context) -> Context:
    """ "Did anyone get bed bugs?" is no wish for them."""
    line = context.line
    if not context.situation.shown or not re.match(table("to_reviewers")["opening"], line.text, re.I):
        return context
    end = line.words.index("?") if "?" in line.words else len(line.words)
    mentions = [
        each if each.kind == "item" or each.start > end else replace(each, roles={"asked": 1.0})
        for each in line.mentions
    ]
    intents = line.intents if line.does(*QUESTIONS) else {**line.intents, "ask": 1.0}
    intents = {**intents, "sure": 0.0}  # "any good?" does not ask how sure the ranking is
    return replace(context, line=replace(line, mentions=mentions, intents=intents))


def _with(mentions: Sequence[Mention], context: Context) -> Context:
    return replace(context, line=replace(context.line, mentions=mentions))


def _says_anything(mention: Mention, context: Context) -> bool:
    """Neither "with" nor "a hotel" asks for anything, and "the" is no item."""
    if mention.kind == "item":
        return not all_listed("articles", mention.words)
    if mention.kind not in ("value", "name", "topic", "place") or listed_senses(mention, context):
        return True
    nouns = {key_of(noun) for noun in context.domain.definition.nouns}
    return key_of(topic_of(mention)) not in nouns and not all_listed("empty", mention.words)


def _with_known_kind(mention: Mention, context: Context) -> Mention:
    situation, senses = context.situation, listed_senses(mention, context)
    named = item_named(mention, context)
    is_only_a_namesake = named is None and bearer_of_name(mention, context) is not None
    if mention.kind == "item" and is_only_a_namesake:
        mention = _as_a_thing(mention, context)
    if context.price and set(mention.words) <= CURRENCY_SIGNS:
        return replace(mention, kind="amount")
    if mention.kind == "time" and any(other.role == "choose" for other in context.line.mentions):
        return replace(mention, kind="party")  # "book it for 8"
    if mention.kind in ("amount", "item", "place", "party", "time") and senses and not named:
        kind = senses[0].kind
        pointed = mention.kind == "item" and mention.role in POINTING
        if kind in ("value", "term") and not pointed:
            return replace(mention, kind=kind)
        if mention.kind == "place" and senses[0].criterion == context.distance:
            return _as_landmark(mention, context)
        if kind == "name" and mention.kind == "amount" and not figures(mention.words):
            return replace(mention, kind=kind, roles=_ONLY_NAMES)
    if not is_only_a_namesake and _is_asked_about_by_name(mention, context, is_a_whole_name=bool(named and not senses)):
        return replace(mention, kind="item", roles={"about": 1.0})
    if _is_no_item_but_a_topic(mention, context):
        return replace(mention, kind="topic", roles={"asked": 1.0})
    is_pointed_at = mention.kind == "name" and mention.role in POINTING
    if named and (mention.kind in ("value", "topic") or is_pointed_at) and not senses:
        return replace(mention, kind="item")
    unlisted_wish = mention.kind in ("value", "item") and mention.role in WISHING and not (senses or named)
    if unlisted_wish and as_in_addresses(situation.snapshot, place_name(mention.text)):
        return replace(mention, kind="place")
    return mention


def _as_a_thing(mention: Mention, context: Context) -> Mention:
    role = "asked" if context.line.does(*QUESTIONS) else "want"
    return replace(mention, kind="topic", roles=mention.roles if mention.role in WISHING else {role: 1.0})


def _is_asked_about_by_name(mention: Mention, context: Context, is_a_whole_name: bool) -> bool:
    """Whether the model took an item's name, or part of one, for what is asked of the item in hand."""
    if any(other.kind == "item" for other in context.line.mentions):
        return False
    if is_a_whole_name:
        return mention.role in ("asked", "of")
    parts_of_names = [(match.start, match.end) for match in mention.matches if match.senses[0].kind == "item"]
    return mention.role == "asked" and (mention.start, mention.end) in parts_of_names


def _is_no_item_but_a_topic(mention: Mention, context: Context) -> bool:
    """As in "is the chowder any good?"."""
    if mention.kind != "item" or mention.role not in ("about", "asked") or not mention.text.islower():
        return False
    others = [other for other in context.line.mentions if other is not mention]
    is_judged = context.line.intents["ask"] >= _PERHAPS_ASKING and all(each.kind in ("cue", "topic") for each in others)
    is_pointed_at = not set(mention.words[1:]).isdisjoint(listed("pointers"))
    if not is_judged or is_pointed_at or items_meant(mention, context):
        return False
    return context.reviewed(topic_of(mention))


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
