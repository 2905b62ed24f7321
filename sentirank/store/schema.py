"""The tables as SQLAlchemy Core sees them, for bulk work, and the expressions that queries share."""

from typing import Any

from sqlalchemy import ColumnElement, Table, func, select

from sentirank.store.rows import STAGING, Stored

_tables: dict[str, Table] = dict(Stored.metadata.tables)
catalogue, import_, item = _tables["catalogue"], _tables["import"], _tables["item"]
review, sentence, opinion = _tables["review"], _tables["sentence"], _tables["opinion"]
vote, tally, plugin_cache = _tables["vote"], _tables["tally"], _tables["plugin_cache"]

staging = select(import_.c.id).where(import_.c.state == STAGING)
published: ColumnElement[bool] = review.c.import_id.not_in(staging)
sentence_text: ColumnElement[Any] = func.substr(review.c.text, sentence.c.start + 1, sentence.c.stop - sentence.c.start)
