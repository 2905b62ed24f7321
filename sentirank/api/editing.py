"""The side of a catalogue that is stored: its latest snapshot, and the ways to change it."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sentirank.api.analysers import with_torch
from sentirank.domain.domain import Domain
from sentirank.ingest.cells import as_id
from sentirank.ingest.dates import Order
from sentirank.keeping.jobs import AnalysisOptions
from sentirank.keeping.library import Library
from sentirank.keeping.result import ImportResult
from sentirank.keeping.rules import Rules
from sentirank.keeping.snapshot import Snapshot
from sentirank.records.identity import UNNAMED

if TYPE_CHECKING:
    from sentirank.keeping.history import Entry


class Editable:
    def __init__(self, name: str, db: str | None = None) -> None:
        self.name, self._library = name, Library(db)
        self._latest = self._library.open(name)

    def __repr__(self) -> str:
        return f"<Catalogue {self.name!r}>"

    @property
    def domain(self) -> Domain:
        return self._latest.held.domain

    @property
    def currency(self) -> str | None:
        """The ISO code of its prices, where that is known."""
        return self.snapshot().currency

    @property
    def stale(self) -> bool:
        """Whether `refresh` would read its reviews anew, since the model or the domain has changed."""
        return self.snapshot().stale

    def snapshot(self) -> Snapshot:
        """The catalogue as it is now. It is read again only after a write."""
        return self._latest.snapshot()

    def add_items(self, items: Any, *, source: str | None = None) -> ImportResult:
        """Add items from dicts or a data frame, or update the given fields of those with a known id."""
        return self._write(items, None, None, Rules(source or UNNAMED, yes=True, by_program=True))

    def add_reviews(self, reviews: Any, *, dates: Order | None = None, source: str | None = None) -> ImportResult:
        """Add reviews from dicts or a data frame. One whose item already has its id replaces the stored one.

        A review of an unknown item is an error, unless it gives the item's name too.
        """
        rules = Rules(source or UNNAMED, yes=True, by_program=True, catalogue_ids=True)
        return self._write(None, reviews, dates, rules)

    def sync(
        self, items: Any = None, reviews: Any = None, *, source: str | None = None, dry_run: bool = False
    ) -> ImportResult:
        """Make a source's items, its reviews or both match these, in one transaction. None leaves that kind alone."""
        rules = Rules(source or UNNAMED, replace=True, dry_run=dry_run, yes=True, by_program=True)
        return self._write(items, reviews, None, rules)

    def delete_reviews(self, ids: Iterable[str], *, item: str | None = None, source: str | None = None) -> int:
        """Erase reviews by their ids, and return how many there were. An id that several have needs its item."""
        return self._library.delete_reviews(self.name, as_ids(ids), self._id_of(item), source)

    def delete_quoted(self, passage: str, *, item: str | None = None) -> int:
        """Erase the one review that holds this passage, such as a quote's text. It need have no id."""
        return self._library.delete_quoted(self.name, passage, self._id_of(item))

    def delete_items(self, ids: Iterable[str]) -> int:
        """Erase items with all their reviews, and return how many there were."""
        return self._library.delete_items(self.name, as_ids(ids))

    def history(self) -> "list[Entry]":
        """Its imports and other writes, the latest first."""
        return self._library.history(self.name)

    def undo(self) -> "Entry":
        """Take the latest of them back, and return it."""
        return self._library.undo(self.name)

    def refresh(
        self,
        *,
        domain: str | Path | None = None,
        analyser: str | None = None,
        model: str | None = None,
        device: str = "cpu",
        cluster: str | None = None,
    ) -> int:
        """Read again the reviews that another model read, or that were read for other aspects. Returns how many."""
        return self._library.refresh(self.name, AnalysisOptions(domain, analyser, model, device, cluster, with_torch))

    def export(self, folder: str | Path) -> str:
        """Write all that it stores into an empty folder. Returns the options with which `import` reads that back."""
        from sentirank.keeping.exporting import export

        return export(self.snapshot(), Path(folder))

    def _write(self, items: Any, reviews: Any, dates: Order | None, rules: Rules) -> ImportResult:
        from sentirank.ingest.sheets import ImportOptions
        from sentirank.keeping.planning.plan import Files

        return self._library.write(self.name, Files(items, reviews, ImportOptions(dates=dates)), rules)

    def _id_of(self, item: str | None) -> str | None:
        """An item may be given by its name, if no other has that."""
        if item is None:
            return None
        snapshot, item = self.snapshot(), as_id(item)
        named = [each.id for each in snapshot.items if each.name.casefold() == item.casefold()]
        return named[0] if item not in snapshot.position and len(named) == 1 else item


def as_ids(given: Iterable[str]) -> list[str]:
    return [as_id(each) for each in ([given] if isinstance(given, str | int | float) else given)]
