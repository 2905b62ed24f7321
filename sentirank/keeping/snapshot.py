"""A catalogue at one revision, in memory: all that ranking reads, whatever the number of reviews."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from sqlalchemy import Connection

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import plain
from sentirank.domain.spread import Spread
from sentirank.keeping.topics import Topic, gather_topic
from sentirank.records.profile import Profile
from sentirank.scoring import scores as scoring
from sentirank.scoring.scores import Counts, Floats, Scores
from sentirank.store import queries
from sentirank.store.database import Database
from sentirank.store.rows import REVIEWS, STARS

T = TypeVar("T")

UNSTATED_RATING_COUNT = 20  # what a rating is worth if its file does not say how many gave it
_MOST_REMEMBERED = 256


class Snapshot:
    def __init__(self, database: Database, connection: Connection, row: Any, domain: Domain) -> None:
        self.database, self.domain = database, domain
        self.id: int = row.id
        self.name: str = row.name
        self.stamp: str = row.stamp
        self.fictional: bool = row.fictional
        self.items = queries.items(connection, row.id)
        self.position = {item.id: index for index, item in enumerate(self.items)}
        self.newest_month = queries.newest_month(connection, row.id)
        self._by_row = {item.row: index for index, item in enumerate(self.items)}
        self._sums = self._summed(self._tallied(queries.tallies(connection, row.id)))
        self.reviews: list[int] = self._sums[0, :, -2].astype(int).tolist()
        self.unread: list[int] = (self._sums[0] - self._sums[1])[:, -2].astype(int).tolist()
        self._remembered: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute something once for this revision."""
        try:
            value: T = self._remembered[key]
        except KeyError:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered = {}
            value = self._remembered[key] = compute()
        return value

    def scores(self, profile: Profile) -> Scores:
        def compute() -> Scores:
            counts = Counts(*self._sums_for(profile)[:, :, :-2])
            if profile.index == "paper":
                return scoring.paper_scores(counts)
            return scoring.shrunk_scores(counts, [aspect.implied for aspect in self.domain.aspects.values()])

        return self.remember(("scores", profile.index, *self.recency(profile)), compute)

    def ratings(self, profile: Profile) -> tuple[Floats, Floats]:
        """Each item's stars, plain and shrunk: its file's or its reviews', whichever has more."""

        def compute() -> tuple[Floats, Floats]:
            counts = Counts(*self._sums_for(profile)[:, :, -1])
            stars, count = counts.mean, counts.mentions.copy()
            for index, item in enumerate(self.items if not any(self.recency(profile)) else ()):
                stated = item.details.get("rating_count", UNSTATED_RATING_COUNT)
                if "rating" in item.details and stated >= count[index]:
                    stars[index], count[index] = item.details["rating"], stated
            return np.where(count > 0, stars.round(2), np.nan), scoring.shrunk_ratings(stars, count).round(2)

        return self.remember(("ratings", *self.recency(profile)), compute)

    def topic(self, phrase: str, profile: Profile) -> Topic:
        def compute() -> Topic:
            with self.database.read_transaction() as connection:
                rows = queries.mentions(connection, self.id, phrase)
            return gather_topic(phrase, rows, self._by_row, lambda months: self._fading(months, profile))

        return self.remember(("topic", phrase, *self.recency(profile)), compute)

    def spread(self, attribute: str) -> Spread:
        return self._spreads[attribute]

    def recorded(self, attribute: str) -> frozenset[str]:
        """Every value that some item has, or that covers one."""
        return self._recorded[attribute]

    def spelling(self, value: str) -> str:
        """A categorical value as it is shown: "Samsung", "HTC"."""
        written = (text for item in self.items for text in item.details.get("spellings", ()))
        known: dict[str, str] = self.remember("spellings", lambda: {plain(t): t for t in written})
        return known.get(value, value.title())

    def records(self, attribute: str) -> bool:
        return attribute in self._in_use

    def recency(self, profile: Profile) -> tuple[int | None, float | None]:
        """Without any dates, all reviews count alike."""
        return (profile.recent_months, profile.half_life_months) if self.newest_month else (None, None)

    def first_month(self, profile: Profile) -> int | None:
        months = self.recency(profile)[0]
        return self.newest_month - months + 1 if months and self.newest_month else None

    @cached_property
    def _in_use(self) -> set[str]:
        return {name for item in self.items for name in (*item.attributes, *item.details)}

    @cached_property
    def _spreads(self) -> dict[str, Spread]:
        return {
            name: Spread(attribute, [item.attributes.get(name) for item in self.items])
            for name, attribute in self.domain.attributes.items()
            if attribute.measured
        }

    @cached_property
    def _recorded(self) -> dict[str, frozenset[str]]:
        found = {}
        for name, attribute in self.domain.attributes.items():
            lists = (item.attributes.get(name) for item in self.items)
            values = {value for each in lists if isinstance(each, list) for value in each if isinstance(value, str)}
            found[name] = frozenset().union(*map(attribute.lexicon.lineage, values))
        return found

    @cached_property
    def _monthly(self) -> Floats:
        with self.database.read_transaction() as connection:
            return self._tallied(queries.tallies(connection, self.id, monthly=True))

    def _sums_for(self, profile: Profile) -> Floats:
        if not any(self.recency(profile)):
            return self._sums
        return self._summed(self._monthly, self._fading(self._monthly[:, 2], profile)[:, None])

    def _fading(self, months: Floats, profile: Profile) -> Floats:
        """How much a review of each month counts. Ages run from the catalogue's newest review."""
        recent, half_life = self.recency(profile)
        age = np.maximum((self.newest_month or 0) - months, 0)
        return (age < (recent or np.inf)) * 0.5 ** (age / (half_life or np.inf))

    def _tallied(self, rows: Sequence[Any]) -> Floats:
        columns = {name: index for index, name in enumerate([*self.domain.aspects, REVIEWS, STARS])}
        known = [
            (self._by_row[row[0]], columns[row[1]], *row[2:])
            for row in rows
            if row[0] in self._by_row and row[1] in columns
        ]
        return np.array(known, float).reshape(-1, 3 + len(Counts._fields))

    def _summed(self, tallied: Floats, fading: Floats | float = 1.0) -> Floats:
        """(sums, items, aspects then REVIEWS and STARS)."""
        sums = np.zeros((len(self.items), len(self.domain.aspects) + 2, len(Counts._fields)))
        np.add.at(sums, (tallied[:, 0].astype(int), tallied[:, 1].astype(int)), tallied[:, 3:] * fading)
        return np.ascontiguousarray(sums.transpose(2, 0, 1))
