"""Votes summed over time, for named groups of items."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import ColumnElement, Connection, bindparam, case, func, literal_column, select

from sentirank.keeping.snapshot import Snapshot, where_stored
from sentirank.store.bulk import chunks, numbers_of
from sentirank.store.rows import REVIEWS, UNDATED
from sentirank.store.schema import hidden_reviews, item, published, review, tally, vote

_WORTH_A_SCAN = 0.1  # the catalogue's share of the database's reviews

Groups = Mapping[str, Sequence[int]]
"""The rows of each one's items."""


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
    """Polarity × helpfulness, summed for each named group of item ids.

    A start is year × 12 + month - 1 or, with `days`, the ordinal of a run's first day. The first
    run begins with the catalogue's oldest review.
    """
    rows_of = {name: [where_stored(snapshot).item_rows[key] for key in ids] for name, ids in groups.items()}
    with where_stored(snapshot).database.read_transaction() as connection:
        if days is None:
            rows = list(_by_months(connection, snapshot, rows_of, months))
        else:
            rows = list(_by_days(connection, snapshot, rows_of, days))
        t = tally.c
        without_date = select(func.sum(t.mentions)).where(t.aspect == REVIEWS, t.month == UNDATED)
        everyone = chunks({row for items in rows_of.values() for row in items})
        undated = sum(connection.scalar(without_date.where(t.item_id.in_(some))) or 0 for some in everyone)
    return VoteSums(rows, undated)


def _by_months(connection: Connection, snapshot: Snapshot, groups: Groups, months: int) -> Iterator[VoteSum]:
    t = tally.c
    totals = [func.sum(t[name]) for name in ("trend_count", "trend_total", "trend_squares")]
    query = select(t.aspect, t.month - t.month % months, *totals).where(t.month > UNDATED, t.trend_count > 0)
    # The domain may have lost an aspect since the reviews were read.
    query = query.where(t.item_id.in_(bindparam("items", expanding=True)), t.aspect.in_(snapshot.domain.aspects))
    query = query.group_by(literal_column("1"), literal_column("2"))
    for name, items in groups.items():
        sums: dict[tuple[str, int], list[Any]] = defaultdict(lambda: [0, 0, 0])
        for some in chunks(items):
            for aspect, start, *values in connection.execute(query, {"items": some}):
                sums[aspect, start] = [a + b for a, b in zip(sums[aspect, start], values, strict=True)]
        yield from (VoteSum(name, *key, *values) for key, values in sums.items())


def _by_days(connection: Connection, snapshot: Snapshot, groups: Groups, days: int) -> Iterator[VoteSum]:
    """No tally is by the day, so the votes themselves are read, once for all groups."""
    aspects, v = list(snapshot.domain.aspects), vote.c
    ours = _of_catalogue(connection, snapshot)
    first = _first_day(connection, snapshot, ours(review.c.item_id))
    cell = (v.day - (v.day - first) % days) * len(aspects) + case({a: n for n, a in enumerate(aspects)}, value=v.aspect)
    query = select(v.item_id, cell, v.signed_helpfulness).where(ours(v.item_id), v.review_id.not_in(hidden_reviews))
    query = query.where(v.day.is_not(None), v.signed_helpfulness.is_not(None), v.aspect.in_(aspects))
    votes = numbers_of(connection, query, float).reshape(-1, 3)
    votes = votes[np.argsort(votes[:, 0])]
    owners = np.ascontiguousarray(votes[:, 0])
    for name, items in groups.items():
        spans = zip(np.searchsorted(owners, items), np.searchsorted(owners, items, "right"), strict=True)
        _, cells, signed = np.concatenate([votes[:0], *(votes[start:stop] for start, stop in spans)]).T
        distinct, places = np.unique(cells.astype(np.int64), return_inverse=True)
        sums = (np.bincount(places, weights).tolist() for weights in (None, signed, signed**2))
        for key, *values in zip(distinct.tolist(), *sums, strict=True):
            yield VoteSum(name, aspects[key % len(aspects)], key // len(aspects), *values)


def _first_day(connection: Connection, snapshot: Snapshot, is_ours: ColumnElement[bool]) -> int:
    """The tallies know its month, which spares testing most reviews."""
    dated = (tally.c.catalogue_id == where_stored(snapshot).catalogue_id) & (tally.c.month > UNDATED)
    month = connection.scalar(select(func.min(tally.c.month)).where(dated, tally.c.aspect == REVIEWS))
    oldest = connection.scalar(select(func.min(review.c.date)).where(review.c.month == month, is_ours, published))
    return (oldest or date.min).toordinal()


def _of_catalogue(connection: Connection, snapshot: Snapshot) -> Callable[[Any], ColumnElement[bool]]:
    """A test of an item's row. Where the catalogue is much of the database, `+ 0` has a table read in its own order."""
    items = select(item.c.id).where(item.c.catalogue_id == where_stored(snapshot).catalogue_id)
    scan = sum(snapshot.reviews) >= _WORTH_A_SCAN * (connection.scalar(select(func.max(review.c.id))) or 0)
    return lambda column: (column + 0 if scan else column).in_(items)
