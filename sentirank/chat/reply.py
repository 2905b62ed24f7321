"""A turn's result, as data for any interface to draw."""

from dataclasses import asdict, dataclass, field
from typing import Any

from sentirank.chat.state import Option
from sentirank.explaining.comparison import Comparison
from sentirank.explaining.results import Ranked, Ranking
from sentirank.support.wording import say


@dataclass(frozen=True)
class Bar:
    label: str
    score: float | None
    mentions: int


@dataclass(frozen=True)
class Card:
    item: Ranked
    number: int
    """Its place in the list, by which a person refers to it."""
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
    """Any answer, and the notes that lead up to the list."""
    cards: list[Card] = field(default_factory=list)
    """Empty when the turn only answers a question."""
    after: list[str] = field(default_factory=list)
    question: str | None = None
    done: bool = False
    wishes: list[str] = field(default_factory=list)
    """The current wishes. `Chat.drop` takes one back."""
    listed: bool = False
    """Whether the turn shows the list, even an empty one."""
    answers: list[Option] = field(default_factory=list)
    """To the question, each with the acts for `Chat.do`."""
    comparison: Comparison | None = None
    chosen: str | None = None
    """The id of the item that this turn settled on."""

    @property
    def wishes_line(self) -> str | None:
        return say("chat.wishes", wishes=" · ".join(self.wishes)) if self.listed and self.wishes else None

    @property
    def text(self) -> str:
        """All of its words, with a line for each card."""
        cards = [f"{card.number}. {card.item.name}: {card.item.why}" for card in self.cards]
        return "\n".join([*self.before, *cards, *self.after, *filter(None, [self.wishes_line, self.question])])

    def to_json(self) -> dict[str, Any]:
        return self.ranking.to_json() | {
            "reply": self.text,
            "before": self.before,
            "after": self.after,
            "question": self.question,
            "cards": [{**asdict(card), "item": card.item.id} for card in self.cards],
            "wishes": self.wishes,
            "listed": self.listed,
            "answers": [answer.model_dump() for answer in self.answers],
            "comparison": self.comparison and asdict(self.comparison),
            "chosen": self.chosen,
        }
