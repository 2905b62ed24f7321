"""Sources, a currency, and the versions that undo needs. No review is read again."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, DateTime, ForeignKey, Integer, String, text, true

from sentirank.store import search

revision = "0002"
down_revision = "0001"

_SHADOWS = "SELECT id FROM catalogue WHERE name LIKE '*%'"


def upgrade() -> None:
    sqlite = op.get_bind().dialect.name == "sqlite"
    _drop_shadows(sqlite)
    op.add_column("catalogue", Column("currency", String))
    op.add_column("item", Column("identity", JSON))
    op.add_column("import", Column("revision", Integer))
    op.add_column("import", Column("time", DateTime))
    op.add_column("import", Column("summary", JSON))
    _give_reviews_versions()
    op.create_table(
        "former_item",
        _parent("import"),
        _parent("item", index=True),
        Column("name", String, nullable=False),
        Column("listed", Boolean, nullable=False),
        *(Column(name, JSON, nullable=False) for name in ("attributes", "details", "rest")),
        Column("identity", JSON),
    )
    op.create_table(
        "next_analysis",
        _parent("review"),
        Column("fingerprint", String, nullable=False),
        Column("analysis", JSON, nullable=False),
    )
    if not sqlite:  # its own parser dropped stop words and kept accents
        op.execute("TRUNCATE sentence_search")
        search.index(op.get_bind(), true())


def _parent(table: str, index: bool = False) -> Column[int]:
    reference = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(f"{table}_id", Integer, reference, primary_key=True, autoincrement=False, index=index)


def _give_reviews_versions() -> None:
    named_as_postgresql_does = {"uq": "%(table_name)s_%(column_0_N_name)s_key"}
    with op.batch_alter_table("review", naming_convention=named_as_postgresql_does) as review:
        review.drop_constraint("review_catalogue_id_key_key", type_="unique")
        review.add_column(Column("source", String, nullable=False, server_default=""))
        review.add_column(Column("fingerprint", String, nullable=False, server_default=""))
        review.add_column(Column("retired_by", Integer))
    op.execute("UPDATE review SET fingerprint = (SELECT fingerprint FROM catalogue WHERE id = review.catalogue_id)")
    retired = text("retired_by IS NOT NULL")
    op.create_index("ix_review_retired", "review", ["retired_by"], sqlite_where=retired, postgresql_where=retired)


def _drop_shadows(sqlite: bool) -> None:
    """An interrupted analysis left a second copy of its catalogue's reviews, which no erasure would reach."""
    reviews = f"SELECT id FROM review WHERE catalogue_id IN ({_SHADOWS})"
    sentences = f"SELECT id FROM sentence WHERE review_id IN ({reviews})"
    if sqlite:  # where nothing cascades during a migration
        op.execute(
            "INSERT INTO sentence_search (sentence_search, rowid, words) "
            "SELECT 'delete', sentence.id, substr(text, start + 1, stop - start) "
            f"FROM sentence JOIN review ON review.id = review_id WHERE review.id IN ({reviews})"
        )
        op.execute(f"DELETE FROM opinion WHERE sentence_id IN ({sentences})")
        for table in ("sentence", "vote"):
            op.execute(f"DELETE FROM {table} WHERE review_id IN ({reviews})")
        for table in ("review", "item", "import"):
            op.execute(f"DELETE FROM {table} WHERE catalogue_id IN ({_SHADOWS})")
    op.execute(f"DELETE FROM catalogue WHERE id IN ({_SHADOWS})")
