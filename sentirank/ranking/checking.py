"""Check a profile against a domain, and put its words in the domain's own spelling."""

from sentirank.domain.domain import Domain
from sentirank.ranking.criteria import criterion_named, find_criterion
from sentirank.ranking.criteria.base import Criterion
from sentirank.ranking.criteria.topic import TopicCriterion, topic_phrase
from sentirank.ranking.workload import check_values
from sentirank.records.profile import Profile


def checked(domain: Domain, given: Profile) -> Profile:
    def find(name: str) -> Criterion:
        loosely = find_criterion(domain, name) or find_criterion(domain, name.strip().lower())
        return loosely or criterion_named(domain, name)

    check_values([given])
    profile = given.copy_of()
    profile.topics = list(dict.fromkeys(filter(None, map(topic_phrase, profile.topics))))
    profile.weights = {find(name).name: weight for name, weight in profile.weights.items()}
    profile.thresholds = {find(name).name: stated for name, stated in profile.thresholds.items()}
    wished = [(find(name), wish) for name, wish in profile.wishes.items()]
    profile.wishes = {criterion.name: wish for criterion, wish in wished}
    for criterion, wish in wished:
        criterion.check(wish)
        if isinstance(criterion, TopicCriterion) and criterion.phrase not in profile.topics:
            profile.topics.append(criterion.phrase)
    return profile
