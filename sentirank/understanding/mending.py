"""Correcting the model where the catalogue knows better: what kind of thing a mention is, and what it belongs to."""

from dataclasses import replace

from sentirank.reading.lines.tagging import Mention
from sentirank.reading.lines.wordlists import all_listed
from sentirank.understanding.context import Context
from sentirank.understanding.items import Names
from sentirank.understanding.numbers import figures
from sentirank.understanding.places import as_in_addresses, place_name
from sentirank.understanding.senses import listed_senses

CURRENCY_SIGNS = frozenset("$€£¥₹")
_ONLY_NAMES = {"of": 1.0}


def mended(context: Context) -> Context:
    mentions = [_with_known_kind(mention, context) for mention in context.line.mentions]
    followers = [*mentions[1:], None]
    mentions = [_beside(mention, follower) for mention, follower in zip(mentions, followers, strict=False)]
    return replace(context, line=replace(context.line, mentions=mentions))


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
        if kind == "name" and mention.kind == "amount" and not figures(mention.words):
            return replace(mention, kind=kind, roles=_ONLY_NAMES)
    if mention.kind in ("value", "topic") and not senses:
        if named:
            return replace(mention, kind="item")
        if mention.kind == "value" and as_in_addresses(situation.snapshot, place_name(mention.text)):
            return replace(mention, kind="place")
    return mention


def _beside(mention: Mention, follower: Mention | None) -> Mention:
    """In "a star rating of 3", the name only says what the amount measures."""
    joined = follower and follower.start - mention.end == len(mention.after) and mention.after
    if follower and joined and (mention.kind, follower.kind) == ("name", "amount") and all_listed("of", mention.after):
        return replace(mention, roles=_ONLY_NAMES)
    return mention
