"""The tables as SQLAlchemy Core sees them, for bulk work, and the expressions that queries share."""

from typing import Any

from sqlalchemy import ColumnElement, Table, exists, func, select, union_all

from sentirank.records.opinion import ENGLISH
from sentirank.store.rows import STAGING, Stored

_tables: dict[str, Table] = dict(Stored.metadata.tables)
catalogue, import_, item = _tables["catalogue"], _tables["import"], _tables["item"]
review, sentence, opinion = _tables["review"], _tables["sentence"], _tables["opinion"]
vote, tally, plugin_cache = _tables["vote"], _tables["tally"], _tables["plugin_cache"]
former_item, next_analysis, meaning = _tables["former_item"], _tables["next_analysis"], _tables["meaning"]

staging = select(import_.c.id).where(import_.c.state == STAGING)
published: ColumnElement[bool] = review.c.import_id.not_in(staging) & review.c.retired_by.is_(None)
# A review in a language that its analyser cannot read has no sentences. Nor has an empty one, which passes for English.
was_read: ColumnElement[bool] = (review.c.language == ENGLISH) | exists().where(sentence.c.review_id == review.c.id)
hidden_reviews = union_all(
    select(review.c.id).where(review.c.import_id.in_(staging)),
    select(review.c.id).where(review.c.retired_by.is_not(None)),
)
sentence_text: ColumnElement[Any] = func.substr(review.c.text, sentence.c.start + 1, sentence.c.stop - sentence.c.start)
