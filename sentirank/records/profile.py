"""One person's wishes and weights."""

from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, StringConstraints, field_validator, model_validator

from sentirank.records.base import Strict
from sentirank.records.thresholds import Thresholds

GREATEST_NUMBER = 1e15
MOST_TOPICS, MOST_EXCLUDED = 10, 1000

Text = Annotated[str, StringConstraints(max_length=200)]
Texts = Annotated[list[Text], Field(max_length=200)]
Number = Annotated[float, Field(allow_inf_nan=False, ge=-GREATEST_NUMBER, le=GREATEST_NUMBER)]
Weight = Annotated[float, Field(ge=0, le=GREATEST_NUMBER, allow_inf_nan=False)]


class Wish(Strict):
    """What is asked of one attribute or criterion. Limits and `not` always narrow."""

    model_config = ConfigDict(populate_by_name=True, coerce_numbers_to_str=True)

    any: Texts = Field(default=[], description="One of these is enough.")
    all: Texts = Field(default=[], description="The share of these that it has; with `must`, every one.")
    not_: Texts = Field(default=[], validation_alias="not", serialization_alias="not")
    prefer: Texts = Field(default=[], description="Values that only rank, beside others that are a must.")
    near: Text | None = Field(default=None, description="A linguistic term.")
    min: Number | None = None
    max: Number | None = None
    at_least: Text | None = Field(default=None, description="The lowest term that will do.")
    at_most: Text | None = Field(default=None, description="The highest term that will do.")
    must: bool | None = Field(default=None, description="Narrow the list. Diets do unless this is false.")

    @field_validator("any", "all", "not_", "prefer", mode="before")
    @classmethod
    def _one_or_many(cls, value: Any) -> Any:
        return [value] if isinstance(value, str) else value

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("min is above max; swap them")
        return self

    @property
    def limited(self) -> bool:
        return self.min is not None or self.max is not None

    @property
    def terms(self) -> list[str]:
        """Those that it names as its aim or its limits."""
        return [term for term in (self.near, self.at_least, self.at_most) if term]


class Profile(Strict):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    wishes: dict[Text, Wish] = Field(default={}, max_length=100)
    weights: dict[Text, Weight] = Field(default={}, max_length=200, description="1 by default; 0 removes.")
    thresholds: dict[Text, Thresholds] = Field(default={}, max_length=200)
    topics: list[Text] = Field(default=[], max_length=MOST_TOPICS, description="Looked up in the reviews.")
    origin: tuple[Annotated[float, Field(ge=-90, le=90)], Annotated[float, Field(ge=-180, le=180)]] | None = None
    exclude: list[Text] = Field(default=[], max_length=MOST_EXCLUDED, description="Ids of items to leave out.")
    recent_months: int | None = Field(default=None, ge=1, le=1200, description="Count only these last months.")
    half_life_months: float | None = Field(default=None, ge=0.1, le=1200, description="Fade older reviews.")
    social: bool = Field(default=True, description="False ranks on attributes alone.")
    index: Literal["shrunk", "paper"] = "shrunk"

    def to_json(self) -> dict[str, Any]:
        stated = self.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        return {"wishes": {}, "weights": {}, "topics": [], **stated}

    def copy_of(self) -> "Profile":
        return self.model_copy(deep=True)
