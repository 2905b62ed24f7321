"""A place for the sentences' vectors. It stays empty until reviews are read."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, LargeBinary, String

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    review = ForeignKey("review.id", ondelete="CASCADE")
    op.create_table(
        "meaning",
        Column("review_id", Integer, review, primary_key=True, autoincrement=False),
        Column("first_sentence", Integer, nullable=False),
        Column("head", String, nullable=False),
        Column("vectors", LargeBinary, nullable=False),
    )
