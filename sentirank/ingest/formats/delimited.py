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


def delimiter_of(start: str, familiar: Collection[str]) -> str:
    lines = start[: 2**16].splitlines(keepends=True)[:200]

    def fit(delimiter: str) -> tuple[int, int]:
        rows = list(csv.reader(lines, delimiter=delimiter))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        known = max((familiarity(row, familiar) for row in rows[:HEADER_WITHIN]), default=0)
        return known, max(widths.values(), default=0)

    best = max(",;\t|", key=fit)
    only_column = lines and column_words(lines[0]) in familiar and best not in lines[0].strip()
    # With one column, a comma is part of the text, quoted or not.
    return "\x1f" if only_column and fit(best)[0] == 1 else best


def delimited_rows(text: TextFile, delimiter: str) -> Iterator[tuple[int, list[Any]]]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    latest = [""]

    def remembered() -> Iterator[str]:
        for latest[0] in text.lines():
            yield latest[0]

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
            quoting: Any = csv.QUOTE_NONE if delimiter in "\t\x1f" else csv.QUOTE_MINIMAL
            yield number, next(csv.reader(latest, delimiter=delimiter, quoting=quoting))
