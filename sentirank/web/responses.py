"""What each answer holds, field by field. A test checks real answers against these."""

import datetime
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from sentirank.chat.reply import Bar
from sentirank.chat.state import Option
from sentirank.explaining import lately
from sentirank.explaining.comparison import Comparison
from sentirank.explaining.descriptions import Details
from sentirank.explaining.results import Ranked
from sentirank.explaining.things import Thing
from sentirank.records.profile import Profile


class Described(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class RankResponse(Described):
    catalogue: str
    profile: Profile
    """The wishes and weights that it was ranked by."""
    not_understood: list[str]
    considered: int
    """How many items fit, on all pages."""
    offset: int
    ranking: list[Ranked]
    near_misses: list[Ranked]
    """Only when nothing fits."""
    facets: dict[str, dict[str, int]]
    """If asked for: how many of all those that fit have each value, by attribute."""
    notes: list[str]
    unknown_candidates: list[str]
    currency: str | None
    fictional: bool
    method: str
    correlation: float | None
    """With another method: Spearman's correlation of its ranks with ELECTRE-III's."""
    screened: int | None
    """If too many fit to rank them all in full: how many were, after screening."""


class Card(Described):
    item: str
    """The id of one of `ranking` or `near_misses`."""
    number: int
    facts: list[str]
    bars: list[Bar]
    moved: int | None
    """Places up since the list was last shown; null if it was not in that list."""
    praise: str | None
    blame: str | None


class ChatResponse(RankResponse):
    reply: str
    """All of the turn's words."""
    before: list[str]
    """Any answer, and the notes that lead up to the list."""
    listed: bool
    """Whether the turn shows the list, even an empty one."""
    cards: list[Card]
    after: list[str]
    question: str | None
    answers: list[Option]
    """To the question. Send one's `acts` to give it."""
    wishes: list[str]
    """Send one as `drop` to take it back."""
    comparison: Comparison | None
    chosen: str | None
    """The id of the item that this turn settled on."""
    state: dict[str, Any]
    """Send it back with the next turn."""


class Evidence(Described):
    text: str
    polarity: str
    date: datetime.date | None
    review: str | None
    """The review's id, if its file gave one."""
    language: str


class AskResponse(Described):
    question: str
    item: str
    text: str
    verdict: str
    """Of the reviews: yes, no, mixed, unclear where none takes a side, or silent."""
    reviews: int
    """How many bear on the question."""
    positive: int
    negative: int
    evidence: list[Evidence]
    """Every sentence that bears on it, best first. A positive one affirms what was asked."""


class Point(Described):
    aspect: str
    positive: int
    negative: int
    quotes: list[Evidence]


@dataclass(frozen=True)
class RecentChange(lately.Change):
    """Under a name of its own, since a generated client cannot have two classes called Change."""


class Summary(Described):
    item: str
    name: str
    reviews: int
    praised: list[Point]
    faulted: list[Point]
    disputed: list[Point]
    changed: list[RecentChange]
    things: list[Thing]
    """The dishes or features that are named, the most named first."""
    text: str


@dataclass(frozen=True)
class ItemResponse(Details):
    summary: Summary


@dataclass(frozen=True)
class Listed:
    name: str
    items: int
    reviews: int
    fictional: bool
    currency: str | None


class Deleted(Described):
    deleted: int


class Refusal(Described):
    detail: str = Field(description="The cause and the cure.")


PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal} for status in (400, 401, 403, 404, 413, 422, 429, 500, 503)
}
