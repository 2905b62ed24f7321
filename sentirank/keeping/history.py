"""A catalogue's imports, and taking the last one back."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import cache
from pathlib import PurePath
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import Connection

from sentirank.keeping import finding
from sentirank.keeping.result import Changes, ImportResult
from sentirank.store import catalogues, imports
from sentirank.store.catalogues import StoredCatalogue
from sentirank.store.database import Database
from sentirank.store.imports import StoredImport
from sentirank.support.errors import SentiRankError
from sentirank.support.text import storable
from sentirank.support.wording import Wording

say = Wording("keeping")

MOST_LISTED = 100
MOST_UNDOABLE = 10  # imports of files; a program's writes between them do not count, being small and many
EDITS_ALWAYS_KEPT = 10_000  # past these, history keeps about as many old versions as the catalogue has reviews


@dataclass(frozen=True)
class Entry:
    """One import, or one call of `add_items` or `add_reviews`."""

    number: int
    time: datetime
    source: str | None
    files: list[str]
    """Empty for a program's write."""
    items: Changes
    reviews: Changes
    undoable: bool

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"time": self.time.isoformat()}


def record(connection: Connection, before: StoredCatalogue, run: int, result: ImportResult, by_program: bool) -> None:
    """Publish an import as the latest entry, and let the oldest ones go."""
    files = [] if by_program else [_short_name(account["file"]) for account in result.accounts.values()]
    summary = {
        "source": result.source,
        "files": list(dict.fromkeys(files)),
        "items": asdict(result.item_changes),
        "reviews": asdict(result.review_changes),
        "by_program": by_program,
        "currency_before": before.currency,
        "idle": not result.changed_anything,
    }
    imports.publish(connection, before.id, run, before.revision + 1, summary)
    if summary["idle"]:
        imports.close(connection, before.id, run)
    _forget_idle(connection, before.id, but=run)
    _bound(connection, before.id)


def _forget_idle(connection: Connection, catalogue_id: int, but: int | None = None) -> None:
    """An import that changed nothing is no step of undo, and is listed only until the next write."""
    for each in imports.history(connection, catalogue_id):
        if each.summary.get("idle") and each.id != but:
            imports.forget(connection, each.id)


def _bound(connection: Connection, catalogue_id: int) -> None:
    later_imports = later_edits = 0
    size = cache(lambda: catalogues.review_count(connection, catalogue_id))
    for place, each in enumerate(imports.history(connection, catalogue_id)):
        too_large = later_edits > EDITS_ALWAYS_KEPT and later_edits > size()
        if each.undoable and (later_imports >= MOST_UNDOABLE or place >= MOST_LISTED or too_large):
            imports.close(connection, catalogue_id, each.id)
        if place >= MOST_LISTED:
            imports.forget(connection, each.id)
        later_imports += each.undoable and not each.summary["by_program"]
        later_edits += each.summary["reviews"]["changed"]


def entries(database: Database, name: str) -> list[Entry]:
    """The latest first."""
    stored = finding.published(database, name)
    with database.read_transaction() as connection:
        return [_entry(each) for each in imports.history(connection, stored.id)]


def undo(database: Database, name: str, confirm: Callable[[Entry], None] | None = None) -> Entry:
    """`confirm` is shown what would be taken back, and raises an error to keep it."""
    finding.writable(database, name)
    with database.exclusively(name):
        stored = finding.writable(database, name)
        with database.read_transaction() as connection:
            shown = _last(connection, stored)
        if confirm:
            confirm(_entry(shown))
        with database.write_transaction() as connection:
            last = _last(connection, stored)
            if confirm and last != shown:
                raise SentiRankError(say("undo.overtaken", name=name))
            _forget_idle(connection, stored.id)
            imports.take_back(connection, stored.id, last.id)
            fingerprint = catalogues.common_fingerprint(connection, stored.id) or stored.fingerprint
            catalogues.revise(connection, stored.id, currency=last.summary["currency_before"], fingerprint=fingerprint)
        database.settle()
    return _entry(last)


def _last(connection: Connection, stored: StoredCatalogue) -> StoredImport:
    last = next((each for each in imports.history(connection, stored.id) if not each.summary.get("idle")), None)
    if last is None:
        raise SentiRankError(say("undo.nothing", name=stored.name))
    if not last.undoable:
        raise SentiRankError(say("undo.too_old", name=stored.name, most=MOST_UNDOABLE))
    return last


def _entry(stored: StoredImport) -> Entry:
    summary = stored.summary
    items, reviews = Changes(**summary["items"]), Changes(**summary["reviews"])
    return Entry(stored.revision, stored.time, summary["source"], summary["files"], items, reviews, stored.undoable)


def _short_name(file: str) -> str:
    """Without its folder, or the password and the token that a URL may hold."""
    return storable(PurePath(urlsplit(file).path if "://" in file else file).name)
