"""The read-only queries that plugins may use, and their cache."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from typing import Any, NamedTuple

from sqlalchemy import select

from sentirank.keeping.snapshot import Snapshot, where_stored
from sentirank.records.opinion import ENGLISH
from sentirank.records.quote import Quote
from sentirank.store import catalogues
from sentirank.store.bulk import chunks
from sentirank.store.schema import item, opinion, plugin_cache, published, review, sentence, sentence_text
from sentirank.support.errors import StorageError
from sentirank.support.progress import progress
from sentirank.support.wording import Wording

say = Wording("keeping")

_WORTH_A_PROGRESS_BAR = 5000  # sentences


class StoredSentence(NamedTuple):
    id: int
    item: str
    review: int
    text: str
    opinions: dict[str, str]
    """Aspect → polarity."""


def sentences(snapshot: Snapshot, item_id: str | None = None) -> list[StoredSentence]:
    """The sentences of the catalogue's English reviews, or of one item's."""
    query = (
        select(sentence.c.id, item.c.source_id, review.c.id, sentence_text, opinion.c.aspect, opinion.c.polarity)
        .join_from(item, review)
        .join(sentence)
        .outerjoin(opinion)
        .where(_items(snapshot, item_id), published, review.c.language == ENGLISH)
    )
    found: dict[int, StoredSentence] = {}
    with where_stored(snapshot).database.read_transaction() as connection:
        for key, owner, review_id, text, aspect, polarity in connection.execute(query):
            if key not in found:
                found[key] = StoredSentence(key, owner, review_id, text, {})
            if aspect in snapshot.domain.aspects:
                found[key].opinions[aspect] = polarity
    return list(found.values())


def review_texts(snapshot: Snapshot, item_id: str | None = None) -> list[tuple[str, str]]:
    """(item id, text) for each English review, in an order that owes nothing to the file's."""
    query = select(item.c.source_id, review.c.text).join_from(item, review)
    with where_stored(snapshot).database.read_transaction() as connection:
        rows = connection.execute(
            query.where(_items(snapshot, item_id), published, review.c.language == ENGLISH).order_by(review.c.key)
        )
        return [(owner, text) for owner, text in rows]


def dated_quotes(
    snapshot: Snapshot, item_id: str, aspect: str, polarity: str, months: tuple[int | None, int | None], most: int = 2
) -> list[Quote]:
    """The clearest sentences between two months, either of which may be None."""
    return snapshot.evidence.quotes(item_id, aspect, polarity, most, months)


def cached(
    snapshot: Snapshot, key: str, wanted: Sequence[StoredSentence], compute: Callable[[list[str]], Sequence[Any]]
) -> list[Any]:
    """A JSON value for each sentence, computed once and kept until the sentence is deleted.

    Put a version in `key`, so that a new plugin does not read an old one's results.
    """
    c = plugin_cache.c
    known: dict[int, Any] = {}
    with where_stored(snapshot).database.read_transaction() as connection:
        for ids in chunks(each.id for each in wanted):
            known.update(
                connection.execute(select(c.sentence_id, c.value).where(c.key == key, c.sentence_id.in_(ids))).all()
            )
    missing = [each for each in wanted if each.id not in known]
    is_long = len(missing) > _WORTH_A_PROGRESS_BAR
    with progress(say("cache.progress", key=key), len(missing)) if is_long else nullcontext(lambda _: None) as advance:
        for some in chunks(missing):
            fresh = dict(zip((each.id for each in some), compute([each.text for each in some]), strict=True))
            known.update(fresh)
            with suppress(StorageError):  # a store that is busy or read-only still answers
                _keep(snapshot, key, fresh)
            advance(len(some))
    return [known[each.id] for each in wanted]


def _keep(snapshot: Snapshot, key: str, values: Mapping[int, Any]) -> None:
    c = plugin_cache.c
    with where_stored(snapshot).database.write_transaction(wait=False) as connection:
        if catalogues.stamp(connection, snapshot.name) == snapshot.stamp:
            connection.execute(plugin_cache.delete().where(c.key == key, c.sentence_id.in_(values)))
            rows = [{"sentence_id": number, "key": key, "value": value} for number, value in values.items()]
            connection.execute(plugin_cache.insert(), rows)


def _items(snapshot: Snapshot, item_id: str | None) -> Any:
    ours = item.c.catalogue_id == where_stored(snapshot).catalogue_id
    return ours if item_id is None else ours & (item.c.source_id == item_id)
