"""The read-only queries that plugins may use, and their cache."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, literal_column, select

from sentirank.keeping.snapshot import Snapshot, where_stored
from sentirank.records.opinion import ENGLISH
from sentirank.records.quote import Quote
from sentirank.store import catalogues
from sentirank.store.bulk import chunks
from sentirank.store.rows import REVIEWS, UNDATED
from sentirank.store.schema import (
    hidden_reviews,
    item,
    opinion,
    plugin_cache,
    published,
    review,
    sentence,
    sentence_text,
    tally,
    vote,
)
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
    """The catalogue's sentences that were read, or one item's."""
    query = (
        select(sentence.c.id, item.c.source_id, review.c.id, sentence_text, opinion.c.aspect, opinion.c.polarity)
        .join_from(item, review)
        .join(sentence)
        .outerjoin(opinion)
        .where(_items(snapshot, item_id), published)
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


class VoteSum(NamedTuple):
    group: str
    aspect: str
    start: int
    count: int  # type: ignore[assignment]
    total: float
    squares: float


class VoteSums(NamedTuple):
    rows: list[VoteSum]
    undated: int
    """Reviews with no date, which are in no row."""


def vote_sums(
    snapshot: Snapshot, groups: Mapping[str, Sequence[str]], months: int = 1, days: int | None = None
) -> VoteSums:
    """Polarity × helpfulness, summed in the database for each named group of item ids.

    A start is year × 12 + month - 1 or, with `days`, the ordinal of a run's first day. The first
    run begins with the catalogue's oldest review.
    """
    t, v = tally.c, vote.c
    rows_of = {name: [where_stored(snapshot).item_rows[key] for key in ids] for name, ids in groups.items()}
    sums: dict[tuple[str, str, int], list[Any]] = defaultdict(lambda: [0, 0, 0])
    with where_stored(snapshot).database.read_transaction() as connection:
        if days is None:
            owner, start = t.item_id, t.month - t.month % months
            totals = [func.sum(t[name]) for name in ("trend_count", "trend_total", "trend_squares")]
            query = select(t.aspect, start, *totals).where(t.month > UNDATED, t.trend_count > 0)
        else:
            oldest = select(func.min(review.c.date)).join_from(item, review).where(_items(snapshot, None), published)
            first = (connection.scalar(oldest) or date.min).toordinal()
            owner, start, y = v.item_id, v.day - (v.day - first) % days, v.signed_helpfulness
            query = select(v.aspect, start, func.count(), func.sum(y), func.sum(y * y))
            query = query.where(v.day.is_not(None), y.is_not(None), v.review_id.not_in(hidden_reviews))
        # The domain may have lost an aspect since the reviews were read.
        query = query.where(
            owner.in_(bindparam("items", expanding=True)), query.selected_columns.aspect.in_(snapshot.domain.aspects)
        )
        query = query.group_by(literal_column("1"), literal_column("2"))
        for name, items in rows_of.items():
            for some in chunks(items):
                for aspect, begins, *values in connection.execute(query, {"items": some}):
                    key = (name, aspect, begins)
                    sums[key] = [a + b for a, b in zip(sums[key], values, strict=True)]
        without_date = select(func.sum(t.mentions)).where(t.aspect == REVIEWS, t.month == UNDATED)
        everyone = chunks({row for items in rows_of.values() for row in items})
        undated = sum(connection.scalar(without_date.where(t.item_id.in_(some))) or 0 for some in everyone)
    return VoteSums([VoteSum(*key, *values) for key, values in sums.items()], undated)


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
