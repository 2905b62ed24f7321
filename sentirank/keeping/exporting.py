"""Everything that a catalogue stores, as JSON Lines that `import` reads back whole."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sentirank.ingest.exported import ITEM_MARK, REVIEW_MARK
from sentirank.keeping.snapshot import Snapshot, where_stored
from sentirank.store import queries
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("keeping")


def export(snapshot: Snapshot, folder: Path) -> str:
    """Write items, reviews and opinions into an empty folder. Returns the domain to import them with."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise SentiRankError(say("export.not_empty", folder=folder))
    with where_stored(snapshot).database.read_transaction() as connection:
        if (row := queries.find_catalogue(connection, snapshot.name)) is None:
            raise SentiRankError(say("catalogue.removed_meanwhile", name=snapshot.name))
        rest = queries.other_columns(connection, row.id)
        items = (
            {
                ITEM_MARK: 1,
                "id": i.id,
                "name": i.name,
                "attributes": i.attributes,
                "details": i.details,
                "rest": rest[i.id],
            }
            for i in queries.items(connection, row.id)
        )
        _write(folder / "items.jsonl", items)
        _write(
            folder / "reviews.jsonl",
            (
                {REVIEW_MARK: 1, "item": review.item, **review.stored_fields()}
                for review in queries.reviews(connection, row.id)
            ),
        )
        _write(folder / "opinions.jsonl", (dict(each) for each in queries.opinions(connection, row.id)))
        _write(folder / "domain.json", [row.definition])
    return str(row.domain)


def _write(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(row, default=str) + "\n" for row in rows)
    except OSError as error:
        raise SentiRankError(say("export.unwritable", path=path, cause=error.strerror)) from error
