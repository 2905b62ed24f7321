"""CSV, TSV and their like."""

import csv
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from sentirank.domain.spelling import column_words
from sentirank.ingest.formats.headers import HEADER_WITHIN, familiarity
from sentirank.ingest.formats.streams import LONGEST_LINE, TextFile
from sentirank.ingest.vocabulary import say
from sentirank.support.errors import SentiRankError

_NO_DELIMITER = "\x1f"
_JUDGED_CHARACTERS, _JUDGED_LINES = 2**16, 200
_DELIMITERS = ",;\t|"


def delimiter_of(start: str, familiar: Collection[str]) -> str:
    lines = start[:_JUDGED_CHARACTERS].splitlines(keepends=True)[:_JUDGED_LINES]

    def fit(delimiter: str) -> tuple[int, int]:
        """The familiar names in its best header, and how many rows it gives one width."""
        rows = list(csv.reader(lines, delimiter=delimiter))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        known = max((familiarity(row, familiar) for row in rows[:HEADER_WITHIN] if len(row) > 1), default=0)
        # One name may be a chance word of a review, unless it is in the first row.
        if known == 1 and not (len(rows[0]) > 1 and familiarity(rows[0], familiar)):
            known = 0
        return known, max(widths.values(), default=0)

    best = max(_DELIMITERS, key=fit)
    names_known, _ = fit(best)
    only_column = lines and column_words(lines[0]) in familiar and not set(_DELIMITERS) & set(lines[0].strip())
    # With one column, a comma is part of the text, quoted or not.
    return _NO_DELIMITER if only_column and not names_known else best


def delimited_rows(text: TextFile, delimiter: str) -> Iterator[tuple[int, list[Any]]]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    latest = ""

    def remembered() -> Iterator[str]:
        nonlocal latest
        for line in text.lines():
            latest = line
            yield line

    reader = csv.reader(remembered(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        number = reader.line_num + 1
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if reader.line_num > number or "expected after" not in str(error):
                raise SentiRankError(say("file.open_quote", path=text.path, line=number)) from error
            # Text that merely starts with a quote, as in: "Great" is too kind
            quoting: Any = csv.QUOTE_NONE if delimiter in ("\t", _NO_DELIMITER) else csv.QUOTE_MINIMAL
            yield number, next(csv.reader([latest], delimiter=delimiter, quoting=quoting))
