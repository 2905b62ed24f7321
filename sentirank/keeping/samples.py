"""The domains' fictional samples. Each is read once into a file in the cache, and never into a user's database."""

import json
import tempfile
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import platformdirs

from sentirank.domain.domain import PYTHON, Domain
from sentirank.ingest.domains import find_domain
from sentirank.keeping import finding
from sentirank.keeping.edition import edition
from sentirank.reading.analyser import Choice, fingerprint
from sentirank.store.database import SCHEMA, Database, database, file_url
from sentirank.support import registry
from sentirank.support.errors import StorageError

_KEPT_SECONDS = 30 * 24 * 3600  # for the files of other versions
_DIGITS = 16


def sample_database(name: str) -> Database | None:
    """A database that holds the sample under its domain's name, or None if there is no such sample."""
    domain = find_domain(name) if name in registry.offered("domains") else None
    if domain is None or domain.sample is None:
        return None
    file = f"{name}-{_digest(domain, domain.sample)}.db"
    try:
        return _filled(platformdirs.user_cache_path("sentirank") / "samples" / file, name, domain.sample)
    except StorageError:  # a service may have no cache that it can write to
        return _filled(Path(_temporary_folder().name, file), name, domain.sample)


def _filled(file: Path, name: str, sample: Path) -> Database:
    store = database(file_url(file))
    if not file.exists():
        store.reopen()
    if finding.stamp(store, name) is None:
        from sentirank.ingest.sheets import ImportOptions
        from sentirank.keeping.importing import import_into
        from sentirank.keeping.jobs import AnalysisOptions
        from sentirank.keeping.planning.plan import Files
        from sentirank.keeping.rules import Rules

        _drop_old_files(file.parent, name)
        items, reviews = (next(sample.glob(f"{kind}.*"), None) for kind in ("items", "reviews"))
        import_into(store, name, Files(items, reviews, ImportOptions()), AnalysisOptions(name), Rules())
    return store


def _digest(domain: Domain, sample: Path) -> str:
    """Of all that decides what the file holds."""
    digest = sha256(json.dumps([SCHEMA, edition(), fingerprint(domain, Choice()), domain.to_json()]).encode())
    for path in sorted([*sample.iterdir(), sample.with_name(PYTHON)]):
        digest.update(path.read_bytes() if path.is_file() else b"")
    return digest.hexdigest()[:_DIGITS]


def _drop_old_files(folder: Path, name: str) -> None:
    with suppress(OSError):
        for path in folder.glob(f"{name}-*"):
            if time.time() - path.stat().st_atime > _KEPT_SECONDS:
                path.unlink()


@cache
def _temporary_folder() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="sentirank-")
