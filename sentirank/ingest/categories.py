"""Categorical attributes: from their own column, from lists of tags, and from columns that say yes."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from sentirank.domain.schema import Attribute, Definition
from sentirank.domain.spelling import column_words, plain
from sentirank.ingest.cells import as_list, yes_or_no
from sentirank.ingest.datasets import Row
from sentirank.ingest.vocabulary import pattern, word_set

_LONGEST_TAG = 4  # words; a longer one that the domain does not know is a sentence


def categories(cell: Any, attribute: Attribute) -> list[str] | None:
    return sorted({_category(text, attribute) for text in as_list(cell)} - {""}) or None


def _category(text: str, attribute: Attribute) -> str:
    if (known := _known(text, attribute)) is not None:
        return known
    return "" if attribute.tags and pattern("denied").search(text) else plain(text)


def _known(text: str, attribute: Attribute) -> str | None:
    """ "Thai restaurant" is "thai", where the attribute ignores "restaurant"."""
    if (known := attribute.lexicon.known(text)) is not None:
        return known
    start, _, last = plain(text).rpartition(" ")
    return attribute.lexicon.known(start) if start and attribute.lexicon.known(last) == "" else None


@lru_cache(maxsize=10_000)
def lists_tags(column: str) -> bool:
    """ "categories", "Amenities 2" and "about.Offerings" do."""
    parts = (column_words(part).rstrip("0123456789 ") for part in column.split("."))
    return any(part in word_set("tags") for part in parts)


class Tagger:
    """Finds the categorical values that a row implies, outside their own columns."""

    def __init__(self, domain: Definition, columns: Mapping[str, str]) -> None:
        self._attributes = {name: each for name, each in domain.attributes.items() if each.kind == "categorical"}
        self._columns = columns
        self._busy = {column for field, column in columns.items() if field != "types"}
        self._within: dict[tuple[str, str], list[str]] = {}
        self.consulted: set[str] = set()
        """The columns in which something was found."""

    def complete(self, values: dict[str, Any], row: Row, cells: Row) -> None:
        """`values` are an item's attributes so far, and `cells` its matched cells by field."""
        loose, flags = self._loose_tags(row)
        listed = [
            (self._columns.get(name, ""), tag)
            for name, attribute in self._attributes.items()
            if attribute.values or attribute.children
            for tag in as_list(cells.get(name))
        ]
        for name, attribute in self._attributes.items():
            own = values.get(name) or []
            found = {value for value in own if self._belongs_under(name, value)}
            if attribute.tags:
                found |= self._noted((column, v) for column, tag in loose + flags + listed for v in self._in(name, tag))
            elif attribute.children and not own:
                found |= self._noted((column, v) for column, tag in loose if (v := _known(tag, attribute)))
            if found or own:
                values[name] = sorted(found) or None

    def _loose_tags(self, row: Row) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
        """Each with its column: the tags of lists, and the names of columns that say yes."""
        loose, flags = [], []
        for column, cell in row.items():
            if not cell or column in self._busy:
                continue
            if (said := yes_or_no(cell)) is True:
                flags.append((column, column_words(column)))
            elif said is None and (lists_tags(column) or column == self._columns.get("types")):
                loose += [(column, tag) for tag in as_list(cell)]
        return loose, flags

    def _noted(self, found: Iterable[tuple[str, str]]) -> set[str]:
        pairs = list(found)
        self.consulted.update(column for column, _ in pairs)
        return {value for _, value in pairs}

    def _in(self, name: str, tag: str) -> list[str]:
        if (name, tag) not in self._within:
            lexicon = self._attributes[name].lexicon
            denied = pattern("denied").search(tag) and not lexicon.known(tag)
            self._within[name, tag] = [] if denied else lexicon.within(tag)
        return self._within[name, tag]

    def _belongs_under(self, name: str, value: str) -> bool:
        """ "Vegetarian Friendly" among the cuisines is a diet, not a cuisine."""
        attribute = self._attributes[name]
        if not (attribute.tags or attribute.children):
            return True  # a place may well be called "Spa" or "Hell's Kitchen"
        if attribute.tags and len(value.split()) > _LONGEST_TAG:
            return False
        others = (other for other, each in self._attributes.items() if each.tags and other != name)
        return bool(self._in(name, value)) or not any(self._in(other, value) for other in others)
