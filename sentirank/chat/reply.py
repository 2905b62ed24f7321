"""A turn's result, as data for any interface to draw."""

from dataclasses import asdict, dataclass, field
from typing import Any

from sentirank.explaining.results import Ranked, Ranking


@dataclass(frozen=True)
class Bar:
    label: str
    score: float | None
    mentions: int


@dataclass(frozen=True)
class Card:
    item: Ranked
    number: int
    """Its place in the list, by which a person refers to it. Tied items differ in this, not in rank."""
    facts: list[str]
    bars: list[Bar]
    moved: int | None
    """Places up since the list was last shown; None if it was not in that list."""
    praise: str | None
    blame: str | None


@dataclass(frozen=True)
class Reply:
    ranking: Ranking
    before: list[str] = field(default_factory=list)
    """What was understood, and any answer."""
    cards: list[Card] = field(default_factory=list)
    """Empty when the turn only answers a question."""
    after: list[str] = field(default_factory=list)
    question: str | None = None
    done: bool = False

    @property
    def text(self) -> str:
        """All of its words, with a line for each card."""
        listed = [f"{card.number}. {card.item.name}: {card.item.why}" for card in self.cards]
        return "\n".join([*self.before, *listed, *self.after, *filter(None, [self.question])])

    def to_json(self) -> dict[str, Any]:
        cards = [{**asdict(card), "item": card.item.id} for card in self.cards]
        words = {"reply": self.text, "before": self.before, "after": self.after, "question": self.question}
        return self.ranking.to_json() | words | {"cards": cards}
