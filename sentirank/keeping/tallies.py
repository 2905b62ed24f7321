"""A catalogue's sums of votes, and the scores and ratings that they give for a profile's view of time."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from sentirank.domain.domain import Domain
from sentirank.keeping.stored import Stored
from sentirank.records.item import Item
from sentirank.records.profile import Profile
from sentirank.scoring import scores as scoring
from sentirank.scoring.scores import Counts, Floats, Scores
from sentirank.store import queries
from sentirank.store.rows import REVIEWS, STARS
from sentirank.support.memo import Memo

UNSTATED_RATING_COUNT = 20  # what a rating is worth if its file does not say how many gave it


class Recency(NamedTuple):
    months: int | None = None
    half_life: float | None = None


class Ratings(NamedTuple):
    """Each item's stars, NaN where it has none."""

    plain: Floats
    shrunk: Floats


class _Rows(NamedTuple):
    """The stored tallies, a row each."""

    items: NDArray[np.int64]
    subjects: NDArray[np.int64]  # the aspects, then all reviews, then the stars
    months: Floats
    sums: Floats


class _Sums(NamedTuple):
    aspects: Counts
    reviews: Counts  # `positive` counts those that were read
    stars: Counts


class Tallies:
    def __init__(self, stored: Stored, connection: Connection, domain: Domain, items: Sequence[Item]) -> None:
        self._stored, self._domain, self._items = stored, domain, items
        self._remember = Memo()
        self.newest_month = queries.newest_month(connection, stored.catalogue_id)
        self._all_time = self._summed(self._rows(queries.tallies(connection, stored.catalogue_id)))
        reviews, read = self._all_time.reviews.mentions, self._all_time.reviews.positive
        self.review_counts: list[int] = reviews.astype(int).tolist()
        self.unread_counts: list[int] = (reviews - read).astype(int).tolist()

    def scores(self, profile: Profile) -> Scores:
        def compute() -> Scores:
            counts = self._sums_for(profile).aspects
            if profile.index == "paper":
                return scoring.paper_scores(counts)
            return scoring.shrunk_scores(counts, [aspect.implied for aspect in self._domain.aspects.values()])

        return self._remember(("scores", profile.index, self.recency(profile)), compute)

    def ratings(self, profile: Profile) -> Ratings:
        """From the item's own row or from its reviews, whichever counts more people."""

        def compute() -> Ratings:
            counts = self._sums_for(profile).stars
            stars, count = counts.mean, counts.mentions.copy()
            if not any(self.recency(profile)):  # a stated rating has no date
                for position, item in enumerate(self._items):
                    stated = item.rating_count or UNSTATED_RATING_COUNT
                    if item.rating is not None and stated >= count[position]:
                        stars[position], count[position] = item.rating, stated
            return Ratings(np.where(count > 0, stars.round(2), np.nan), scoring.shrunk_ratings(stars, count).round(2))

        return self._remember(("ratings", self.recency(profile)), compute)

    def recency(self, profile: Profile) -> Recency:
        """Without any dates, all reviews count alike."""
        return Recency(profile.recent_months, profile.half_life_months) if self.newest_month else Recency()

    def first_month(self, profile: Profile) -> int | None:
        months = self.recency(profile).months
        return self.newest_month - months + 1 if months and self.newest_month else None

    def fading(self, months: Floats, profile: Profile) -> Floats:
        """How much a review of each month counts. Ages run from the catalogue's newest review."""
        recency = self.recency(profile)
        age = np.maximum((self.newest_month or 0) - months, 0)
        return (age < (recency.months or np.inf)) * 0.5 ** (age / (recency.half_life or np.inf))

    def _sums_for(self, profile: Profile) -> _Sums:
        recency = self.recency(profile)
        if not any(recency):
            return self._all_time
        return self._remember(
            recency, lambda: self._summed(self._monthly, self.fading(self._monthly.months, profile)[:, None])
        )

    @cached_property
    def _monthly(self) -> _Rows:
        with self._stored.database.read_transaction() as connection:
            return self._rows(queries.tallies(connection, self._stored.catalogue_id, monthly=True))

    def _rows(self, stored: Sequence[Any]) -> _Rows:
        positions = self._stored.positions
        subjects = {name: index for index, name in enumerate([*self._domain.aspects, REVIEWS, STARS])}
        known = [
            (positions[item_row], subjects[subject], *numbers)
            for item_row, subject, *numbers in stored
            if item_row in positions and subject in subjects
        ]
        items, subject_indices, months, *sums = np.array(known, float).reshape(-1, 3 + len(Counts._fields)).T
        return _Rows(items.astype(np.int64), subject_indices.astype(np.int64), months, np.stack(sums, axis=1))

    def _summed(self, rows: _Rows, fading: Floats | float = 1.0) -> _Sums:
        aspect_count = len(self._domain.aspects)
        sums = np.zeros((len(self._items), aspect_count + len((REVIEWS, STARS)), len(Counts._fields)))
        np.add.at(sums, (rows.items, rows.subjects), rows.sums * fading)
        by_field = np.ascontiguousarray(sums.transpose(2, 0, 1))
        return _Sums(
            aspects=Counts(*by_field[:, :, :aspect_count]),
            reviews=Counts(*by_field[:, :, aspect_count]),
            stars=Counts(*by_field[:, :, aspect_count + 1]),
        )
