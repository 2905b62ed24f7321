"""Columns that no known heading names. One is taken only if its cells bear it out and it has no rival."""

import re
from collections.abc import Collection, Iterable, Mapping

from sentirank.domain.schema import Attribute
from sentirank.domain.spelling import column_words, plain, singular
from sentirank.ingest.amounts import written
from sentirank.ingest.cells import as_list, as_text
from sentirank.ingest.contents import Cells, Judge, is_link, share, word_count
from sentirank.ingest.currencies import has_sign
from sentirank.ingest.datasets import Dataset
from sentirank.ingest.locations import coordinates
from sentirank.ingest.vocabulary import pattern, say

REVIEWS_OWN = ("stars", "votes")  # the fields of a review that have clues
_FEWEST = 3  # cells, to judge a column by them alone
_LEAST_FILLED, _ENOUGH = 0.1, 30  # a share of the rows, or so many cells
_LONGEST_NAME = 12  # words, on average
_LATITUDE_FIRST = re.compile(r"-?\d+\.\d{4,}, ?-?\d+\.\d{4,}")  # as maps copy it; a list might be GeoJSON's


class Guesser:
    def __init__(self, dataset: Dataset, attributes: Mapping[str, Attribute], aspects: Iterable[str] = ()) -> None:
        """A heading that names one of the `aspects` is about that, and not about the whole."""
        self._dataset, self._attributes = dataset, attributes
        self._judge = Judge(dataset, attributes)
        self._aspects = {word for name in aspects for word in plain(name).split()}

    def by_heading(self, fields: Collection[str], taken: Iterable[str]) -> dict[str, str]:
        """For each field, the one column whose heading has a word for it."""
        found: dict[str, str] = {}
        free = self._free(taken)
        for field in (field for field in say["clues"] if field in fields):
            hinted = [column for column in free if column not in found.values() and self._hints_at(column, field)]
            fits = {column: self._judge(field, column) for column in hinted}
            best = [column for column, fit in fits.items() if fit >= 0.5 and fit == max(fits.values())]
            if len(best) == 1:
                found[field] = best[0]
        return found

    def by_cells(self, fields: Iterable[str], taken: Iterable[str]) -> dict[str, str]:
        """For each field, the one column whose cells can be nothing else."""
        found: dict[str, str] = {}
        free = [column for column in self._free(taken) if len(self._judge.cells(column)) >= _FEWEST]
        for field in fields:
            unmistakable = [
                column
                for column in free
                if column not in found.values()
                and not self._is_other(column, field)
                and self._can_only_be(field, column)
            ]
            if len(unmistakable) == 1:
                found[field] = unmistakable[0]
        return found

    def names(self, taken: Iterable[str]) -> str | None:
        """In a list of items, the first column of words is their names, if it tells them apart."""
        for column in self._free(taken):
            cells = self._judge.cells(column)
            if self._judge("name", column) == 1 and not pattern("row_number").fullmatch(column):
                distinct = len(set(map(as_text, cells))) > 0.6 * len(cells)
                brief = sum(map(word_count, cells)) <= _LONGEST_NAME * len(cells)
                return column if distinct and brief and not self._is_other(column, "name") else None
        return None

    def _free(self, taken: Iterable[str]) -> list[str]:
        busy = {*taken, *self._dataset.consulted}
        fewest = max(1, min(len(self._dataset.sample) * _LEAST_FILLED, _ENOUGH))
        return [
            column
            for column in self._dataset.columns
            if column not in busy and len(self._judge.cells(column)) >= fewest
        ]

    def _hints_at(self, column: str, field: str) -> bool:
        return bool(pattern(field, "clues").search(column_words(column))) and not self._is_other(column, field)

    def _is_other(self, column: str, field: str) -> bool:
        words = column_words(column)
        if field in ("rating", "stars", "rating_count") and self._aspects.intersection(words.split()):
            return True
        return field in say["not_clues"] and bool(pattern(field, "not_clues").search(words))

    def _can_only_be(self, field: str, column: str) -> bool:
        cells, attribute = self._judge.cells(column), self._attributes.get(field)
        if attribute and attribute.money:
            return share(cells, lambda cell: has_sign(written(cell))) > 0.8 and self._judge(field, column) >= 0.5
        if attribute and attribute.children and not attribute.tags:
            return _mostly_known(cells, attribute) and self._judge(field, column) == 1
        if attribute and attribute.kind == "location":
            return share(cells, lambda cell: _LATITUDE_FIRST.fullmatch(as_text(cell)) and coordinates(cell)) > 0.8
        if field == "hours":
            timed = share(cells, lambda cell: pattern("time_of_day").search(as_text(cell)))
            return timed > 0.5 and self._judge(field, column) == 1
        if attribute and attribute.exact and attribute.units:  # "4-star hotel"
            in_units = re.compile(rf"(?i)\d[ -]?(?:{'|'.join(re.escape(singular(unit)) for unit in attribute.units)})")
            return share(cells, lambda cell: in_units.match(as_text(cell))) > 0.5
        pages = (
            share(cells, lambda cell: is_link(cell) and not pattern("picture").search(cell)) if field == "link" else 0
        )
        return pages > 0.8 and self._judge(field, column) > 0


def _mostly_known(cells: Cells, attribute: Attribute) -> bool:
    return share(cells, lambda cell: any(map(attribute.lexicon.known, as_list(cell)))) > 0.5
