"""The `--map` that would use a column which was left over."""

from collections.abc import Mapping

from sentirank.domain.spelling import column_words
from sentirank.ingest.contents import Judge
from sentirank.ingest.sheets import Sheet
from sentirank.ingest.vocabulary import Names, pattern, word_set

_HINTING_NAMES = 2  # of a field, whose last words make a column worth a hint


def add_hints(sheet: Sheet, fields: Names, matched: Mapping[str, str]) -> None:
    """For each column left over, a field with no column that its heading speaks of and its cells suit."""
    judge = Judge(sheet.dataset, {} if "text" in fields else sheet.domain.attributes)
    keywords = {
        field: {word for name in names[:_HINTING_NAMES] for word in column_words(name).split()[-1:]}
        - word_set("review_padding")
        for field, names in fields.items()
        if field not in matched and not pattern("unhinted").search(field)
    }
    for column in (column for column in sheet.dataset.columns if column not in matched.values()):
        words = set(column_words(column).split())
        suited = (field for field, known in keywords.items() if words & known and judge(field, column) >= 0.5)
        if field := next(suited, None):
            sheet.account.hints[column] = field
