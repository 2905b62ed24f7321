"""The small steps by which one line changes what a person wants."""

from math import isclose

from sentirank.chat.state import Wants
from sentirank.ranking.criteria import criterion_named
from sentirank.ranking.criteria.base import Criterion
from sentirank.ranking.criteria.topic import TopicCriterion
from sentirank.ranking.pool import Pool
from sentirank.ranking.table import ranked_by
from sentirank.records.criteria import TOPIC_PREFIX
from sentirank.records.profile import GREATEST_NUMBER, MOST_TOPICS, Wish

MORE, SOFT, LESS = 3.0, 2.0, 0.3  # weights: "good food", "ideally Thai", "decor matters less"


class Editor:
    def __init__(self, pool: Pool, wants: Wants) -> None:
        self.pool, self.wants, self.profile = pool, wants, wants.profile
        self.touched: set[str] = set()
        """Criteria that this line has already wished on. A later mention adds to the earlier."""
        self._named_most = False

    def criterion(self, name: str) -> Criterion:
        return criterion_named(self.pool.domain, name)

    def wish(self, name: str) -> Wish:
        """The wish on a criterion, to change in place. To wish is to care again."""
        self.touched.add(name)
        if self.profile.weights.get(name) == 0:
            del self.profile.weights[name]
        return self.profile.wishes.setdefault(name, Wish())

    def set_wish(self, name: str, wish: Wish) -> None:
        self.wish(name)
        self.profile.wishes[name] = wish

    def weigh(self, name: str, weight: float) -> None:
        self.unweigh(name)
        self.profile.weights[name] = weight

    def weigh_at_least(self, name: str, weight: float) -> None:
        stated = 0 if name in self.wants.learned else self.profile.weights.get(name, 0)
        weight = self.criterion(name).raised(weight)
        if stated < weight and name not in self.wants.most:
            self.weigh(name, weight)

    def weigh_most(self, name: str) -> None:
        """It takes over from what mattered most in earlier lines. Topics were asked for, and stay."""
        if not self._named_most:
            for earlier in [each for each in self.wants.most if not each.startswith(TOPIC_PREFIX)]:
                self.unweigh(earlier)
        self._named_most = True
        self.unweigh(name)
        self.wants.most.append(name)

    def recall_most(self) -> None:
        """A saved profile has only weights. What mattered most weighs as much as all the rest."""
        weights = {each.name: each.weight(self.profile) for each in ranked_by(self.pool, self.profile)}
        greatest = max(weights.values(), default=0)
        leaders = [name for name, weight in weights.items() if weight == greatest and name in self.profile.weights]
        if greatest > SOFT and isclose(sum(weights.values()), (1 + len(leaders)) * greatest, rel_tol=1e-5):
            self.wants.most = leaders

    def unweigh(self, name: str) -> None:
        self.profile.weights.pop(name, None)
        self.wants.most = [each for each in self.wants.most if each != name]
        self.wants.learned = [each for each in self.wants.learned if each != name]

    def add_topic(self, topic: TopicCriterion, soft: bool) -> None:
        if topic.phrase not in self.profile.topics:
            self.profile.topics = [*self.profile.topics, topic.phrase][-MOST_TOPICS:]
        self.rank_by_topic(topic, soft)

    def rank_by_topic(self, topic: TopicCriterion, soft: bool) -> None:
        """What a person names outright leads the ranking, even where it cannot narrow it."""
        self.unweigh(topic.name)
        if soft:
            self.profile.weights[topic.name] = SOFT
        else:
            self.wants.most.append(topic.name)

    def forget_topic(self, phrase: str) -> None:
        self.profile.topics = [each for each in self.profile.topics if each != phrase]
        self.profile.wishes.pop(TopicCriterion(self.pool.domain, phrase).name, None)

    def settle(self) -> None:
        """Clear away what is left empty, and give each criterion that matters most the weight of all the others."""
        profile = self.profile
        profile.wishes = {name: wish for name, wish in profile.wishes.items() if wish.model_dump(exclude_defaults=True)}
        topics = {topic.name for topic in TopicCriterion.offered(self.pool, profile)}
        for name in {*profile.weights, *self.wants.most}:
            if name.startswith(TOPIC_PREFIX) and name not in topics:
                self.unweigh(name)
        if self.wants.most:
            others = [each for each in ranked_by(self.pool, profile) if each.name not in self.wants.most]
            total = round(sum(each.weight(profile) for each in others), 6)
            for name in self.wants.most:
                usual = criterion_named(self.pool.domain, name).usual_weight
                profile.weights[name] = min(max(total, SOFT, usual), GREATEST_NUMBER)
