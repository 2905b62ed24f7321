"""The tables. They hold counts, never shrunk scores. A change here needs a migration."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, DateTime, Index, UniqueConstraint, text
from sqlalchemy.orm import registry
from sqlmodel import Field, SQLModel

# An import's states, in order: hidden; published, with all that undo needs; only listed; forgotten.
STAGING, UNDOABLE, LISTED, DONE = "staging", "undoable", "listed", "done"
ALL_TIME, UNDATED = -1, 0  # values of `month`, which is otherwise year × 12 + month - 1
REVIEWS, STARS = "*reviews", "*stars"  # tallied beside the aspects
_RETIRED = text("retired_by IS NOT NULL")


class Stored(SQLModel, registry=registry()):
    """With a registry of its own, so that a host program's tables cannot clash with these."""

    model_config = {"defer_build": True}


def _child_of(table: str, **options: Any) -> Any:
    return Field(foreign_key=f"{table}.id", ondelete="CASCADE", **options)


class CatalogueRow(Stored, table=True):
    __tablename__ = "catalogue"

    id: int = Field(primary_key=True)
    name: str = Field(unique=True)
    domain: str  # an installed name, or the path of a folder
    definition: dict[str, Any] = Field(sa_type=JSON)  # stands in if the folder goes
    analyser: str
    model: str | None
    fingerprint: str  # that of all its published reviews
    revision: int  # 0 until its first import completes
    stamp: str  # new with each revision, and never reused by a later catalogue of the same name
    fictional: bool
    currency: str | None


class Import(Stored, table=True):
    __tablename__ = "import"

    id: int = Field(primary_key=True)
    catalogue_id: int = _child_of("catalogue")
    state: str = Field(index=True)
    revision: int | None  # the catalogue's, once this was published
    time: datetime | None = Field(sa_type=DateTime)  # UTC
    summary: dict[str, Any] | None = Field(sa_type=JSON)  # counts, and never a text or a name that could be erased


class ItemRow(Stored, table=True):
    __tablename__ = "item"
    __table_args__ = (UniqueConstraint("catalogue_id", "source_id"),)

    id: int = Field(primary_key=True)
    catalogue_id: int = _child_of("catalogue")
    source_id: str  # the id that callers use
    name: str
    listed: bool  # false while only hidden reviews or the history refer to it
    attributes: dict[str, Any] = Field(sa_type=JSON)
    details: dict[str, Any] = Field(sa_type=JSON)
    rest: dict[str, Any] = Field(sa_type=JSON)
    identity: dict[str, Any] | None = Field(sa_type=JSON)


class FormerItem(Stored, table=True):
    """An item as it was before an import changed it."""

    __tablename__ = "former_item"

    import_id: int = _child_of("import", primary_key=True)
    item_id: int = _child_of("item", primary_key=True, index=True)
    name: str
    listed: bool
    attributes: dict[str, Any] = Field(sa_type=JSON)
    details: dict[str, Any] = Field(sa_type=JSON)
    rest: dict[str, Any] = Field(sa_type=JSON)
    identity: dict[str, Any] | None = Field(sa_type=JSON)


class ReviewRow(Stored, table=True):
    """One version of a review. All its versions have the same item and key."""

    __tablename__ = "review"
    __table_args__ = (
        Index("ix_review_source", "catalogue_id", "source_id"),
        # Its migration makes it partial in PostgreSQL too. To say so here would load that dialect for every command.
        Index("ix_review_retired", "retired_by", sqlite_where=_RETIRED),
    )

    id: int = Field(primary_key=True)
    catalogue_id: int = _child_of("catalogue")
    import_id: int = _child_of("import", index=True)
    item_id: int = _child_of("item", index=True)
    key: str
    source_id: str | None
    date: datetime | None = Field(sa_type=DateTime)
    month: int
    stars: float | None
    votes: int
    total_votes: int | None
    language: str
    text: str
    original: str | None  # only where `text` is a repair of it
    source: str
    fingerprint: str  # of what read it
    retired_by: int | None  # the import that replaced or removed it, while that can be undone


class NextAnalysis(Stored, table=True):
    """What a refresh has read, until it has read everything."""

    __tablename__ = "next_analysis"

    review_id: int = _child_of("review", primary_key=True)
    fingerprint: str
    analysis: list[Any] = Field(sa_type=JSON)


class Sentence(Stored, table=True):
    id: int = Field(primary_key=True)
    review_id: int = _child_of("review", index=True)
    start: int
    stop: int


class Meaning(Stored, table=True):
    """The vectors of a review's sentences, whose ids run on from `first_sentence`."""

    review_id: int = _child_of("review", primary_key=True)
    first_sentence: int
    head: str  # what made them
    vectors: bytes


class OpinionRow(Stored, table=True):
    __tablename__ = "opinion"
    __table_args__ = ({"sqlite_with_rowid": False},)

    sentence_id: int = _child_of("sentence", primary_key=True)
    aspect: str = Field(primary_key=True)
    polarity: str
    confidence: float


class Vote(Stored, table=True):
    """All that one review says of one aspect, and its best sentence to quote."""

    __table_args__ = (
        Index("ix_vote_quotes", "item_id", "aspect", "polarity", "quotability"),
        {"sqlite_with_rowid": False},
    )

    review_id: int = _child_of("review", primary_key=True)
    aspect: str = Field(primary_key=True)
    item_id: int
    month: int
    day: int | None  # date.toordinal()
    polarity: str
    tone: float
    weight: float
    signed_helpfulness: float | None  # what trends average; None where they ignore the review
    sentence_id: int
    quotability: float


class Tally(Stored, table=True):
    """Sums of votes. For REVIEWS, `positive` counts those that were read; for STARS, tone is stars."""

    __table_args__ = (Index("ix_tally_catalogue", "catalogue_id", "month"),)

    item_id: int = _child_of("item", primary_key=True)
    aspect: str = Field(primary_key=True)
    month: int = Field(primary_key=True)
    catalogue_id: int
    mentions: int
    positive: int
    negative: int
    weight: float
    total: float  # of weight × tone
    squares: float  # of weight × tone²
    trend_count: int
    trend_total: float
    trend_squares: float


class PluginCache(Stored, table=True):
    __tablename__ = "plugin_cache"

    sentence_id: int = _child_of("sentence", primary_key=True)
    key: str = Field(primary_key=True)
    value: Any = Field(sa_type=JSON)
