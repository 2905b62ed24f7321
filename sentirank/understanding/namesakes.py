"""Telling an item from the thing that it is named after: The Garden from "a garden"."""

from sentirank.domain.spelling import plain
from sentirank.reading.lines.model import shipped_model
from sentirank.reading.lines.tagging import Mention
from sentirank.reading.lines.wordlists import any_listed
from sentirank.understanding.context import Context
from sentirank.understanding.items import Names
from sentirank.understanding.roles import POINTING
from sentirank.understanding.senses import topic_of


def item_named(mention: Mention, context: Context) -> str | None:
    """The item whose whole name it is, if the item is meant. It may search the reviews to tell."""
    key = bearer_of_name(mention, context)
    return None if key is None or _means_the_thing(mention, key, context) else key


def bearer_of_name(mention: Mention, context: Context) -> str | None:
    """The item whose whole name it is, meant or not."""
    return Names.of(context.situation.snapshot).exactly(mention.text, context.situation.shown)


def _means_the_thing(mention: Mention, key: str, context: Context) -> bool:
    situation = context.situation
    if not (mention.text.islower() and all(map(shipped_model().speller.is_word, mention.words))):
        return False
    if any_listed("indefinite", (*mention.before[-2:], mention.words[0])):
        name = plain(situation.snapshot.item(key).name)
        return not (any_listed("indefinite", name.split()[:1]) and name in plain(context.line.text))  # A Little Taste
    if mention.kind == "item" or mention.role in POINTING:
        return False
    if any_listed("having", mention.before[-1:]) or context.line.does("which"):
        return True
    in_hand = situation.focus or next(iter(situation.shown), None)
    if key in situation.shown or in_hand is None or mention.role not in ("asked", "of"):
        return False
    return bool(situation.snapshot.evidence.bearing_on(topic_of(mention), in_hand))
