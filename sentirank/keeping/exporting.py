"""Everything that a catalogue stores, as JSON Lines that `import` reads back whole."""

import json
import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sentirank.domain.domain import PYTHON, Domain, functions_named
from sentirank.ingest.exported import item_row, review_row
from sentirank.keeping.definitions import EXPORTED
from sentirank.keeping.snapshot import Snapshot, where_stored
from sentirank.reading.analyser import DEFAULT
from sentirank.store import catalogues, items, queries, reviews
from sentirank.store.catalogues import StoredCatalogue
from sentirank.support import registry
from sentirank.support.errors import SentiRankError, writing
from sentirank.support.wording import Wording

say = Wording("keeping")

ITEMS, REVIEWS, OPINIONS = "items.jsonl", "reviews.jsonl", "opinions.jsonl"


def export(snapshot: Snapshot, folder: Path) -> str:
    """Write into an empty folder. Returns the options with which `import` reads it back."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise SentiRankError(say("export.not_empty", folder=folder))
    with where_stored(snapshot).database.read_transaction() as connection:
        if (stored := catalogues.find(connection, snapshot.name)) is None:
            raise SentiRankError(say("catalogue.removed_meanwhile", name=snapshot.name))
        _write(folder / ITEMS, (item_row(item, stored.currency) for item in items.known_items(connection, stored.id)))
        _write(folder / REVIEWS, map(review_row, reviews.published_reviews(connection, stored.id)))
        _write(folder / OPINIONS, map(dict, queries.opinions(connection, stored.id)))
    _write(folder / EXPORTED, [snapshot.domain.to_json()])
    is_installed = stored.domain in registry.offered("domains")
    if not is_installed:
        _copy_python(snapshot.domain, stored, folder)
    options = {"--domain": stored.domain if is_installed else folder / EXPORTED}
    options |= {"--items": folder / ITEMS, "--reviews": folder / REVIEWS}
    if stored.analyser != DEFAULT:
        options["--analyser"] = stored.analyser
    if stored.model:
        options["--model"] = stored.model
    return shlex.join(str(word) for pair in options.items() for word in pair)


def _copy_python(domain: Domain, stored: StoredCatalogue, folder: Path) -> None:
    home = Path(stored.domain)
    python = home.with_name(PYTHON) if home.name == EXPORTED else home / PYTHON
    if functions_named(domain.definition) and home.is_absolute() and python.is_file():
        with writing(folder / PYTHON):
            (folder / PYTHON).write_bytes(python.read_bytes())


def _write(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    """Under another name until it is complete, so that a file cut short is never taken for the whole."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        with partial.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(row, default=str) + "\n" for row in rows)
        partial.replace(path)
