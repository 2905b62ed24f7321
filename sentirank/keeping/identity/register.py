"""A catalogue's items, as one source can refer to them. Each index is built when it is first needed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from sentirank.ingest.roster import spelling
from sentirank.keeping.identity.names import core
from sentirank.keeping.rules import Rules
from sentirank.records.identity import UNNAMED, KnownItem

Index = dict[str, list[KnownItem]]

_RARE_SHARE = 0.02  # of the items' names


class Register:
    def __init__(self, items: Sequence[KnownItem], rules: Rules) -> None:
        self.items, self._rules = items, rules
        self.by_id = {item.id: item for item in items}
        source = rules.source
        self.by_label = {item.identity.labels[source]: item for item in items if source in item.identity.labels}

    def labelled(self, label: str) -> KnownItem | None:
        """By the source's own id for it, or by the catalogue's where that cannot be mistaken for one."""
        if label in self.by_label:
            return self.by_label[label]
        source = self._rules.source
        is_catalogue_id = source == UNNAMED or self._rules.catalogue_ids or label.startswith(f"{source}:")
        return self._by_former_label.get(label) or (self.by_id.get(label) if is_catalogue_id else None)

    def named(self, spelled: str) -> list[KnownItem]:
        return self._within_reach(self._by_name.get(spelled, []))

    def once_named(self, spelled: str) -> list[KnownItem]:
        return self._within_reach(self._by_other_name.get(spelled, []))

    def named_alike(self, name: str) -> list[KnownItem]:
        """From any source."""
        return self._by_core.get(core(name), [])

    def has_id(self, label: str) -> bool:
        return self.labelled(label) is not None

    def knows(self, spelled: str) -> bool:
        return bool(self.named(spelled) or self.once_named(spelled))

    def has_namesakes(self, spelled: str) -> bool:
        return len(self.named(spelled)) > 1

    def is_rare(self, word: str) -> bool:
        return self._word_counts[word] <= max(1, _RARE_SHARE * len(self.items))

    def _within_reach(self, namesakes: list[KnownItem]) -> list[KnownItem]:
        own = [item for item in namesakes if self._rules.source in item.identity.labels]
        reaches_all = self._rules.source == UNNAMED or self._rules.match_names
        return namesakes if reaches_all and not own else own

    @cached_property
    def _by_former_label(self) -> dict[str, KnownItem]:
        source = self._rules.source
        return {
            each.identity.former_labels[source]: each for each in self.items if source in each.identity.former_labels
        }

    @cached_property
    def _by_name(self) -> Index:
        return self._index(lambda item: [spelling(item.name)])

    @cached_property
    def _by_other_name(self) -> Index:
        def others(item: KnownItem) -> Iterable[str]:
            label = item.identity.labels.get(self._rules.source, item.name)
            return map(spelling, [label, *item.identity.other_names])

        return self._index(others)

    @cached_property
    def _by_core(self) -> Index:
        return self._index(lambda item: map(core, item.names))

    @cached_property
    def _word_counts(self) -> Counter[str]:
        return Counter(word for item in self.items for word in set(core(item.name).split()))

    def _index(self, keys_of: Callable[[KnownItem], Iterable[str]]) -> Index:
        index: Index = defaultdict(list)
        for item in self.items:
            for key in set(keys_of(item)):
                index[key].append(item)
        return index
