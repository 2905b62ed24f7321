"""What a catalogue's items record, taken together."""

from collections.abc import Sequence
from functools import cached_property

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import plain
from sentirank.domain.spread import Spread
from sentirank.records.item import Item


class Facts:
    def __init__(self, domain: Domain, items: Sequence[Item]) -> None:
        self._domain, self._items = domain, items
        self._addresses: dict[str | None, str] = {}

    def records(self, attribute: str | None) -> bool:
        """Whether any item has a value for it."""
        return attribute in self._attributes_in_use

    def values(self, attribute: str) -> frozenset[str]:
        """Every categorical value that some item has, or that covers one."""
        return self._values[attribute]

    def spread(self, attribute: str) -> Spread:
        return self._spreads[attribute]

    def spelling(self, value: str) -> str:
        """A categorical value as it is shown: "Samsung", "HTC"."""
        return self._spellings.get(value, value.title())

    def address_in_words(self, item: Item) -> str:
        """Plain, with a space at each end."""
        if item.address not in self._addresses:
            self._addresses[item.address] = f" {plain(item.address or '')} "
        return self._addresses[item.address]

    @cached_property
    def has_addresses(self) -> bool:
        return any(item.address is not None for item in self._items)

    @cached_property
    def has_links(self) -> bool:
        return any(item.link for item in self._items)

    @cached_property
    def has_hours(self) -> bool:
        """Whether any item's hours could be read."""
        return any(item.hours and item.hours.openings for item in self._items)

    @cached_property
    def _attributes_in_use(self) -> set[str]:
        return {name for item in self._items for name in item.attributes}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {plain(text): text for item in self._items for text in item.spellings}

    @cached_property
    def _spreads(self) -> dict[str, Spread]:
        return {
            name: Spread(attribute, [item.attributes.get(name) for item in self._items])
            for name, attribute in self._domain.attributes.items()
            if attribute.measured
        }

    @cached_property
    def _values(self) -> dict[str, frozenset[str]]:
        found = {}
        for name, attribute in self._domain.attributes.items():
            values = {value for item in self._items for value in attribute.listed(item.attributes.get(name))}
            found[name] = frozenset().union(*map(attribute.lexicon.lineage, values))
        return found
