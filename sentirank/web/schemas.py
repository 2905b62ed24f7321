"""What a request may hold. Nothing here can name a file, a model or a domain."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, StringConstraints

from sentirank.chat.state import State
from sentirank.explaining.results import Ranked
from sentirank.records.profile import Profile, Text, Weight
from sentirank.records.review import LONGEST_REVIEW
from sentirank.understanding.line import LONGEST_LINE

LARGEST_BODY = 4 * 2**20
MOST_CANDIDATES = 10_000
MOST_WRITTEN = 1000
MOST_VOTES = 10**9  # fits a 32-bit column

Line = Annotated[str, StringConstraints(max_length=LONGEST_LINE)]
Id = Annotated[str, StringConstraints(min_length=1, max_length=200)] | int


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Candidate(Body):
    id: Id
    attributes: dict[Text, Any] = Field(default={}, max_length=50, description="For this request only.")


class Asking(Body):
    profile: Profile | None = None
    candidates: Annotated[list[Id | Candidate], Field(max_length=MOST_CANDIDATES)] | None = Field(
        default=None, description="Rank only these. An empty list ranks nothing."
    )

    def chosen(self) -> list[Any] | None:
        if self.candidates is None:
            return None
        return [vars(each) if isinstance(each, Candidate) else each for each in self.candidates]


class RankRequest(Asking):
    want: Line | Annotated[list[Line], Field(max_length=10)] | None = None
    top: int | None = Field(default=10, ge=0, le=MOST_CANDIDATES, description="null lists all, up to the limit.")
    method: Text = "electre"


class ExplainRequest(RankRequest):
    item: Id | None = Field(default=None, description="By default the leader.")
    against: Id | None = None


class ChatRequest(Asking):
    message: Line = Field(default="", validation_alias=AliasChoices("message", "text"))
    state: State | None = Field(default=None, description="As the last reply gave it.")
    weights: dict[Text, Weight] = Field(default={}, max_length=100, description="Set these first, as sliders do.")


class NewItem(BaseModel):
    """Other keys are read like the columns of a file."""

    model_config = ConfigDict(extra="allow")

    id: Id
    name: Text | None = None
    attributes: dict[Text, Any] = {}


class NewReview(Body):
    id: Id = Field(validation_alias=AliasChoices("id", "review_id"))
    item: Id = Field(validation_alias=AliasChoices("item", "item_id"))
    item_name: Text | None = Field(default=None, description="With this, an unknown item is added.")
    text: str = Field(max_length=LONGEST_REVIEW)
    title: Line | None = None
    date: datetime | None = None
    stars: float | None = Field(default=None, gt=0, le=5)
    votes: int = Field(default=0, ge=0, le=MOST_VOTES)
    total_votes: int | None = Field(default=None, ge=0, le=MOST_VOTES)


Items = Annotated[list[NewItem], Field(max_length=MOST_WRITTEN)]
Reviews = Annotated[list[NewReview], Field(max_length=MOST_WRITTEN)]


class ItemsBody(Body):
    items: Items


class ReviewsBody(Body):
    reviews: Reviews


class RankResponse(BaseModel):
    catalogue: str
    profile: Profile
    not_understood: list[str]
    considered: int
    ranking: list[Ranked]
    near_misses: list[Ranked]
    notes: list[str]
    unknown_candidates: list[str]
    fictional: bool


class ChatResponse(RankResponse):
    reply: str
    question: str | None
    state: dict[str, Any]


class Problem(BaseModel):
    detail: str


Polarity = Literal["positive", "negative", "neutral", "conflict"]
