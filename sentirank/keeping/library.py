"""All that can be done to the catalogues in one database. Outside this package, nothing else reaches it.

Each method imports what it needs, so that a command that only reads loads no code for writing.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sentirank.keeping import finding
from sentirank.store.database import SCHEMA, database

if TYPE_CHECKING:
    from sentirank.keeping.history import Entry
    from sentirank.keeping.importing import Confirm
    from sentirank.keeping.jobs import AnalysisOptions
    from sentirank.keeping.opening import Latest
    from sentirank.keeping.planning.plan import Files
    from sentirank.keeping.result import ImportResult
    from sentirank.keeping.rules import Rules


class Library:
    schema = SCHEMA

    def __init__(self, url: str | None = None) -> None:
        """By default SENTIRANK_DB, or the file in the home folder."""
        self._database = database(url)
        self.name = self._database.name

    def check(self) -> None:
        """Raise an error unless the database answers. One that nothing was stored in yet is sound."""
        if self._database.exists():
            with self._database.read_transaction():
                pass

    def sizes(self) -> list[dict[str, Any]]:
        return finding.sizes(self._database)

    def has(self, name: str) -> bool:
        return finding.find(self._database, name) is not None

    def open(self, name: str) -> "Latest":
        from sentirank.keeping.opening import Latest

        return Latest(self._database, name)

    def import_files(
        self, name: str, files: "Files", analysis: "AnalysisOptions", rules: "Rules", confirm: "Confirm | None" = None
    ) -> "ImportResult":
        from sentirank.keeping.importing import import_into

        return import_into(self._database, name, files, analysis, rules, confirm)

    def create(self, name: str, domain: str | Path, currency: str | None) -> None:
        from sentirank.keeping.importing import create

        create(self._database, name, domain, currency)

    def write(self, name: str, files: "Files", rules: "Rules") -> "ImportResult":
        from sentirank.keeping.importing import write_at_once

        return write_at_once(self._database, name, files, rules)

    def history(self, name: str) -> "list[Entry]":
        from sentirank.keeping.history import entries

        return entries(self._database, name)

    def undo(self, name: str, confirm: "Callable[[Entry], None] | None" = None) -> "Entry":
        from sentirank.keeping.history import undo

        return undo(self._database, name, confirm)

    def refresh(self, name: str, analysis: "AnalysisOptions") -> int:
        from sentirank.keeping.refreshing import refresh

        return refresh(self._database, name, analysis)

    def delete_reviews(self, name: str, ids: Sequence[str], item: str | None, source: str | None) -> int:
        from sentirank.keeping.erasing import delete_reviews

        return delete_reviews(self._database, name, ids, item, source)

    def delete_quoted(self, name: str, passage: str, item: str | None) -> int:
        from sentirank.keeping.erasing import delete_quoted

        return delete_quoted(self._database, name, passage, item)

    def removed_items(self, name: str) -> dict[str, str]:
        """The names of those that only the history holds, by their ids."""
        from sentirank.keeping.erasing import removed_items

        return removed_items(self._database, name)

    def delete_items(self, name: str, ids: Sequence[str]) -> int:
        from sentirank.keeping.erasing import delete_items

        return delete_items(self._database, name, ids)

    def remove(self, name: str) -> None:
        from sentirank.keeping.erasing import remove

        remove(self._database, name)

    def backup(self, file: Path) -> None:
        from sentirank.keeping.backups import backup

        backup(self._database, file)
