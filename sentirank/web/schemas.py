"""What a request that reads may hold. Nothing here can name a file, a model or a domain."""

from typing import Annotated, Any, Literal, Self

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from sentirank.chat.state import Acts, State
from sentirank.records.profile import Profile, Text, Weight
from sentirank.support.wording import Wording
from sentirank.understanding.line import LONGEST_LINE

say = Wording("web")

MOST_CANDIDATES = 10_000
GREATEST_OFFSET = 10**6
LONGEST_WISH = 10_000  # characters: one may list many values

Line = Annotated[str, StringConstraints(max_length=LONGEST_LINE)]
Id = Annotated[str, StringConstraints(min_length=1, max_length=200)] | int
Cell = int | float | Line | bool | None
Supplied = Cell | Annotated[list[Cell], Field(max_length=200)] | Annotated[dict[Text, Cell], Field(max_length=10)]
Polarity = Literal["positive", "negative", "neutral", "conflict"]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Candidate(Body):
    id: Id
    attributes: dict[Text, Supplied] = Field(default={}, max_length=50, description="For this request only.")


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
    offset: int = Field(default=0, ge=0, le=GREATEST_OFFSET, description="How many to skip.")
    facets: bool | Annotated[list[Text], Field(max_length=50)] = Field(
        default=False, description="Count the values of these attributes, or with true of all."
    )
    method: Text = "electre"


class ExplainRequest(RankRequest):
    item: Id | None = Field(default=None, description="By default the leader.")
    against: Id | None = None


class AskRequest(Body):
    question: Line
    item: Id = Field(description="Its id, or its name.")


class ChatRequest(Asking):
    message: Line = Field(default="", validation_alias=AliasChoices("message", "text"))
    state: State | None = Field(default=None, description="As the last reply gave it.")
    weights: dict[Text, Weight] = Field(default={}, max_length=100, description="Set these first, as sliders do.")
    acts: Acts = Field(default=[], description='In place of a message: [{"act": "choose", "item": "h1"}].')
    drop: str | None = Field(default=None, max_length=LONGEST_WISH, description="Take back one of a reply's wishes.")

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        if len([each for each in (self.message or self.weights, self.acts, self.drop) if each]) > 1:
            raise ValueError(say("refused.one_thing"))
        return self
