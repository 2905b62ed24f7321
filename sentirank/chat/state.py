"""All that a chat remembers. It is plain data, so a client can hold it between requests."""

import json
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from sentirank.records.base import Strict
from sentirank.records.profile import Profile, Text, Texts
from sentirank.support.wording import Wording

say = Wording("workload")

UNDO_DEPTH = 20
PAGE, LONGEST_PAGE = 5, 20
MOST_CHOICES = 50
MOST_ACTS = 40  # in one line
LONGEST_ACT = 4000  # characters of JSON


def _short(act: dict[str, Any]) -> dict[str, Any]:
    if len(json.dumps(act, ensure_ascii=False)) > LONGEST_ACT:
        raise ValueError(say("limits.act", limit=LONGEST_ACT))
    return act


Acts = Annotated[list[Annotated[dict[str, Any], AfterValidator(_short)]], Field(max_length=MOST_ACTS)]
"""As JSON."""


class Wants(Strict):
    """What "undo" takes back."""

    profile: Profile = Field(default_factory=Profile)
    most: Texts = []
    """Criteria that weigh as much as all the others together, however many those become."""
    choices: list[tuple[Text, Text]] = Field(default=[], max_length=MOST_CHOICES)
    """Answers to trade-offs: (the id preferred, the other)."""
    learned: Texts = []
    """Criteria whose weights come from those answers, not from the person's words."""
    place: Text | None = None
    """What the profile's origin is called."""


class Option(Strict):
    """One answer to a question, and the acts that it stands for."""

    text: str = Field(max_length=500)
    acts: Acts = []


class Question(Strict):
    kind: Literal["origin", "attribute", "tradeoff", "confirm"]
    about: Texts = []
    text: str = Field(default="", max_length=2000)
    options: list[Option] = Field(default=[], max_length=8)
    """For "confirm", the last is what "no" means."""


class State(Strict):
    wants: Wants = Field(default_factory=Wants)
    history: list[Wants] = Field(default=[], max_length=UNDO_DEPTH)
    group: dict[Text, Profile] = Field(default={}, max_length=20)
    shown: Texts = []
    """Ids on the page that was last shown."""
    offset: int = Field(default=0, ge=0, le=10**6)
    page: int = Field(default=PAGE, ge=1, le=LONGEST_PAGE)
    focus: Text | None = None
    """What "it" means."""
    question: Question | None = None
    asked: Texts = []
    noted: Texts = []
    """Notes that were already said."""

    def remember(self, earlier: Wants) -> None:
        self.history = [*self.history, earlier][-UNDO_DEPTH:]

    def start_over(self) -> None:
        """Only "undo" keeps the way back."""
        self.wants, self.shown, self.focus, self.question = Wants(), [], None, None
        self.asked, self.noted, self.offset, self.page = [], [], 0, PAGE
