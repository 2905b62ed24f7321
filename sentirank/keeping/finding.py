"""Finding the catalogues in a user's database, without making that database."""

import re
import shlex
from contextlib import suppress
from typing import Any

from sentirank.ingest.domains import find_domain
from sentirank.store import catalogues, imports, items
from sentirank.store.catalogues import StoredCatalogue
from sentirank.store.database import Database
from sentirank.support import registry
from sentirank.support.errors import NotFoundError, SentiRankError, unknown
from sentirank.support.wording import Wording

say = Wording("keeping")

_NAME = re.compile(r"\w[\w .&'+-]{0,99}")


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise SentiRankError(say("catalogue.bad_name", name=name))


def as_argument(text: object) -> str:
    """For a command that a message suggests."""
    return shlex.quote(str(text))


def find(database: Database, name: str) -> StoredCatalogue | None:
    """Also one whose first import has not finished."""
    if not (_NAME.fullmatch(name) and database.exists()):
        return None
    with database.read_transaction() as connection:
        return catalogues.find(connection, name)


def stamp(database: Database, name: str) -> str | None:
    if not (_NAME.fullmatch(name) and database.exists()):
        return None
    with database.read_transaction() as connection:
        return catalogues.stamp(connection, name)


def published(database: Database, name: str) -> StoredCatalogue:
    stored = find(database, name)
    if stored is None:
        raise missing(database, name)
    if not stored.published:
        raise NotFoundError(say("catalogue.unfinished", name=name))
    return stored


def writable(database: Database, name: str) -> StoredCatalogue:
    if (stored := published(database, name)).fictional:
        raise SentiRankError(say("catalogue.is_stored_sample", name=name))
    return stored


def missing(database: Database, name: str) -> SentiRankError:
    """For what cannot be done to a sample."""
    if name in registry.offered("domains"):
        return SentiRankError(say("catalogue.is_sample", name=name))
    return no_such_catalogue(database, name)


def no_such_catalogue(database: Database, name: str) -> NotFoundError:
    samples = [domain for domain in registry.offered("domains") if domain != name and _has_sample(domain)]
    return unknown("catalogue", name, {*samples, *(each["name"] for each in sizes(database))})


def _has_sample(domain: str) -> bool:
    with suppress(SentiRankError):  # a broken domain is reported where it is used
        return find_domain(domain).sample is not None
    return False


def sizes(database: Database) -> list[dict[str, Any]]:
    if not database.exists():
        return []
    with database.read_transaction() as connection:
        return catalogues.sizes(connection)


def is_blank(database: Database, stored: StoredCatalogue) -> bool:
    """Whether it holds nothing, and nothing could come back to it."""
    with database.read_transaction() as connection:
        return not (imports.history(connection, stored.id) or items.any_listed(connection, stored.id))
