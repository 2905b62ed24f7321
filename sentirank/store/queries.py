"""What is read in order to answer. Nothing here sees a review that is staged or retired."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from sentirank.records.quote import Quote
from sentirank.store.rows import ALL_TIME, UNDATED
from sentirank.store.schema import item, opinion, published, review, sentence, sentence_text, tally, vote

_SUMS = ("mentions", "positive", "negative", "weight", "total", "squares")
_QUOTES = (
    select(sentence_text, review.c.date, review.c.source_id, review.c.language)
    .join_from(vote, review)
    .join(sentence, sentence.c.id == vote.c.sentence_id)
    .where(*(vote.c[name] == bindparam(name) for name in ("item_id", "aspect", "polarity")))
    .where(published, vote.c.month.between(bindparam("first"), bindparam("last")))
    .order_by(vote.c.quotability.desc(), vote.c.review_id.desc())
    .limit(bindparam("most"))
)


@dataclass(frozen=True)
class StoredItem:
    row: int
    id: str
    name: str
    attributes: dict[str, Any]
    details: dict[str, Any]


def items(connection: Connection, catalogue_id: int) -> list[StoredItem]:
    c = item.c
    query = select(c.id, c.source_id, c.name, c.attributes, c.details)
    rows = connection.execute(query.where(c.catalogue_id == catalogue_id, c.listed))
    return sorted((StoredItem(*row) for row in rows), key=lambda each: each.id)


def tallies(connection: Connection, catalogue_id: int, monthly: bool = False) -> Sequence[Any]:
    """Rows of item row, aspect, month and the sums: all-time ones, or the dated months."""
    t = tally.c
    months = t.month > UNDATED if monthly else t.month == ALL_TIME
    query = select(t.item_id, t.aspect, t.month, *(t[name] for name in _SUMS))
    return connection.execute(query.where(t.catalogue_id == catalogue_id, months)).all()


def has_reviews(connection: Connection, catalogue_id: int) -> bool:
    return connection.scalar(select(tally.c.item_id).where(tally.c.catalogue_id == catalogue_id).limit(1)) is not None


def newest_month(connection: Connection, catalogue_id: int) -> int | None:
    month = connection.scalar(select(func.max(tally.c.month)).where(tally.c.catalogue_id == catalogue_id))
    return month if month and month > UNDATED else None


def quotes(
    connection: Connection,
    item_row: int,
    aspect: str,
    polarity: str,
    most: int,
    months: tuple[int | None, int | None] = (None, None),
) -> list[Quote]:
    found = connection.execute(
        _QUOTES,
        {"item_id": item_row, "aspect": aspect, "polarity": polarity, "most": 4 * most}
        | {"first": months[0] or UNDATED, "last": months[1] or 10**6},
    )
    distinct: dict[str, Quote] = {}
    for text, when, key, language in found:
        distinct.setdefault(text.casefold(), Quote(text, aspect, polarity, when and when.date(), key, language))
    return list(distinct.values())[:most]


def opinions(connection: Connection, catalogue_id: int) -> Iterator[Any]:
    columns = (
        review.c.key.label("review"),
        sentence.c.start,
        sentence.c.stop,
        opinion.c.aspect,
        opinion.c.polarity,
        opinion.c.confidence,
    )
    query = (
        select(*columns)
        .join_from(review, sentence)
        .join(opinion)
        .where(review.c.catalogue_id == catalogue_id, published)
    )
    yield from connection.execute(query, execution_options={"yield_per": 2000}).mappings()
