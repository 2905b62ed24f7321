"""The review sentences behind a catalogue's scores and answers, fetched when they are asked for."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Connection

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import with_apostrophes
from sentirank.keeping import packed
from sentirank.keeping.by_meaning import SentenceIndex
from sentirank.keeping.by_words import found_by_words
from sentirank.keeping.found import SIDES, Found
from sentirank.keeping.stored import Stored
from sentirank.keeping.tallies import Tallies
from sentirank.keeping.topics import Topic, gather_topic
from sentirank.reading.language import language_of_sentence
from sentirank.reading.model import shipped_model
from sentirank.reading.outright import side_said_outright
from sentirank.records.meaning import Asked
from sentirank.records.profile import Profile
from sentirank.records.quote import QUOTABLE_LENGTHS, Quote
from sentirank.store import queries, sentences
from sentirank.support.memo import Memo
from sentirank.support.wording import LANGUAGE

_CANDIDATES_PER_QUOTE = 4
_KEY_WORD_SHARE = 0.5  # of the weight of a question's heaviest word
_MOST_READ_FOR_A_TOPIC = 2000  # more would hold up the turn, to mend about one sentence in a hundred


class Bearing(NamedTuple):
    """A sentence that bears on a question. Its polarity says whether it affirms it."""

    quote: Quote
    review_row: int


class Voiced(NamedTuple):
    """One opinion of one sentence."""

    sentence: int
    length: int
    review_row: int
    month: int
    language: str
    aspect: str
    polarity: str
    confidence: float


class Evidence:
    def __init__(self, stored: Stored, tallies: Tallies, domain: Domain) -> None:
        self._stored, self._tallies, self._domain = stored, tallies, domain
        self._remember, self._indexes = Memo(), Memo()

    def quotes(
        self, item_id: str, aspect: str, polarity: str, most: int, months: tuple[int | None, int | None] = (None, None)
    ) -> list[Quote]:
        """The clearest sentences between two months, either of which may be None."""
        with self._stored.database.read_transaction() as connection:
            return queries.quotes(connection, self._stored.item_rows[item_id], aspect, polarity, most, months)

    def topic(self, phrase: str, profile: Profile) -> Topic:
        phrase = with_apostrophes(phrase)  # as the model and the reviewers know it

        def search() -> Found:
            with self._stored.database.read_transaction() as connection:
                if index := self._index(connection, None):
                    found = index.find(connection, phrase, literally=True)
                else:
                    is_desirable = shipped_model().asked(phrase).is_desirable
                    found = found_by_words(connection, self._scope(None), phrase, is_desirable)
                if (side_said := side_said_outright(phrase)) and len(found.sentence) <= _MOST_READ_FOR_A_TOPIC:
                    return _with_sides(found, side_said, sentences.texts(connection, found.sentence.tolist()))
                return found

        def compute() -> Topic:
            found = self._remember(phrase, search)
            return gather_topic(found, self._stored.positions, partial(self._tallies.fading, profile=profile))

        return self._remember((phrase, self._tallies.recency(profile)), compute)

    def topic_quotes(self, phrase: str, profile: Profile, item_id: str, polarity: str, most: int) -> list[Quote]:
        found = self.topic(phrase, profile).found
        on_side = np.isin(found.side, [side for side, name in SIDES.items() if name == polarity])
        rows = found.best_first(on_side & (found.item_row == self._stored.item_rows[item_id]))
        quotes = self.texts_of(found.sentence[rows[: most * _CANDIDATES_PER_QUOTE]].tolist(), phrase, polarity)
        return most_quotable(list(quotes.values()), most)

    def bearing_on(self, question: str, item_id: str) -> list[Bearing]:
        """Best first."""
        with self._stored.database.read_transaction() as connection:
            if index := self._index(connection, item_id):
                found = index.find(connection, question)
            else:
                asked = shipped_model().asked(question)
                found = found_by_words(
                    connection, self._scope(item_id), _key_words(asked) or question, asked.is_desirable
                )
            rows = sentences.texts(connection, found.sentence.tolist())
        if side_said := side_said_outright(question):
            found = _with_sides(found, side_said, rows)
        columns = np.stack([found.sentence, found.side, found.review], axis=1)[found.best_first()]
        return [
            Bearing(_quote(rows[sentence], question, SIDES[side]), review)
            for sentence, side, review in columns.tolist()
            if sentence in rows
        ]

    def opinions(self, item_id: str) -> list[Voiced]:
        with self._stored.database.read_transaction() as connection:
            return list(map(Voiced._make, sentences.opinions(connection, self._scope(item_id))))

    def index_of(self, item_id: str) -> SentenceIndex | None:
        with self._stored.database.read_transaction() as connection:
            return self._index(connection, item_id)

    def texts_of(self, ids: Sequence[int], about: str = "", polarity: str = "neutral") -> dict[int, Quote]:
        with self._stored.database.read_transaction() as connection:
            rows = sentences.texts(connection, ids)
        return {sentence: _quote(rows[sentence], about, polarity) for sentence in ids if sentence in rows}

    def _index(self, connection: Connection, item_id: str | None) -> SentenceIndex | None:
        def load() -> SentenceIndex | None:
            if item_id is None and sum(self._tallies.review_counts) >= packed.WORTH_A_FILE:
                vectors = packed.cached(self._stored.database, connection, self._stored.name)
            else:
                vectors = packed.in_memory(connection, self._scope(item_id))
            return None if vectors is None else SentenceIndex(vectors, self._domain)

        return self._indexes(item_id, load)

    def _scope(self, item_id: str | None) -> sentences.Scope:
        if item_id is None:
            return sentences.of_catalogue(self._stored.catalogue_id)
        return sentences.of_item(self._stored.item_rows[item_id])


def most_quotable(best_first: Sequence[Quote], most: int) -> list[Quote]:
    """Of the best few, first those in the reader's language, then those of a good length. No text comes twice."""
    distinct: dict[str, Quote] = {}
    for quote in best_first[: most * _CANDIDATES_PER_QUOTE]:
        distinct.setdefault(quote.text.casefold(), quote)
    return sorted(
        distinct.values(), key=lambda quote: (quote.language != LANGUAGE, len(quote.text) not in QUOTABLE_LENGTHS)
    )[:most]


def _with_sides(found: Found, side_said: Callable[[str], int], rows: Mapping[int, Any]) -> Found:
    """A sentence that answers in the question's own words takes its side from them."""
    said = np.array([side_said(rows[each].text) if each in rows else 0 for each in found.sentence.tolist()], np.int64)
    return found._replace(side=np.where(said != 0, said, found.side))


def _quote(row: Any, about: str, polarity: str) -> Quote:
    language = language_of_sentence(row.text, row.language)
    return Quote(row.text, about, polarity, row.date and row.date.date(), row.source_id, language)


def _key_words(asked: Asked) -> str:
    least = _KEY_WORD_SHARE * max(asked.words.values(), default=0)
    return " ".join(word for word, weight in asked.words.items() if weight >= least)
