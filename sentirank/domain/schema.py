"""What a domain.toml may say. The descriptions here become the JSON Schema for editors."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, field_validator, model_validator

from sentirank.domain.lexicon import Lexicon
from sentirank.domain.spelling import plain
from sentirank.records.base import Strict
from sentirank.records.meaning import ThingKind
from sentirank.records.thresholds import Thresholds
from sentirank.support.wording import Wording, prompts

say = Wording("domain")

Name = Annotated[str, StringConstraints(pattern=r"^[^\W_][\w -]*$", max_length=60)]

PRICE_TERMS = ["very low", "low", "moderate", "high", "very high"]
RESERVED = ("id", "name", "distance", "address", "open")


class Aspect(Strict):
    """Something that reviewers talk about."""

    description: str = Field(min_length=1, max_length=400, description="What the model listens for.")
    synonyms: list[str] = Field(default=[], description="Other names, for the model and the chat.")
    cues: list[str] = Field(default=[], description='Words that ask for it in the chat, such as "tasty".')
    particulars: dict[str, str] = Field(
        default={}, description='Cues for only one side of it, which are topics, with their opposites: quiet = "noisy".'
    )
    label: str | None = Field(default=None, description="How the chat names it, if not by its key.")
    overall: bool = Field(default=False, description="It is the verdict on the item as a whole.")
    implied: bool = Field(
        default=False, description="Those who do not mention it imply it by their other opinions, as with value."
    )
    weight: float = Field(default=1, ge=0, le=100, description="How much it counts until the person says otherwise.")
    utility: str | None = Field(default=None, description="A function from the domain's Python: what a score is worth.")
    thresholds: Thresholds = Field(default_factory=Thresholds)


class Attribute(Strict):
    """A fact about an item."""

    kind: Literal["numeric", "categorical", "linguistic", "boolean", "location"]
    goal: Literal["min", "max"] | None = Field(default=None, description="Its natural direction.")
    column: list[str] = Field(default=[], description="Other names for it in users' files.")
    synonyms: list[str] = Field(default=[], description="Other names for it in the chat.")
    terms: list[str] = Field(default=[], description="Linguistic terms, lowest first.")
    values: dict[str, list[str]] = Field(default={}, description="Each value or term, with other names.")
    children: dict[str, list[str]] = Field(default={}, description="Values that a wider value covers.")
    ignore: list[str] = Field(default=[], description="Phrases that look like a value but are not.")
    units: dict[str, Annotated[float, Field(gt=0)]] = Field(
        default={}, description="Each unit's size. The first is the one shown."
    )
    exact: bool = Field(default=False, description='A bare amount ("4 stars") means just that, not a limit.')
    money: bool = Field(default=False, description='It is a price. Implied by the name "price".')
    per_person: bool = Field(default=False, description='It is a price for one, so a "cost for two" is halved.')
    tags: bool = Field(default=False, description="Read it from every column of tags; wishes add up.")
    narrows: bool | list[str] = Field(default=False, description="Wishes (for these values) never soften.")
    ask_reviews: bool | list[str] = Field(
        default=False, description="If no item records the value (one of these), look in the reviews."
    )
    parser: str | None = Field(default=None, description="A value parser from the domain's Python.")
    utility: str | None = Field(default=None, description="A utility function from the domain's Python.")
    thresholds: Thresholds = Field(default_factory=Thresholds)

    @field_validator("kind", "goal", mode="before")
    @classmethod
    def _in_any_case(cls, value: object) -> object:
        return plain(value) if isinstance(value, str) else value

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        self.terms = [plain(term) for term in self.terms]
        if self.kind == "linguistic" and len(set(self.terms)) < max(2, len(self.terms)):
            raise ValueError(say("definition.too_few_terms"))
        if self.kind in ("categorical", "boolean") and (self.goal or self.terms):
            raise ValueError(say("definition.no_order"))
        return self

    @cached_property
    def lexicon(self) -> Lexicon:
        priced = self.money and self.terms == PRICE_TERMS
        usual = prompts("phrases")["price_terms"] if priced else {term: [] for term in self.terms}
        values = {key: [*usual.get(key, ()), *self.values.get(key, ())] for key in usual | self.values}
        return Lexicon(values, self.children, self.ignore)

    @property
    def measured(self) -> bool:
        return self.kind in ("numeric", "linguistic")

    def listed(self, value: object) -> Sequence[str]:
        """The values that an item has, of a categorical or a boolean attribute."""
        if value is True:
            return list(self.values)
        return value if isinstance(value, list) else ()

    def covers(self, setting: bool | list[str], value: str) -> bool:
        """Whether `narrows` or `ask_reviews` applies to a value."""
        if isinstance(setting, bool):
            return setting
        return not self.lexicon.lineage(value).isdisjoint(map(plain, setting))


class Definition(Strict):
    """A SentiRank domain."""

    name: Name
    nouns: list[str] = Field(default=[], description='What an item is called: "hotel", "guest house".')
    belongs: list[str] = Field(default=[], description="Business types that count, in mixed exports.")
    off_topic: list[str] = Field(
        default=[], description="Regular expressions for clauses that say nothing of the item itself."
    )
    things: ThingKind = Field(default="features", description="What a summary names: features, or dishes and drinks.")
    aspects: dict[Name, Aspect] = Field(min_length=1, max_length=64)
    attributes: dict[Name, Attribute] = {}
    phrases: dict[str, str] = Field(
        default={}, description="What people might say, and the aspect or attribute that it is about. For `check`."
    )

    @model_validator(mode="after")
    def _complete(self) -> Self:
        owners: dict[str, str] = {}
        for name, aspect in self.aspects.items():
            for word in (name, *aspect.synonyms):
                if (owner := owners.setdefault(plain(word), name)) != name:
                    raise ValueError(say("definition.shared_synonym", name=name, word=word, owner=owner))
        for name, attribute in self.attributes.items():
            if name in RESERVED:
                raise ValueError(say("definition.reserved", name=name))
            if attribute.kind == "boolean":  # it has one value, its own name, which an item has or lacks
                attribute.values = {plain(name): attribute.synonyms}
            attribute.money = attribute.measured and (attribute.money or name == "price")
            if attribute.money and not attribute.terms:
                attribute.terms = PRICE_TERMS
        for pattern in self.off_topic:
            try:
                re.compile(pattern)
            except re.error as error:
                raise ValueError(say("definition.bad_pattern", pattern=pattern, error=error)) from error
        return self
