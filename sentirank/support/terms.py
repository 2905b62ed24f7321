"""Texts as search terms, by SQLite's own tokenizer, so that both databases find the same sentences."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing

_TOKENIZER = "porter unicode61 remove_diacritics 2"  # as in the first migration
_LONGEST_TERM = 500  # characters: PostgreSQL takes 2,046 bytes


def terms_of(texts: Sequence[str]) -> list[list[str]]:
    """Each text's words in order: stemmed, in lower case and without accents. None is dropped as a stop word."""
    terms: list[list[str]] = [[] for _ in texts]
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.text_factory = lambda raw: raw.decode(errors="replace")  # the stemmer may cut a character in two
        scratch.execute(f"CREATE VIRTUAL TABLE texts USING fts5(words, content='', tokenize='{_TOKENIZER}')")
        scratch.execute("CREATE VIRTUAL TABLE terms USING fts5vocab(texts, instance)")
        scratch.executemany("INSERT INTO texts (rowid, words) VALUES (?, ?)", enumerate(texts))
        for number, term in scratch.execute("SELECT doc, term FROM terms ORDER BY doc, offset"):
            terms[number].append(term[:_LONGEST_TERM])
    return terms
