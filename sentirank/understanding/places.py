"""Where a person means: coordinates, an item, an area, words from the addresses, or where they are."""

from collections.abc import Sequence

import numpy as np

from sentirank.domain.spelling import plain
from sentirank.keeping.snapshot import Snapshot
from sentirank.reading.lines.tagging import Mention
from sentirank.reading.lines.vocabulary import Sense
from sentirank.reading.lines.wordlists import all_listed, listed, table, without_leading
from sentirank.records.criteria import ADDRESS, DISTANCE, TOPIC_PREFIX
from sentirank.records.item import Point
from sentirank.understanding.acts import Act, Drop, Locate, Refuse, Unknown, Want
from sentirank.understanding.context import Context
from sentirank.understanding.items import Names, has_value

SHORTEST_ADDRESS = 2  # characters, as in "W5"


def place_acts(mention: Mention, role: str, context: Context) -> list[Act]:
    snapshot, name = context.situation.snapshot, place_name(mention.text)
    if is_here(mention):
        return [Drop(DISTANCE)] if role in ("drop", "refuse") else [Locate()]
    if role == "near" and (origin := locate(mention.text, context, regions=_measures(context))):
        return [origin]
    if sense := area_named(name, context):
        return [_wish(role, sense.criterion, sense.value)]
    if in_address := as_in_addresses(snapshot, name):
        origin = locate(mention.text, context, regions=True) if role == "near" else None
        return [origin or _wish(role, ADDRESS, in_address)]
    if role == "drop":
        return [Drop(TOPIC_PREFIX + name if name in context.situation.profile.topics else DISTANCE)]
    if _is_whole_catalogue(name, context) or name in listed("whole_town"):
        return []  # "a curry in London", of london-restaurants
    if role != "refuse" and (key := Names.of(snapshot).exactly(name)):
        return [at_item(snapshot, key)]
    # Reviewers can tell what is near "the beach". That they mention "Paris" does not put an item there.
    landmark = mention.words[0] in listed("articles") or (role == "near" and mention.text.islower())
    if landmark and role != "refuse" and not _measures(context) and context.reviewed(name):
        return [Want(TOPIC_PREFIX + name, soft=role == "prefer")]
    return [Unknown(mention.text, "place")]


def is_here(mention: Mention) -> bool:
    return all_listed("here", filter(str.isalpha, mention.words)) and mention.words[-1].isalpha()


def place_name(text: str) -> str:
    return " ".join(without_leading("before_place", plain(text).split()))


def locate(text: str, context: Context, regions: bool) -> Locate | None:
    """With `regions`, an area or a street stands for the middle of the items in it."""
    from sentirank.ingest.locations import coordinates  # slow to import

    snapshot, name = context.situation.snapshot, place_name(text)
    if point := coordinates(text):
        north, east = point
        return Locate(text, (north, east))
    names, in_address = Names.of(snapshot), as_in_addresses(snapshot, name)
    area = area_named(name, context)
    key = names.exactly(name) if in_address or area else names.loosely(name, context.situation.shown)
    if key and ((item := at_item(snapshot, key)).point or names.exactly(name)):
        return item
    inside: Sequence[int] = ()
    if regions and area:
        inside = [n for n, item in enumerate(snapshot.items) if has_value(item, area, context)]
    elif regions and in_address:
        inside = _holding(snapshot, in_address)
    middle = _middle(snapshot, inside)
    return Locate(name, middle) if middle else None


def at_item(snapshot: Snapshot, key: str) -> Locate:
    position = snapshot.position[key]
    return Locate(snapshot.items[position].name, _middle(snapshot, [position]))


def area_named(name: str, context: Context) -> Sense | None:
    """The value that these words are, such as "centre" for "the town centre"."""
    vocabulary = context.glossary.vocabulary
    bare = [word for word in name.split() if word not in listed("around_area")]
    spellings = [name, " ".join(bare)]
    if len(bare) > 1 and _is_whole_catalogue(" ".join(bare[1:]), context):  # "north Leeds", but not "West Ham"
        spellings.append(bare[0])
    senses = [sense for text in spellings for sense in vocabulary.senses(text) if sense.kind == "value"]
    return next((sense for sense in senses if not context.domain.attributes[sense.criterion].tags), None)


def as_in_addresses(snapshot: Snapshot, name: str) -> str | None:
    """The words as some address spells them: "harbour road" for "harbour rd"."""
    short = table("street_spellings")
    long = {whole: abbreviation for abbreviation, whole in short.items()}
    spellings = [" ".join(other.get(word, word) for word in name.split()) for other in ({}, short, long)]
    return next((each for each in spellings if len(each) >= SHORTEST_ADDRESS and _holding(snapshot, each)), None)


def _is_whole_catalogue(name: str, context: Context) -> bool:
    """Whether the catalogue is named after it, or most items lie in it."""
    snapshot = context.situation.snapshot
    if set(name.split()) <= set(plain(snapshot.name).split()):
        return True
    values = [sense for sense in context.glossary.vocabulary.senses(name) if sense.kind == "value"]
    having = sum(has_value(item, values[0], context) for item in snapshot.items) if values else 0
    return max(having, len(_holding(snapshot, name))) > len(snapshot.items) / 2


def _measures(context: Context) -> bool:
    """Whether the line needs a point to measure from, as "within 2 km of the centre" does."""
    units = table("distance_units")
    amounts = (mention for mention in context.line.mentions if mention.kind == "amount")
    return context.situation.asking == "origin" or any(word in units for each in amounts for word in each.words)


def _wish(role: str, criterion: str, value: str) -> Act:
    if role in ("refuse", "drop"):
        return (Refuse if role == "refuse" else Drop)(criterion, (value,))
    return Want(criterion, (value,), soft=role == "prefer", widens=role == "also")


def _holding(snapshot: Snapshot, words: str) -> list[int]:
    addresses = snapshot.remember("addresses", lambda: [*map(snapshot.facts.address_in_words, snapshot.items)])
    wanted = f" {words} "
    return [position for position, address in enumerate(addresses) if wanted in address]


def _middle(snapshot: Snapshot, positions: Sequence[int]) -> tuple[float, float] | None:
    located = (snapshot.items[position].attributes.get(snapshot.domain.location or "") for position in positions)
    if not (points := [point for point in located if isinstance(point, Point)]):
        return None
    north, east = np.median(points, axis=0).round(6).tolist()
    return north, east
