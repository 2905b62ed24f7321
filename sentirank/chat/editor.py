"""Changes to what a person wants, with a record of what one line touched."""

import re
from dataclasses import dataclass, field

from sentirank.chat.naming import topics
from sentirank.chat.places import Place
from sentirank.chat.state import Wants
from sentirank.domain.spelling import plain
from sentirank.ranking.pool import Pool
from sentirank.records.criteria import DISTANCE, TOPIC_PREFIX
from sentirank.records.profile import Wish
from sentirank.support.wording import say

MOST_TOPICS = 10
MOST_LOOK_UPS = 20  # in the reviews, for one line
MORE, SOFT, LESS = 3.0, 2.0, 0.3  # weights: "good food", "ideally Thai", "decor matters less"


@dataclass
class Heard:
    """What came of one line, beyond the change to the wants."""

    not_understood: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    touched: list[str] = field(default_factory=list)  # criteria and settings, in the line's order
    place: str | None = None
    needs_origin: bool = False
    critiqued: list[str] = field(default_factory=list)


class Editor:
    def __init__(self, pool: Pool, wants: Wants, line: str, reference: str | None = None) -> None:
        """`reference` is the item that "cheaper" and "better" are measured against."""
        self.pool, self.snapshot, self.domain = pool, pool.snapshot, pool.domain
        self.wants, self.profile, self.reference = wants, wants.profile, reference
        self.line, self.heard = line, Heard()
        self.new_most: list[str] = []
        self._looked_up: set[str] = set()

    def wish(self, name: str) -> Wish:
        self.touch(name)
        if self.profile.weights.get(name) == 0:
            del self.profile.weights[name]
        return self.profile.wishes.setdefault(name, Wish())

    def weigh(self, name: str, weight: float, at_least: bool = False) -> None:
        self.touch(name)
        if not (at_least and name not in self.wants.learned and self.profile.weights.get(name, 0) >= weight) and not (
            at_least and name in self.wants.most
        ):
            self.unweigh(name)
            self.profile.weights[name] = weight

    def unweigh(self, name: str) -> None:
        self.profile.weights.pop(name, None)
        self.wants.most = [each for each in self.wants.most if each != name]
        self.wants.learned = [each for each in self.wants.learned if each != name]

    def drop(self, name: str) -> None:
        self.touch(name)
        before = topics(self.pool, self.profile)
        self.profile.wishes.pop(name, None)
        for topic in set(before) - set(topics(self.pool, self.profile)):
            self.unweigh(TOPIC_PREFIX + topic)

    def ignore(self, name: str) -> None:
        self.drop(name)
        self.weigh(name, 0)

    def touch(self, name: str) -> None:
        if name not in self.heard.touched:
            self.heard.touched.append(name)

    def mentioned(self, phrase: str, exactly: bool = False) -> bool:
        self._looked_up.add(phrase)
        if not re.search(r"[^\W\d_]{2}", phrase) or len(phrase) > 80 or len(self._looked_up) > MOST_LOOK_UPS:
            return False
        topic = self.snapshot.evidence.topic(plain(phrase), self.profile)
        quoted = (quote.text for quotes in topic.quotes.values() for quote in quotes)
        return topic.mentions > 0 and (not exactly or any(plain(phrase).rstrip("s") in plain(text) for text in quoted))

    def add_topic(self, text: str, soft: bool) -> None:
        topic = plain(text)
        if topic not in self.profile.topics:
            if len(self.profile.topics) == MOST_TOPICS:
                self.forget_topic(self.profile.topics[0])
            self.profile.topics.append(topic)
        self.rank_by_topic(topic, soft)
        self.touch(TOPIC_PREFIX + topic)

    def rank_by_topic(self, topic: str, soft: bool) -> None:
        """What a person names outright leads the ranking, even where it cannot narrow it."""
        if soft:
            self.profile.weights[TOPIC_PREFIX + topic] = SOFT
        elif TOPIC_PREFIX + topic not in self.wants.most:
            self.wants.most.append(TOPIC_PREFIX + topic)

    def forget_topic(self, topic: str) -> None:
        if topic in self.profile.topics:
            self.profile.topics.remove(topic)
            self.touch(TOPIC_PREFIX + topic)
        self.unweigh(TOPIC_PREFIX + topic)

    def make_most(self, keep_others: bool) -> None:
        for name in [] if keep_others else [n for n in self.wants.most if not n.startswith(TOPIC_PREFIX)]:
            self.unweigh(name)
        for name in self.new_most:
            self.unweigh(name)
            self.wants.most.append(name)

    def set_origin(self, place: Place) -> None:
        if place.point is None:
            self.heard.notes.append(say("notes.no_coordinates", name=place.name))
            return
        self.profile.origin, self.heard.place = place.point, place.name
        self.touch("origin")
        self.weigh(DISTANCE, MORE, at_least=True)
