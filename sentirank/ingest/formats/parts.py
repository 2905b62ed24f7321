"""A file with several sheets or lists: those alike are read as one, and the others are named."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from sentirank.domain.spelling import column_words
from sentirank.ingest.cells import as_text
from sentirank.ingest.datasets import MALFORMED, Dataset, Rows
from sentirank.ingest.vocabulary import pattern, say, word_lists

Holding = Literal["items", "reviews"]

_ALIKE = 0.6  # the share of their columns that two parts have in common
_JUDGED = 20  # cells


class Wanted(NamedTuple):
    holding: Holding = "reviews"
    twice: bool = False
    """The file is also being read for what else it holds."""


def chosen_parts(
    name: str, parts: Sequence[Dataset], notes: list[str], familiar: Collection[str], wanted: Wanted
) -> Dataset:
    """Each of `parts` has the name of its sheet or list."""
    parts = [part for part in parts if part.columns]
    if not parts:
        return Dataset(name, lambda: iter(()), notes)
    best = _best(parts, familiar, wanted.holding)
    taken = [part for part in parts if _are_alike(part, best)]
    other_best = _best(parts, familiar, "items" if wanted.holding == "reviews" else "reviews")
    others = [part.name for part in parts if part not in taken and not (wanted.twice and _are_alike(part, other_best))]
    if len(taken) > 1:
        notes = [*notes, say("file.parts_read", parts=_quoted([part.name for part in taken]))]
    if others:
        notes = [*notes, say("file.parts_passed_over", parts=_quoted(others), taken=best.name)]
    if other_best not in taken:
        name = say("file.part", path=name, part=best.name)
    return Dataset(name, best.rows if len(taken) == 1 else lambda: _joined(taken), notes)


def _best(parts: list[Dataset], familiar: Collection[str], holding: Holding) -> Dataset:
    def fit(part: Dataset) -> tuple[bool, bool, bool, int, int]:
        known = sum(column_words(column) in familiar for column in part.columns)
        usual = pattern("list_of_records").fullmatch(_own_name(part))
        return known > 0, _holds_reviews(part) == (holding == "reviews"), bool(usual), known, len(part.sample)

    return max(parts, key=fit) if len(parts) > 1 else parts[0]


def _own_name(part: Dataset) -> str:
    return column_words(part.name.rpartition(".")[2])


def _joined(parts: list[Dataset]) -> Rows:
    """Under the first part's spelling of each column, and with a column that names the part."""
    spellings: dict[str, str] = {}
    for part in parts:
        renamed = {column: spellings.setdefault(column_words(column), column) for column in part.columns}
        for line, row in part.rows():
            cells = {renamed.get(column, column): cell for column, cell in row.items()}
            blank = MALFORMED in row or not any(map(as_text, row.values()))
            yield line, cells if blank else {**cells, say("columns.part"): part.name}


def _holds_reviews(part: Dataset) -> bool:
    def has_sentences(column: str) -> bool:
        return any(isinstance(cell, str) and " " in cell.strip() for cell in islice(part.filled(column), _JUDGED))

    fields = word_lists("review_fields")
    names = {column_words(name) for field in ("text", "liked") for name in fields[field]}
    by_name = pattern("list_of_reviews").search(_own_name(part))
    return any(has_sentences(column) and (by_name or column_words(column) in names) for column in part.columns)


def _are_alike(one: Dataset, other: Dataset) -> bool:
    if one is other:
        return True
    first, second = ({column_words(column) for column in part.columns} for part in (one, other))
    return _holds_reviews(one) == _holds_reviews(other) and len(first & second) >= _ALIKE * len(first | second)


def _quoted(names: list[str]) -> str:
    return ", ".join(map(repr, names))
