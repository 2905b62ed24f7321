"""Finding published sentences by their vectors and their words. `scope` says among which reviews."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, select

from sentirank.records.opinion import ENGLISH
from sentirank.store import search
from sentirank.store.bulk import chunks, numbers_of
from sentirank.store.schema import meaning, opinion, published, review, sentence, sentence_text

Scope = ColumnElement[bool]

_REVIEW = (review.c.id, review.c.item_id, review.c.month, review.c.votes)
_ROWS_AT_ONCE = 20_000


def of_catalogue(catalogue_id: int) -> Scope:
    return (review.c.catalogue_id + 0 == catalogue_id) & published  # + 0: no index by catalogue is of use


def of_item(item_row: int) -> Scope:
    return (review.c.item_id == item_row) & published


def all_have_vectors(connection: Connection, scope: Scope, head: str) -> bool:
    read = select(sentence.c.id).where(sentence.c.review_id == review.c.id).exists()
    theirs = select(meaning.c.review_id).where(meaning.c.review_id == review.c.id, meaning.c.head == head).exists()
    return connection.scalar(select(review.c.id).where(scope, ~theirs, read).limit(1)) is None


def vectors(connection: Connection, scope: Scope) -> Iterator[Sequence[Any]]:
    """Pages of rows: a review's row, its item's, its month, its votes, whether it is English, its first
    sentence and its vectors."""
    query = select(*_REVIEW, review.c.language == ENGLISH, meaning.c.first_sentence, meaning.c.vectors)
    query = query.join_from(review, meaning).where(scope)
    yield from connection.execute(query, execution_options={"yield_per": _ROWS_AT_ONCE}).partitions()


def ids_holding(connection: Connection, phrase: str, first: int, last: int) -> NDArray[np.int64]:
    """Of any catalogue, published or not."""
    matching = search.matching(connection, phrase, in_order=True)
    return numbers_of(connection, matching.where(matching.selected_columns[0].between(first, last)), np.int64)


def holding(connection: Connection, scope: Scope, phrase: str) -> Sequence[Any]:
    """The sentences that hold a phrase (failing that, its words), a row for each of their opinions."""
    query = (
        select(*_REVIEW, sentence.c.id.label("sentence_id"), sentence_text.label("text"))
        .add_columns(opinion.c.aspect, opinion.c.polarity, opinion.c.confidence)
        .join_from(sentence, review)
        .outerjoin(opinion)
        .where(scope)
    )
    for in_order in (True, False) if " " in phrase else (True,):
        having = sentence.c.id.in_(search.matching(connection, phrase, in_order))
        if rows := connection.execute(query.where(having)).all():
            return rows
    return []


def texts(connection: Connection, ids: Iterable[int]) -> dict[int, Any]:
    """Rows of `text`, `date`, and the review's `source_id` and `language`."""
    query = select(sentence.c.id, sentence_text.label("text"), review.c.date, review.c.source_id, review.c.language)
    query = query.join_from(sentence, review).where(published)
    return {row.id: row for some in chunks(ids) for row in connection.execute(query.where(sentence.c.id.in_(some)))}


def polarities(connection: Connection, ids: Iterable[int]) -> list[Any]:
    """Rows: a sentence's id, an aspect and its polarity."""
    query = select(opinion.c.sentence_id, opinion.c.aspect, opinion.c.polarity)
    return [row for some in chunks(ids) for row in connection.execute(query.where(opinion.c.sentence_id.in_(some)))]


def opinions(connection: Connection, scope: Scope) -> Sequence[Any]:
    """Rows: a sentence's id and length, its review's row, month and language, and an opinion's three values."""
    length = sentence.c.stop - sentence.c.start
    query = select(sentence.c.id, length, review.c.id, review.c.month, review.c.language)
    query = query.add_columns(opinion.c.aspect, opinion.c.polarity, opinion.c.confidence)
    return connection.execute(query.join_from(review, sentence).join(opinion).where(scope)).all()
