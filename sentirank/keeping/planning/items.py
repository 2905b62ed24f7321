"""What an import would do to a catalogue's items."""

from collections import Counter
from dataclasses import replace

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import column_words
from sentirank.keeping.identity import names
from sentirank.keeping.identity.clashes import ItemClashes
from sentirank.keeping.identity.item_matching import By, ItemMatching, Match
from sentirank.keeping.identity.item_merging import with_facts, with_name
from sentirank.keeping.identity.labels import Labels
from sentirank.keeping.identity.register import Register
from sentirank.keeping.identity.vocabulary import say
from sentirank.keeping.planning.contents import Contents
from sentirank.keeping.planning.incoming import Incoming
from sentirank.keeping.result import Changes, Rename
from sentirank.keeping.rules import Rules
from sentirank.records.identity import UNNAMED, KnownItem
from sentirank.records.item_update import ItemUpdate
from sentirank.support.errors import SentiRankError


class ItemPlan:
    def __init__(self, contents: Contents, incoming: Incoming, domain: Domain, rules: Rules) -> None:
        self._incoming, self._rules = incoming, rules
        self._register = register = Register(contents.items, rules)
        self._labels = Labels(register.items, rules.source)
        self.ids: dict[str, str] = {}
        """The catalogue's id for each of the file's labels, but the ambiguous."""
        self.after: dict[str, KnownItem] = {}
        """Every item that the import touches, as it would leave it."""
        self.removed: list[KnownItem] = []
        self.dropped: list[str] = []
        """The ids of items that the source no longer lists. Some stay, for the sake of another source."""
        self.kept = Counter[str]()
        self.kept_apart: list[str] = []
        """Items that have just got the name of another source's, and were not joined with it."""

        matching = ItemMatching(register, rules, domain.location, incoming.items)
        if not rules.by_program:
            reviewed = [update for update in incoming.items if update.id in incoming.reviewed]
            matching.by_reviews(reviewed, incoming.reviews_of, contents.published_reviews_of)
        self.ambiguous = matching.ambiguous
        self.maybe_meant = matching.maybe_meant
        if not rules.yes:
            self._check(matching, domain)
        # Those with ids of their own go first, so that no name standing in for an id takes one.
        for update in sorted(incoming.items, key=lambda each: (each.implied, not names.has_own_id(each))):
            if match := matching.matches.get(update.id):
                self._update(update, match)
            elif update.id not in self.ambiguous:
                self._add(update)
        if rules.replace:
            self._drop_the_rest(contents)

    @property
    def changed(self) -> list[KnownItem]:
        return [item for item in self.after.values() if item != self._register.by_id.get(item.id)]

    @property
    def changes(self) -> Changes:
        changed = self.changed
        added = sum(item.id not in self._register.by_id for item in changed)
        return Changes(added, len(changed) - added, len(self.after) - len(changed), len(self.removed))

    @property
    def renames(self) -> list[Rename]:
        pairs = ((self._register.by_id.get(item.id), item) for item in self.after.values())
        return [Rename(new.id, old.name, new.name) for old, new in pairs if old and old.name not in (new.name, old.id)]

    @property
    def outcome(self) -> list[KnownItem]:
        """All the catalogue's items, once the import is published."""
        removed = {item.id for item in self.removed}
        return [item for key, item in sorted((self._register.by_id | self.after).items()) if key not in removed]

    def name_of(self, item_id: str) -> str:
        return (self._register.by_id.get(item_id) or self.after[item_id]).name

    def _check(self, matching: ItemMatching, domain: Domain) -> None:
        clashes = ItemClashes(self._register, domain.location)
        for update in self._incoming.items:
            if match := matching.matches.get(update.id):
                clashes.see(match.known, update)
        clashes.check()

    def _update(self, update: ItemUpdate, match: Match) -> None:
        source = self._rules.source
        item = self.after.get(match.known.id, match.known)
        labels = item.identity.labels
        brings_label = self._brings_a_label(update, match)
        by_catalogue_id = match.by is By.LABEL and labels.get(source) != update.id and not brings_label
        # The name is the first source's to change, or two sites' spellings would take turns.
        may_rename = by_catalogue_id or source == next(iter(labels))
        item = with_name(item, update, may_rename, is_sure=names.has_own_id(update) or match.by is By.REVIEWS)
        item = with_facts(item, update, self._rules.by_program, self.kept)
        if names.is_nameless(match.known) and item.name != match.known.name:
            self._note_namesakes(item)  # it has an id of its own by now, and ids stay
        if brings_label:
            item = replace(item, identity=item.identity.with_label(source, self._labels.label(update, item.id)))
        self.ids[update.id], self.after[item.id] = item.id, item

    def _brings_a_label(self, update: ItemUpdate, match: Match) -> bool:
        labels = match.known.identity.labels
        if match.by is By.LABEL:  # the source that gave the item its id may have dropped it, and now lists it again
            is_anothers = any(update.id in (label, f"{source}:{label}") for source, label in labels.items())
            return not (is_anothers or update.implied or self._rules.by_program or self._rules.source in labels)
        if names.has_own_id(update):
            return True
        return self._rules.source not in labels and (match.by is By.PLACE or self._rules.source != UNNAMED)

    def _add(self, update: ItemUpdate) -> None:
        if self._rules.by_program and update.implied and not self._is_named(update):
            raise SentiRankError(say("item.unknown", id=update.id))
        item_id, identity = self._labels.new(update)
        item = KnownItem(item_id, update.name or update.id, identity)
        item = replace(with_facts(item, update, may_clear=False, kept=Counter()), identity=identity)
        self.ids[update.id], self.after[item.id] = item.id, item
        if not update.identity:
            self._note_namesakes(item)

    def _note_namesakes(self, item: KnownItem) -> None:
        if any(self._rules.source not in other.identity.labels for other in self._register.named_alike(item.name)):
            self.kept_apart.append(item.name)

    def _is_named(self, update: ItemUpdate) -> bool:
        """Whether a program's review gives the name of its item, and not just an id that may be mistyped."""
        files = self._incoming.files
        column = files.review_columns["item"]
        if update.name and (files.item_columns.get("name") != column or column_words(column) != "item"):
            return True
        reads_as_a_name = " " in update.id and update.id[0].isupper()
        return reads_as_a_name and not any(names.is_misspelling(update.id, each.name) for each in self._register.items)

    def _drop_the_rest(self, contents: Contents) -> None:
        incoming = self._incoming
        for item in self._register.items:
            labels = item.identity.labels
            was_only_reviewed = item.identity.implied and not incoming.options.item
            is_ours = not incoming.sources.isdisjoint(labels) and (incoming.has_items or was_only_reviewed)
            if not is_ours or item.id in self.after or item.id in self.maybe_meant:
                continue
            self.dropped.append(item.id)
            if (identity := item.identity.without(incoming.sources)).labels:
                self.after[item.id] = replace(item, identity=identity)
            elif contents.review_sources(item.id) <= incoming.sources:
                self.removed.append(item)
