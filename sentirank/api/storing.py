"""Making, filling, listing and removing catalogues."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sentirank.api.analysers import with_torch
from sentirank.api.catalogue import Catalogue
from sentirank.ingest.dates import Order
from sentirank.ingest.sheets import ImportOptions
from sentirank.keeping import lifecycle
from sentirank.keeping.importing import ImportResult
from sentirank.store import queries
from sentirank.store.database import database


def create(name: str, domain: str | Path, *, db: str | None = None) -> Catalogue:
    """Open a catalogue, making it first if there is none of that name."""
    import_files(name, domain, db=db)
    return Catalogue(name, db)


def import_files(
    name: str,
    domain: str | Path | None = None,
    *,
    items: Any = None,
    reviews: Any = None,
    map: Mapping[str, str] | None = None,
    where: Mapping[str, str] | None = None,
    dates: Order | None = None,
    encoding: str | None = None,
    keep_all: bool = False,
    analyser: str | None = None,
    model: str | None = None,
    device: str = "cpu",
    cluster: str | None = None,
    db: str | None = None,
) -> ImportResult:
    """What `sentirank import` does. `items` and `reviews` are paths, dicts or data frames."""
    reading = lifecycle.AnalysisOptions(domain, analyser, model, device, cluster, with_torch)
    options = ImportOptions(map or {}, list((where or {}).items()), dates, encoding, keep_all)
    return lifecycle.import_into(database(db), name, items, reviews, reading, options)


def catalogues(*, db: str | None = None) -> list[dict[str, Any]]:
    """Each stored catalogue's name, domain, numbers of items and reviews, and whether it is fictional."""
    with database(db).read_transaction() as connection:
        return queries.catalogues(connection)


def remove(name: str, *, db: str | None = None) -> None:
    """Delete a catalogue and all that is in it."""
    lifecycle.remove(database(db), name)
