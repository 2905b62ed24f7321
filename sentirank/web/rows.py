"""What a request that writes may hold."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from sentirank.records.profile import Text
from sentirank.records.review import LONGEST_REVIEW
from sentirank.web.schemas import Body, Id, Line

MOST_WRITTEN = 1000
MOST_SYNCED = 20_000  # a sync cannot be sent in parts
MOST_VOTES = 10**9  # fits a 32-bit column


class NewItem(BaseModel):
    """Other keys are read like the columns of a file."""

    model_config = ConfigDict(extra="allow")

    id: Id
    name: Text | None = None
    attributes: dict[Text, Any] = {}

    def row(self) -> dict[str, Any]:
        return self.attributes | self.model_dump(exclude_unset=True, exclude={"attributes"})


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

    def row(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)


Items = Annotated[list[NewItem], Field(max_length=MOST_WRITTEN)]
Reviews = Annotated[list[NewReview], Field(max_length=MOST_WRITTEN)]


class ItemsBody(Body):
    items: Items


class ReviewsBody(Body):
    reviews: Reviews


class Sync(Body):
    source: Text | None = None
    items: Annotated[list[NewItem], Field(max_length=MOST_SYNCED)] | None = None
    reviews: Annotated[list[NewReview], Field(max_length=MOST_SYNCED)] | None = None
    dry_run: bool = Field(default=False, description="Only say what would change.")


class Ids(Body):
    ids: list[Id] = Field(max_length=MOST_WRITTEN)
