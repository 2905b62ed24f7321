"""Topics: any quality in a person's own words, scored from the sentences that speak of it."""

import re
from collections.abc import Iterable

import numpy as np

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import with_apostrophes
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.column import CLEAR_GAP
from sentirank.ranking.criteria import find_criterion
from sentirank.ranking.criteria.base import Caveat, Criterion
from sentirank.ranking.criteria.listed import ListedCriterion
from sentirank.ranking.criteria.scored import INDIFFERENCE, Scored, ScoredCriterion
from sentirank.ranking.pool import Pool
from sentirank.records.criteria import TOPIC_PREFIX, topic_criterion
from sentirank.records.profile import Profile
from sentirank.records.quote import Quote

CLEAR_POINTS = (8, 16)  # the range of p: a few kind words must clearly beat silence, which stands at 50


class TopicCriterion(ScoredCriterion):
    PLACE = 70

    def __init__(self, domain: Domain, phrase: str) -> None:
        self.phrase = topic_phrase(phrase)
        super().__init__(domain, topic_criterion(self.phrase))

    @classmethod
    def names(cls, domain: Domain) -> Iterable[str]:
        return []

    @classmethod
    def named(cls, domain: Domain, name: str) -> Criterion | None:
        phrase = name.removeprefix(TOPIC_PREFIX)
        return cls(domain, phrase) if phrase != name and topic_phrase(phrase) else None

    @classmethod
    def offered(cls, pool: Pool, profile: Profile) -> list["TopicCriterion"]:
        """The profile's own, and the wished-for features that only the reviews can tell of."""
        phrases = list(profile.topics)
        for name, wish in profile.wishes.items():
            criterion = find_criterion(pool.domain, name)
            if isinstance(criterion, ListedCriterion):
                wished = (*wish.any, *wish.all, *wish.prefer)
                phrases += [value for value in wished if criterion.left_to_reviews(pool, value)]
        return [cls(pool.domain, phrase) for phrase in dict.fromkeys(phrases)]

    @property
    def label(self) -> str:
        return with_apostrophes(self.phrase)

    def scored(self, snapshot: Snapshot, profile: Profile) -> Scored:
        return Scored.column_of(snapshot.evidence.topic(self.phrase, profile).scores, 0)

    def usual(self, scored: Scored) -> float:
        return INDIFFERENCE

    def clear_gap(self, scored: Scored) -> float:
        return float(np.clip(CLEAR_GAP * scored.score.std(), *CLEAR_POINTS))

    def unranked(self, pool: Pool, profile: Profile) -> Caveat | None:
        return None  # an unmentioned topic is reported whatever its weight

    def quotes(self, pool: Pool, profile: Profile, item_id: str, polarity: str, most: int) -> list[Quote]:
        return pool.snapshot.evidence.topic_quotes(self.phrase, profile, item_id, polarity, most)


def topic_phrase(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))
