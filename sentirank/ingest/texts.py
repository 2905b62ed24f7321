"""Just the review texts of a file, one for each row, empty rows too."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sentirank.domain.spelling import column_words
from sentirank.ingest import columns
from sentirank.ingest.amounts import number
from sentirank.ingest.cells import as_id, missing, repaired
from sentirank.ingest.datasets import MALFORMED
from sentirank.ingest.formats import open_dataset
from sentirank.ingest.formats.streams import TextFile
from sentirank.ingest.matching.texts import match_reviews
from sentirank.ingest.nesting import just_reviews
from sentirank.ingest.prose import joined_text, without_furniture
from sentirank.ingest.reviews import check_length
from sentirank.ingest.vocabulary import pattern, say, word_lists
from sentirank.support.errors import SentiRankError

_DATASET_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx", ".xls", ".ods"}
_MOST_STARS = 10


def read_texts(path: Path, column: str | None = None, encoding: str | None = None) -> Iterator[tuple[str, str]]:
    """(id, text) from any dataset, SemEval XML, or plain text with a review per line. Ids default to 1, 2, 3."""
    for place, (line, key, text) in enumerate(_rows(path, column, encoding), 1):
        check_length(len(text), path, line)
        yield key or str(place), without_furniture(repaired(text))


def read_stars(path: Path) -> Iterator[dict[str, float]]:
    """For each row that `read_texts` gives, its stars by what was rated. "" is the whole. Plain text has no rows."""
    if not {suffix.lower() for suffix in path.suffixes} & _DATASET_SUFFIXES:
        return
    dataset = just_reviews(open_dataset(path, columns.familiar_names(word_lists("review_fields"))))
    if not dataset.columns:
        return
    named = match_reviews(dataset, word_lists("review_fields"), {})
    others = (column for column in dataset.columns if column not in named.values())
    rated = {column: name for column in others if (name := _what_is_rated(column, columns.cells(dataset, column)))}
    rated |= {named["stars"]: ""} if "stars" in named else {}
    for _, row in dataset.rows():
        yield {name: stars for column, name in rated.items() if (stars := number(row.get(column)) or 0) > 0}


def _what_is_rated(column: str, cells: Iterable[Any]) -> str | None:
    """ "rooms" for "stars_rooms" or "Rooms rating", and "food" for a column "Food" of ones to fives."""
    heading = column_words(column)
    name = " ".join(word for word in heading.split() if not pattern("star_word").fullmatch(word))
    values = {number(cell) for cell in cells if not missing(cell)}
    if name != heading:
        fitting = all(value is not None and value <= _MOST_STARS for value in values)
    else:
        fitting = values <= {1, 2, 3, 4, 5}
    return name if fitting and len(values) > 2 and not pattern("not_rated").search(name) else None


def _rows(path: Path, column: str | None, encoding: str | None) -> Iterator[tuple[int, str, str]]:
    suffixes = {suffix.lower() for suffix in path.suffixes}
    if ".xml" in suffixes:
        from sentirank.ingest.labelled import xml_sentences

        yield from ((n, s.get("id", ""), s.findtext("text", "")) for n, s in enumerate(xml_sentences(path), 1))
        return
    familiar = columns.familiar_names(word_lists("review_fields")) | {column_words(column or "text")}
    if not suffixes & _DATASET_SUFFIXES:
        first = (text := TextFile(path, encoding)).start(2000).partition("\n")[0]
        headed = "\t" in first and not familiar.isdisjoint(map(column_words, first.split("\t")))
        if not (headed or column or first.startswith(('{"', "[{"))):
            yield from ((place, "", line) for place, line in enumerate(text.lines(), 1))
            return
    dataset = just_reviews(open_dataset(path, familiar, encoding))
    if column:
        columns.require_column([dataset], column)
    if not dataset.columns:
        return
    chosen = {"text": columns.find_column(dataset, column)} if column else {}
    named = match_reviews(dataset, word_lists("review_fields"), chosen)
    read = {field: named[field] for field in ("text", "translation", "liked", "disliked") if field in named}
    for line, row in dataset.rows():
        if MALFORMED in row:
            raise SentiRankError(say("file.bad_row", path=path, line=line))
        yield (
            line,
            as_id(row.get(named.get("review_id", "\0"))),
            joined_text({f: row.get(c) for f, c in read.items()}),
        )
