"""Giving new items ids that no other has."""

from collections.abc import Iterator, Sequence
from itertools import count

from sentirank.records.identity import UNNAMED, Identity, KnownItem
from sentirank.records.item_update import ItemUpdate


class Labels:
    """The unnamed source's labels and the catalogue's ids are one set, since a caller may use either."""

    def __init__(self, items: Sequence[KnownItem], source: str) -> None:
        self._source = source
        self._used = {pair for item in items for pair in item.identity.labels.items()}
        self._used |= {(UNNAMED, item.id) for item in items}
        self._is_first_source = not items or any(item.identity.labels.get(source) == item.id for item in items)

    def new(self, update: ItemUpdate) -> tuple[str, Identity]:
        """The first source's ids are the catalogue's. A later one's are marked with its name."""
        label = self.label(update)
        identity = Identity({self._source: label}, implied=update.implied)
        if self._source == UNNAMED:
            return label, self._exported(update, label) or identity
        marked = f"{self._source}:{label}"
        is_bare = self._is_first_source and (UNNAMED, label) not in self._used
        return self._take(UNNAMED, label if is_bare else marked, marked), identity

    def label(self, update: ItemUpdate, item_id: str | None = None) -> str:
        """For the source to call an item by. A name that stands in for an id may need a number."""
        if self._source == UNNAMED and update.id == item_id:
            return update.id
        return self._take(self._source, update.id, update.name or update.id)

    def _exported(self, update: ItemUpdate, item_id: str) -> Identity | None:
        """An export's item keeps the labels of its sources, unless other items have them."""
        labels = set(update.identity.labels.items()) - {(UNNAMED, item_id)} if update.identity else set()
        if not self._used.isdisjoint(labels):
            return None
        self._used |= labels
        return update.identity

    def _take(self, source: str, wanted: str, stem: str) -> str:
        label = next(each for each in _choices(wanted, stem) if (source, each) not in self._used)
        self._used.add((source, label))
        return label


def _choices(wanted: str, stem: str) -> Iterator[str]:
    yield wanted
    yield from (f"{stem} ({number})" for number in count(2))
