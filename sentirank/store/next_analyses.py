"""A refresh's work: new analyses wait beside the old ones, then all take their place in one commit."""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from sentirank.records.meaning import Meanings
from sentirank.records.opinion import Analysis, Opinion, Span
from sentirank.records.review import Review
from sentirank.store import analyses, search
from sentirank.store.bulk import insert
from sentirank.store.reviews import FIELDS
from sentirank.store.schema import item, meaning, next_analysis, review, sentence, staging, vote
from sentirank.store.tallies import retally

_PAGE = 2000


class Unread(NamedTuple):
    row: int
    text: str


class Backlog:
    """The reviews of a catalogue that were read otherwise than `fingerprint` says, those kept for undo included."""

    def __init__(self, catalogue_id: int, fingerprint: str) -> None:
        self._catalogue_id, self._fingerprint = catalogue_id, fingerprint
        ours = review.c.catalogue_id + 0 == catalogue_id  # + 0: go by id, page after page
        self._stale = ours & review.c.import_id.not_in(staging) & (review.c.fingerprint != fingerprint)
        waiting = (next_analysis.c.review_id == review.c.id) & (next_analysis.c.fingerprint == fingerprint)
        self._unread: ColumnElement[bool] = self._stale & ~select(next_analysis.c.review_id).where(waiting).exists()

    def count(self, connection: Connection) -> int:
        return connection.execute(select(func.count()).select_from(review).where(self._stale)).scalar_one()

    def count_unread(self, connection: Connection) -> int:
        return connection.execute(select(func.count()).select_from(review).where(self._unread)).scalar_one()

    def unread(self, connection: Connection, after: int) -> list[Unread]:
        """The next page of them."""
        query = select(review.c.id, review.c.text).where(self._unread, review.c.id > after)
        return [Unread(*row) for row in connection.execute(query.order_by(review.c.id).limit(_PAGE))]

    def keep(self, connection: Connection, read: Sequence[Unread], results: Sequence[Analysis]) -> None:
        # A review may have been erased while it was being read, and its number given to another.
        rows = [each.row for each in read]
        texts = select(review.c.id, review.c.text).where(review.c.id.in_(rows), self._stale)
        present = {Unread(*row) for row in connection.execute(texts)}
        kept = {each.row: result for each, result in zip(read, results, strict=True) if each in present}
        connection.execute(next_analysis.delete().where(next_analysis.c.review_id.in_(kept)))
        values = [
            {"review_id": row, "fingerprint": self._fingerprint, "analysis": _to_json(result)}
            for row, result in kept.items()
        ]
        insert(connection, next_analysis, values)

    def swap(self, connection: Connection) -> int:
        """Put the new analyses in place, once none is unread. Returns how many."""
        count = 0
        for page in self._waiting(connection):
            rows = [each.row for each in page]
            search.forget(connection, review.c.id.in_(rows))
            for table in (vote, sentence, meaning, next_analysis):
                connection.execute(table.delete().where(table.c.review_id.in_(rows)))
            changes = [
                {"row": each.row, "language": each.analysis.language, "fingerprint": self._fingerprint} for each in page
            ]
            connection.execute(review.update().where(review.c.id == bindparam("row")), changes)
            analyses.add(connection, page)
            search.index(connection, review.c.id.in_(rows))
            count += len(page)
        items = connection.scalars(select(item.c.id).where(item.c.catalogue_id == self._catalogue_id)).all()
        retally(connection, self._catalogue_id, items)
        return count

    def _waiting(self, connection: Connection) -> Iterator[list[analyses.Placed]]:
        query = select(review.c.id, review.c.item_id, next_analysis.c.analysis, item.c.source_id, *FIELDS)
        query = query.join_from(review, next_analysis).join(item).where(self._stale).order_by(review.c.id).limit(_PAGE)
        after = 0
        while rows := connection.execute(query.where(review.c.id > after)).all():
            yield [
                analyses.Placed(row, item_row, Review(*fields), _from_json(analysis))
                for row, item_row, analysis, *fields in rows
            ]
            after = rows[-1].id


def _to_json(analysis: Analysis) -> list[Any]:
    meanings = analysis.meanings and [analysis.meanings.head, b64encode(analysis.meanings.vectors).decode()]
    return [analysis.language, analysis.sentences, analysis.opinions, meanings]


def _from_json(stored: list[Any]) -> Analysis:
    language, sentences, opinions, meanings = stored
    analysis = Analysis(language, [Span(*span) for span in sentences], [Opinion(*each) for each in opinions])
    analysis.meanings = meanings and Meanings(meanings[0], b64decode(meanings[1]))
    return analysis
