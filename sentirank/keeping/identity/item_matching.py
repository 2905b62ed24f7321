"""Finding the stored item that each of a file's items is: by id, then by name, then by name and place."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from sentirank.ingest.roster import spelling
from sentirank.keeping.identity.names import has_own_id, is_numbered, known_by_name_alone
from sentirank.keeping.identity.places import Agreement, Place, compare
from sentirank.keeping.identity.register import Register
from sentirank.keeping.identity.renames import GivenReviews, StoredReviews, renamed
from sentirank.keeping.rules import Rules
from sentirank.records.identity import KnownItem
from sentirank.records.item_update import ItemUpdate

Fits = Callable[[ItemUpdate, KnownItem], bool]


class By(Enum):
    LABEL = auto()
    NAME = auto()
    PLACE = auto()
    REVIEWS = auto()


class Match(NamedTuple):
    known: KnownItem
    by: By


class ItemMatching:
    def __init__(self, register: Register, rules: Rules, location: str | None, updates: Sequence[ItemUpdate]) -> None:
        self._register, self._source, self._location = register, rules.source, location
        self._trusts_ids = rules.by_program
        self._taken: set[str] = set()
        self.matches: dict[str, Match] = {}
        """By the file's label."""
        self.ambiguous: set[str] = set()
        """Labels that several stored items answer to."""
        self.maybe_meant: set[str] = set()
        """The ids of those items."""
        if not register.items:
            return
        self._by_label(updates)
        if not rules.by_program:
            numbers = [update for update in self._unmatched(updates) if update.id.isdigit() and has_own_id(update)]
            self._pair(numbers, self._with_other_zeros, lambda *_: True, By.LABEL)
        for stored_as in (register.named, register.once_named):
            for spelled, namesakes in self._unmatched_by_name(updates).items():
                self._by_name(namesakes, stored_as(spelled))
        self._pair(self._unmatched(updates), self._named_alike, self._same_place, By.PLACE)

    def by_reviews(self, updates: Sequence[ItemUpdate], given: GivenReviews, stored: StoredReviews) -> None:
        """For what is still unmatched. It reads stored reviews, so it is a step of its own."""
        new = [update for update in self._unmatched(updates) if not has_own_id(update)]
        present = {match.known.id for match in self.matches.values()}
        absent = [item for item in self._register.by_label.values() if item.id not in present] if new else []
        found = [pair for pair in renamed(new, absent, given, stored) if self._not_elsewhere(*pair)]
        suitors = Counter(known.id for _, known in found)
        for update, known in found:
            if suitors[known.id] == 1:
                self._settle(update, known, By.REVIEWS)

    def agreement(self, update: ItemUpdate, known: KnownItem) -> Agreement:
        return compare(Place.of(update, self._location), Place.of(known, self._location))

    def _by_label(self, updates: Iterable[ItemUpdate]) -> None:
        for update in updates:
            known = self._register.labelled(update.id)
            if known and (has_own_id(update) or self._name_is_enough(update, known)):
                self._settle(update, known, By.LABEL)

    def _with_other_zeros(self, update: ItemUpdate) -> list[KnownItem]:
        """A spreadsheet turns "007" into 7."""
        alike = self._register.once_named(spelling(update.id))
        return [known for known in alike if known.identity.labels.get(self._source, known.id).isdigit()]

    def _name_is_enough(self, update: ItemUpdate, known: KnownItem) -> bool:
        """Namesakes are numbered afresh in each file, and a name that was given up may be another's by now."""
        if is_numbered(update) or self.agreement(update, known) is Agreement.CONFLICT:
            return False
        return update.id == known.name or not self._register.named(spelling(update.id))

    def _by_name(self, namesakes: list[ItemUpdate], stored: list[KnownItem]) -> None:
        def candidates(update: ItemUpdate) -> list[KnownItem]:
            # An item that has another id in this source is another item, whatever its name.
            if has_own_id(update):
                return [known for known in stored if known_by_name_alone(known, self._source)]
            return stored

        for fits in (self._same_place, self._same_facts, self._not_elsewhere, self._same_label):
            self._pair(self._unmatched(namesakes), candidates, fits, By.NAME)
        for update in self._unmatched(namesakes):
            free = self._free(update, candidates(update))
            if has_own_id(update) or not free:
                continue
            if any(self._not_elsewhere(update, known) for known in free):
                self.ambiguous.add(update.id)
                self.maybe_meant.update(known.id for known in free)
            elif len(namesakes) == len(stored) == 1:  # it has moved, unless the file as a whole says otherwise
                self._settle(update, free[0], By.NAME)

    def _named_alike(self, update: ItemUpdate) -> list[KnownItem]:
        """A site may give a place a new id. A program that does so means a new item, and will ask for it by that id."""

        def could_be(known: KnownItem) -> bool:
            has_other_id = self._source in known.identity.labels and not known_by_name_alone(known, self._source)
            return not (self._trusts_ids and has_other_id and has_own_id(update))

        return list(filter(could_be, self._register.named_alike(update.name or update.id)))

    def _pair(
        self, updates: list[ItemUpdate], candidates: Callable[[ItemUpdate], list[KnownItem]], fits: Fits, by: By
    ) -> None:
        """Only those that fit each other and nothing else, so that the order of rows decides nothing."""
        fitting = [[known for known in self._free(each, candidates(each)) if fits(each, known)] for each in updates]
        suitors = Counter(known.id for found in fitting for known in found)
        for update, found in zip(updates, fitting, strict=True):
            if len(found) == 1 and (suitors[found[0].id] == 1 or _only_refers(update)):
                self._settle(update, found[0], by)

    def _same_place(self, update: ItemUpdate, known: KnownItem) -> bool:
        return self.agreement(update, known) is Agreement.AGREE

    def _not_elsewhere(self, update: ItemUpdate, known: KnownItem) -> bool:
        return self.agreement(update, known) is not Agreement.CONFLICT

    def _same_facts(self, update: ItemUpdate, known: KnownItem) -> bool:
        given = {name: value for name, value in update.attributes.items() if value is not None}
        same = all(known.attributes.get(name) == value for name, value in given.items())
        return bool(given) and same and self._not_elsewhere(update, known)

    def _same_label(self, update: ItemUpdate, known: KnownItem) -> bool:
        return known.identity.labels.get(self._source) == update.id and self._not_elsewhere(update, known)

    def _free(self, update: ItemUpdate, candidates: list[KnownItem]) -> list[KnownItem]:
        return candidates if _only_refers(update) else [each for each in candidates if each.id not in self._taken]

    def _settle(self, update: ItemUpdate, known: KnownItem, by: By) -> None:
        self.matches[update.id] = Match(known, by)
        if not _only_refers(update):
            self._taken.add(known.id)

    def _unmatched(self, updates: Iterable[ItemUpdate]) -> list[ItemUpdate]:
        return [update for update in updates if update.id not in self.matches and update.id not in self.ambiguous]

    def _unmatched_by_name(self, updates: Iterable[ItemUpdate]) -> dict[str, list[ItemUpdate]]:
        groups = defaultdict(list)
        for update in self._unmatched(updates):
            if not update.identity and (update.name or not has_own_id(update)):
                groups[spelling(update.name or update.id)].append(update)
        return groups


def _only_refers(update: ItemUpdate) -> bool:
    """Reviews may call one item by several labels, but two rows of items are two items."""
    return update.implied and not has_own_id(update)
