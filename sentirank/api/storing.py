"""Making, filling, listing, copying and removing catalogues."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sentirank.api.analysers import with_torch
from sentirank.api.catalogue import Catalogue
from sentirank.ingest.dates import Order
from sentirank.ingest.sheets import ImportOptions
from sentirank.keeping.jobs import AnalysisOptions
from sentirank.keeping.library import Library
from sentirank.keeping.planning.plan import Files
from sentirank.keeping.result import ImportResult
from sentirank.keeping.rules import Rules
from sentirank.records.identity import UNNAMED


def create(name: str, domain: str | Path, *, currency: str | None = None, db: str | None = None) -> Catalogue:
    """Open a catalogue, making it first if there is none of that name."""
    Library(db).create(name, domain, currency)
    return Catalogue(name, db)


def import_files(
    name: str,
    domain: str | Path | None = None,
    *,
    items: Any = None,
    reviews: Any = None,
    source: str | None = None,
    item: str | None = None,
    currency: str | None = None,
    replace: bool = False,
    dry_run: bool = False,
    yes: bool = False,
    match_names: bool = False,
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
    """What `sentirank import` does, except that `replace` does not ask.

    `items` and `reviews` are paths, URLs, dicts or data frames.
    """
    options = ImportOptions(map or {}, list((where or {}).items()), dates, encoding, keep_all, item=item)
    analysis = AnalysisOptions(domain, analyser, model, device, cluster, with_torch)
    rules = Rules(source or UNNAMED, currency, replace, dry_run, yes, match_names)
    return Library(db).import_files(name, Files(items, reviews, options), analysis, rules)


def catalogues(*, db: str | None = None) -> list[dict[str, Any]]:
    """Each stored catalogue's name, domain, currency, numbers of items and reviews, and whether it is fictional."""
    return Library(db).sizes()


def remove(name: str, *, db: str | None = None) -> None:
    """Erase a catalogue and all that is in it."""
    Library(db).remove(name)


def backup(file: str | Path, *, db: str | None = None) -> None:
    """Copy all the catalogues into a new SQLite file. Writes may go on meanwhile."""
    Library(db).backup(Path(file))
