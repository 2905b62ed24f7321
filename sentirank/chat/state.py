"""All that a chat remembers. It is plain data, so a client can hold it between requests."""

from typing import Literal

from pydantic import Field

from sentirank.records.base import Strict
from sentirank.records.profile import Profile, Text, Texts

UNDO_DEPTH = 20


class Wants(Strict):
    """What "undo" takes back."""

    profile: Profile = Field(default_factory=Profile)
    most: Texts = []
    """Criteria that weigh as much as all the others together, however many those become."""
    choices: list[tuple[Text, Text]] = Field(default=[], max_length=50)
    """Answers to trade-offs: (the id preferred, the other)."""
    learned: Texts = []
    """Criteria whose weights come from those answers, not from the person's words."""


class Question(Strict):
    kind: Literal["origin", "attribute", "tradeoff"]
    about: Texts = []
    text: str = Field(default="", max_length=2000)


class State(Strict):
    wants: Wants = Field(default_factory=Wants)
    history: list[Wants] = Field(default=[], max_length=UNDO_DEPTH)
    group: dict[Text, Profile] = Field(default={}, max_length=20)
    shown: Texts = []
    """Ids on the page that was last shown."""
    offset: int = Field(default=0, ge=0, le=10**6)
    focus: Text | None = None
    """What "it" means."""
    question: Question | None = None
    asked: Texts = []
    noted: Texts = []
    """Notes that were already said."""
