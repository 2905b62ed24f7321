"""A tagged line with all that its mentions are resolved against."""

from dataclasses import dataclass, field

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import plain
from sentirank.reading.lines.tagging import Tagged
from sentirank.records.criteria import DISTANCE
from sentirank.understanding.glossary import Glossary
from sentirank.understanding.situation import Situation

MOST_LOOK_UPS = 12  # in the reviews, for one line
LONGEST_TOPIC = 80  # characters


@dataclass(frozen=True)
class Context:
    line: Tagged
    situation: Situation
    glossary: Glossary
    _looked_up: set[str] = field(default_factory=set)

    @property
    def domain(self) -> Domain:
        return self.situation.snapshot.domain

    @property
    def price(self) -> str | None:
        """The attribute that is money."""
        return next((name for name, attribute in self.domain.attributes.items() if attribute.money), None)

    @property
    def distance(self) -> str:
        """What "closer" speaks of. Without locations, that may be an attribute such as beach_distance."""
        own = [name for name in self.domain.attributes if DISTANCE in plain(name).split()]
        located = self.domain.location and self.situation.records(self.domain.location)
        return own[0] if len(own) == 1 and not located else DISTANCE

    def reviewed(self, phrase: str) -> bool:
        """Whether any review speaks of it."""
        topic = plain(phrase)
        self._looked_up.add(topic)
        telling = sum(map(str.isalpha, topic)) > 1 and len(topic) <= LONGEST_TOPIC
        if not telling or len(self._looked_up) > MOST_LOOK_UPS:
            return False
        return self.situation.snapshot.evidence.topic(topic, self.situation.profile).mentions > 0
