"""Deleting for good: the text leaves the file, the search index and the history."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import Connection

from sentirank.keeping import finding, packed
from sentirank.store import catalogues, erasing, items
from sentirank.store.database import Database
from sentirank.store.erasing import Found
from sentirank.support.errors import SentiRankError
from sentirank.support.text import storable
from sentirank.support.wording import Wording

say = Wording("keeping")

_MOST_NAMED = 5  # of the reviews that share an id


def delete_reviews(database: Database, name: str, ids: Sequence[str], item: str | None, source: str | None) -> int:
    """`item` is a catalogue's id. Returns how many of them were published."""
    if ids and not any(ids):
        raise SentiRankError(say("delete.no_id"))
    with _erasing(database, name) as (connection, catalogue_id):
        by_id = defaultdict(list)
        for each in erasing.find_reviews(connection, catalogue_id, set(ids)):
            if item in (None, each.item) and (source is None or source.strip().casefold() == each.source):
                by_id[each.id].append(each)
        found = [version for versions in by_id.values() for version in _one_review(versions)]
        if found:
            erasing.erase_reviews(connection, catalogue_id, found)
            _erased(database, connection, catalogue_id)
    return sum(each.published for each in found)


def delete_quoted(database: Database, name: str, passage: str, item: str | None) -> int:
    """The one review that holds this passage, for when it has no id."""
    if not passage.strip():
        raise SentiRankError(say("delete.nothing"))
    with _erasing(database, name) as (connection, catalogue_id):
        found = [
            each
            for each in erasing.find_quoted(connection, catalogue_id, storable(passage))
            if item in (None, each.item)
        ]
        if len(meant := {(each.item, each.key) for each in found}) > 1:
            raise SentiRankError(say("delete.quote_more", count=len(meant)))
        versions = erasing.find_reviews(connection, catalogue_id, {key for _, key in meant})
        if versions := [each for each in versions if (each.item, each.key) in meant]:
            erasing.erase_reviews(connection, catalogue_id, versions)
            _erased(database, connection, catalogue_id)
    return sum(each.published for each in versions)


def removed_items(database: Database, name: str) -> dict[str, str]:
    stored = finding.published(database, name)
    with database.read_transaction() as connection:
        return erasing.removed_items(connection, stored.id)


def delete_items(database: Database, name: str, ids: Sequence[str]) -> int:
    with _erasing(database, name) as (connection, catalogue_id):
        rows = items.rows_of(connection, catalogue_id, ids)
        count = erasing.erase_items(connection, rows.values())
        if rows:
            _erased(database, connection, catalogue_id)
    return count


def remove(database: Database, name: str) -> None:
    if finding.find(database, name) is None:
        raise finding.missing(database, name)
    with database.exclusively(name):
        with database.write_transaction() as connection:
            if stored := catalogues.find(connection, name):
                catalogues.remove(connection, stored.id)
                database.backend.note_erasure(connection)
        packed.forget(name)
        database.settle()


@contextmanager
def _erasing(database: Database, name: str) -> Iterator[tuple[Connection, int]]:
    if finding.published(database, name).is_untouched_sample:
        raise SentiRankError(say("catalogue.is_sample", name=name))
    with database.write_transaction() as connection:
        if (stored := catalogues.find(connection, name)) is None:
            raise SentiRankError(say("catalogue.removed_meanwhile", name=name))
        yield connection, stored.id
    packed.forget(name)
    database.settle()


def _erased(database: Database, connection: Connection, catalogue_id: int) -> None:
    catalogues.revise(connection, catalogue_id)
    database.backend.note_erasure(connection)


def _item_label(found: Found) -> str:
    return found.item if found.item_name == found.item else f"{found.item_name} ({found.item})"


def _one_review(versions: list[Found]) -> list[Found]:
    """The versions of the review that is meant: the published one or, failing that, one that only history holds."""
    published = [each for each in versions if each.published]
    owners = sorted({(each.item, each.source) for each in published or versions})
    if len(owners) > 1:
        names = {each.item: _item_label(each) for each in versions}
        named = [
            say("delete.owner", item=names[item], source=source) if source else names[item] for item, source in owners
        ]
        cure = "delete.name_item" if len({item for item, _ in owners}) > 1 else "delete.name_source"
        raise SentiRankError(say(cure, id=versions[0].id, count=len(owners), owners=", ".join(named[:_MOST_NAMED])))
    return [each for each in versions if (each.item, each.source) in owners]
