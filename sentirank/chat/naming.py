"""Criteria by their names, for the grammar."""

from sentirank.domain.domain import Domain
from sentirank.ranking.criteria import criterion_named, find_criterion
from sentirank.ranking.criteria.listed import ListedCriterion
from sentirank.ranking.criteria.topic import TopicCriterion
from sentirank.ranking.pool import Pool
from sentirank.records.profile import Profile


def label(domain: Domain, name: str) -> str:
    criterion = find_criterion(domain, name)
    return criterion.label if criterion and criterion.name == name else name


def median(pool: Pool, name: str, profile: Profile) -> float | None:
    return criterion_named(pool.domain, name).median(pool, profile)


def left_to_reviews(pool: Pool, name: str, value: str) -> bool:
    criterion = find_criterion(pool.domain, name)
    return isinstance(criterion, ListedCriterion) and criterion.left_to_reviews(pool, value)


def topics(pool: Pool, profile: Profile) -> list[str]:
    return [topic.phrase for topic in TopicCriterion.offered(pool, profile)]
