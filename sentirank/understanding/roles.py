"""Correcting the model's roles by what it cannot see: the wishes so far, and what each criterion is."""

from collections.abc import Mapping, Sequence

from sentirank.reading.lines.tagging import Mention
from sentirank.reading.lines.wordlists import any_listed, listed
from sentirank.understanding.amounts import NAME_REACH, natural_role, read_amount
from sentirank.understanding.context import Context
from sentirank.understanding.senses import listed_senses

WISHING = ("want", "prefer", "also")
POINTING = ("about", "like", "near", "choose")  # the roles of an item
SURE_OF_AN_ODD_LIMIT = 0.92  # such as a least price, where no word says "over" or "under"
CLEAR_ROLE = 0.6
# Factors on a role's odds.
LISTED_BUT_IDLE = 0.25  # a listed value is seldom typed for nothing
WISHED_AND_DROPPED = 4.0  # one that is wished already is seldom typed but to take it back

Roles = Mapping[str, float]


def likely_roles(mention: Mention, context: Context) -> Roles:
    if _only_drops(context.line.words):
        return {"drop": 1.0}
    if mention.kind in ("name", "term") and any_listed("same", mention.before[-1:]):
        return {"none": 1.0}  # "same budget"
    if mention.kind in ("amount", "term") and (end := _stated_end(mention, context)):
        return {end: 1.0}
    if mention.kind == "amount":
        return _with_natural_limit(mention, context)
    senses = listed_senses(mention, context)
    if senses and senses[0].kind == "value":
        return _of_listed_value(mention, [sense.value for sense in senses], context)
    if senses and senses[0].kind == "name":
        return _of_name(mention, {sense.criterion for sense in senses}, context)
    return mention.roles


def _only_drops(words: Sequence[str]) -> bool:
    """A wish is dropped by the words that it is shown in, whatever they say alone: "drop price at most 30"."""
    return words[0] in listed("drop") and not any_listed("after_dropping", words)


def _stated_end(mention: Mention, context: Context) -> str | None:
    """ "Medium or smaller" leaves no doubt, unless the line denies something."""
    following = context.line.words[mention.end : mention.end + 3]
    is_limit = mention.role in ("min", "max") and any_listed("or", following[:2])
    if not is_limit or any_listed("rejecting", context.line.words):
        return None
    if any_listed("or_less", following):
        return "max"
    return "min" if any_listed("or_more", following) else None


def _with_natural_limit(mention: Mention, context: Context) -> Roles:
    """With no word for a direction, "make that 350" is a most price and "make that 256 GB" a least storage."""
    amount = read_amount(mention, context)
    natural = natural_role(amount.criterion, context) if amount else None
    if not natural or any_listed("directions", (*mention.before, *mention.words, *mention.after)):
        return mention.roles
    odd = "min" if natural == "max" else "max"
    return moved(mention.roles, odd, natural) if mention.roles.get(odd, 0) < SURE_OF_AN_ODD_LIMIT else mention.roles


def _of_listed_value(mention: Mention, values: Sequence[str], context: Context) -> Roles:
    wishes = context.situation.profile.wishes.values()
    stated = {value for wish in wishes for value in (*wish.any, *wish.all, *wish.prefer, *wish.not_)}
    if not stated.isdisjoint(values):
        return _weighed(mention.roles, "drop", WISHED_AND_DROPPED)
    roles = _weighed(mention.roles, "none", LISTED_BUT_IDLE)
    # "Remove the pizza places" refuses them, as pizza is not among the wishes.
    removes = any_listed("removing", mention.before) and not any_listed("a_wish", mention.after)
    return moved(roles, "drop", "refuse") if removes else roles


def _of_name(mention: Mention, criteria: set[str], context: Context) -> Roles:
    follows_another = any(other.end == mention.start for other in context.line.mentions)
    if follows_another and mention.roles[mention.role] < CLEAR_ROLE:
        return {"of": 1.0}  # "the cheapest bed"
    # In "long battery life under $500", the amount is not the battery's, so that is a wish of its own.
    beside = context.line.neighbours(mention, NAME_REACH)
    amounts = [read_amount(other, context) if other.kind == "amount" else None for other in beside]
    unmeasured = bool(amounts) and all(amount and amount.criterion not in criteria for amount in amounts)
    if mention.role == "of" and mention.before and unmeasured and context.price not in criteria:
        return {"up": 1.0}
    return mention.roles


def moved(roles: Roles, source: str, target: str) -> Roles:
    """The same chances, with one role's given to another."""
    return {**roles, source: 0.0, target: roles.get(target, 0) + roles.get(source, 0)}


def _weighed(roles: Roles, role: str, factor: float) -> Roles:
    odds = {**roles, role: roles.get(role, 0) * factor}
    total = sum(odds.values())
    return {name: each / total for name, each in odds.items()}
