"""A stored item, after what a file says of it."""

import json
from collections import Counter
from dataclasses import replace
from typing import Any

from sentirank.ingest.roster import spelling
from sentirank.keeping.identity.names import has_own_id, is_nameless
from sentirank.records.identity import KnownItem
from sentirank.records.item_update import ItemUpdate

_MOST_OTHER_NAMES = 20
_DERIVED = ("schedule", "spellings")  # details that have no cell of their own


def with_name(known: KnownItem, update: ItemUpdate, may_rename: bool, is_sure: bool) -> KnownItem:
    """A name that is not taken is still remembered, so that the item is found by it.

    `is_sure` says that more than the name shows the two to be one item.
    """
    given = update.name or (update.id if update.implied else None)
    if given is None or given == known.name or (given == update.id and has_own_id(update)):
        return known
    if update.implied and not is_sure and spelling(given) in map(spelling, [known.id, *known.identity.labels.values()]):
        return known  # it is the item's id, and no name
    if is_nameless(known) and has_own_id(update):
        return replace(known, name=given)
    was_given_up = spelling(given) != spelling(known.name) and spelling(given) in map(spelling, known.names)
    renames = is_sure or not was_given_up
    if update.implied:  # reviews rename only what reviews named, and old ones bring no old name back
        renames = known.identity.implied and is_sure and not was_given_up
    name = given if renames and may_rename else known.name
    others = {spelling(each): each for each in (given, *known.identity.other_names, known.name)}
    others.pop(spelling(name))
    kept = sorted(others.values())[:_MOST_OTHER_NAMES]
    return replace(known, name=name, identity=replace(known.identity, other_names=kept))


def with_facts(known: KnownItem, update: ItemUpdate, may_clear: bool, kept: Counter[str]) -> KnownItem:
    """`kept` counts, by field, the stored values that stay because their cell was empty."""
    only_fills = update.implied and not known.identity.implied
    cleared = update.nulls if may_clear else set()
    details = dict(update.details)
    if "hours" in cleared:
        cleared = cleared | {"schedule"}
    elif "schedule" in known.details and "hours" in details and not details.get("schedule"):
        details["hours"] = None  # they cannot be read

    def merged(stored: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
        filled = {key: value for key, value in given.items() if value is not None}
        if only_fills:
            return filled | stored
        kept.update(key for key in given.keys() - filled.keys() - cleared if key in stored and key not in _DERIVED)
        return {key: value for key, value in stored.items() if key not in cleared} | filled

    attributes, details = merged(known.attributes, update.attributes), merged(known.details, details)
    if details.get("closed") is False:
        del details["closed"]
    identity = replace(known.identity, implied=known.identity.implied and update.implied)
    attributes, details = json.loads(json.dumps([attributes, details]))  # as they will be read back
    return KnownItem(known.id, known.name, identity, attributes, details, merged(known.rest, update.rest))
