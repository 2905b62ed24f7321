"""Correcting the model where the catalogue knows better: what kind of thing a mention is, and what it belongs to."""

from collections.abc import Sequence
from dataclasses import replace

from sentirank.reading.lines.tagging import Mention
from sentirank.reading.lines.wordlists import all_listed, any_listed
from sentirank.understanding.amounts import NAME_REACH, natural_role, read_amount
from sentirank.understanding.context import Context
from sentirank.understanding.items import Names
from sentirank.understanding.numbers import figures
from sentirank.understanding.places import as_in_addresses, place_name
from sentirank.understanding.senses import listed_senses

CURRENCY_SIGNS = frozenset("$€£¥₹")
SURE_OF_AN_ODD_LIMIT = 0.92  # such as a least price, where no word says "over" or "under"
_ONLY_NAMES = {"of": 1.0}


def mended(context: Context) -> Context:
    mentions = [_with_known_kind(mention, context) for mention in context.line.mentions if _says_anything(mention)]
    followers = [*mentions[1:], None]
    mentions = [_beside(mention, follower) for mention, follower in zip(mentions, followers, strict=False)]
    context = _with(mentions, context)
    return _with([_with_likely_role(mention, context) for mention in mentions], context)


def _with(mentions: Sequence[Mention], context: Context) -> Context:
    return replace(context, line=replace(context.line, mentions=mentions))


def _says_anything(mention: Mention) -> bool:
    return mention.kind not in ("value", "topic") or bool(mention.matches) or not all_listed("empty", mention.words)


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


def _with_likely_role(mention: Mention, context: Context) -> Mention:
    if mention.kind == "amount":
        return _with_natural_limit(mention, context)
    if mention.kind == "name" and mention.role == "of" and _measures_nothing(mention, context):
        return replace(mention, roles={"up": 1.0})
    return mention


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
