"""The review sentences behind a catalogue's scores, fetched through an index when they are asked for."""

from functools import partial

from sentirank.keeping.stored import Stored
from sentirank.keeping.tallies import Tallies
from sentirank.keeping.topics import Topic, gather_topic
from sentirank.records.profile import Profile
from sentirank.records.quote import Quote
from sentirank.store import queries
from sentirank.support.memo import Memo


class Evidence:
    def __init__(self, stored: Stored, tallies: Tallies) -> None:
        self._stored, self._tallies = stored, tallies
        self._remember = Memo()

    def quotes(
        self, item_id: str, aspect: str, polarity: str, most: int, months: tuple[int | None, int | None] = (None, None)
    ) -> list[Quote]:
        """The clearest sentences between two months, either of which may be None."""
        with self._stored.database.read_transaction() as connection:
            return queries.quotes(connection, self._stored.item_rows[item_id], aspect, polarity, most, months)

    def topic(self, phrase: str, profile: Profile) -> Topic:
        def compute() -> Topic:
            with self._stored.database.read_transaction() as connection:
                rows = queries.mentions(connection, self._stored.catalogue_id, phrase)
            return gather_topic(phrase, rows, self._stored.positions, partial(self._tallies.fading, profile=profile))

        return self._remember((phrase, self._tallies.recency(profile)), compute)
