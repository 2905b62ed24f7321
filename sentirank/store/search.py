"""The full-text index over sentences: FTS5 on SQLite, a GIN index of the same terms on PostgreSQL."""

import re
import unicodedata
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, cast, column, literal, select, table, text

from sentirank.store.schema import review, sentence, sentence_text
from sentirank.support.terms import terms_of

_search = table("sentence_search", column("rowid"), column("words"), column("sentence_search"))
_INSERT_VECTORS = text(
    "INSERT INTO sentence_search SELECT id, CAST(words AS tsvector) "
    "FROM unnest(CAST(:ids AS integer[]), CAST(:words AS text[])) AS given (id, words)"
)
_MOST_WORDS = 12
_SENTENCES_AT_ONCE = 5000


def index(connection: Connection, reviews: ColumnElement[bool]) -> None:
    sentences = select(sentence.c.id, sentence_text).join_from(review, sentence).where(reviews)
    if connection.dialect.name == "sqlite":
        connection.execute(_search.insert().from_select(["rowid", "words"], sentences))
        return
    for some in connection.execute(sentences, execution_options={"yield_per": _SENTENCES_AT_ONCE}).partitions():
        ids, texts = zip(*some, strict=True)
        connection.execute(_INSERT_VECTORS, {"ids": list(ids), "words": [_vector(terms) for terms in terms_of(texts)]})


def forget(connection: Connection, reviews: ColumnElement[bool]) -> None:
    """Call before the sentences go. FTS5 keeps no text, so it must be told what it had indexed."""
    if connection.dialect.name == "sqlite":
        rows = select(literal("delete"), sentence.c.id, sentence_text).join_from(review, sentence)
        names = ["sentence_search", "rowid", "words"]
        connection.execute(_search.insert().from_select(names, rows.where(reviews)))


def matching(connection: Connection, phrase: str, in_order: bool) -> Select[Any]:
    """Ids of the sentences that hold the phrase's words. No character of it is an operator."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", phrase))[:_MOST_WORDS]
    if connection.dialect.name == "sqlite":
        query = '"' + (" " if in_order else '" "').join(words) + '"'
        return select(_search.c.rowid).where(_search.c.words.op("MATCH")(query))
    from sqlalchemy.dialects.postgresql import TSQUERY

    (terms,) = terms_of([" ".join(words)])
    query = (" <-> " if in_order else " & ").join(f"'{term}'" for term in terms)
    return select(_search.c.rowid).where(_search.c.words.op("@@")(cast(query, TSQUERY)))


def _vector(terms: list[str]) -> str:
    """A term holds no quote or backslash, since the tokenizer splits at those."""
    return " ".join(f"'{term}':{position}" for position, term in enumerate(terms, 1))
