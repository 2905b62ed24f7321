"""Comparing the names of items."""

import re
from collections.abc import Callable

from sentirank.ingest.roster import spelling
from sentirank.keeping.identity.vocabulary import word_set
from sentirank.records.identity import KnownItem
from sentirank.records.item_update import ItemUpdate

_NUMBERED = re.compile(r" \(\d+\)$")  # how namesakes that have no id are told apart
_TYPO_SIMILARITY = 85  # of 100
_SHORTEST_TELLING_WORD = 3


def has_own_id(update: ItemUpdate) -> bool:
    """Whether its label is an id, and not its name standing in for one. A review's bare label may be either."""
    if update.identity:
        return True
    if update.name is None:
        return not update.implied
    return not _is_name(update.id, update.name)


def known_by_name_alone(known: KnownItem, source: str) -> bool:
    """Whether the source, or failing that the one that brought it, has given it no id."""
    labels = known.identity.labels
    label = labels.get(source) or next(iter(labels.values()))
    return any(_is_name(label, name) for name in known.names)


def is_nameless(known: KnownItem) -> bool:
    """Whether its id stands in for its name."""
    return " " not in known.name and known.name in known.identity.labels.values()


def is_numbered(update: ItemUpdate) -> bool:
    return update.name not in (None, update.id) and not has_own_id(update)


def core(name: str) -> str:
    """A name without the words that sites add and drop at will."""
    spelled = spelling(name)
    return " ".join(word for word in spelled.split() if word not in word_set("optional")) or spelled


def is_misspelling(one: str, other: str) -> bool:
    from rapidfuzz.fuzz import ratio

    return _numbers(one) == _numbers(other) and ratio(core(one), core(other)) >= _TYPO_SIMILARITY


def differs_by_added_words(one: str, other: str) -> bool:
    fewer, more = sorted((set(core(name).split()) for name in (one, other)), key=len)
    return fewer <= more and _numbers(one) == _numbers(other)


def could_be_renamed(old: str, new: str, is_rare: Callable[[str], bool]) -> bool:
    """By a word that says which place this is. "Galaxy S9" and "Galaxy S10" share none."""
    if _numbers(old) and _numbers(new) and _numbers(old) != _numbers(new):
        return False
    before, after = set(core(old).split()), set(core(new).split())
    telling = {word for word in before & after if len(word) >= _SHORTEST_TELLING_WORD} - word_set("commonplace")
    return before <= after or after <= before or any(map(is_rare, telling)) or is_misspelling(old, new)


def _is_name(label: str, name: str) -> bool:
    return label == name or spelling(name) in (spelling(label), spelling(_NUMBERED.sub("", label)))


def _numbers(name: str) -> list[str]:
    return re.findall(r"\d+", name)
