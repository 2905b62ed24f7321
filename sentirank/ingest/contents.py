"""How well a column's cells suit a field. A name alone misleads: "ratings" may be a count, and "date" "a week ago"."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any

from sentirank.domain.schema import Attribute
from sentirank.domain.spelling import column_words
from sentirank.ingest.amounts import count, number
from sentirank.ingest.cells import Unread, as_list, as_text, is_placeholder, yes_or_no
from sentirank.ingest.datasets import Dataset
from sentirank.ingest.dates import read_dates
from sentirank.ingest.hours import read_hours
from sentirank.ingest.locations import coordinates, degrees
from sentirank.ingest.measures import MeasureColumn
from sentirank.ingest.ratings import rating_in, top_of_scale
from sentirank.ingest.vocabulary import pattern
from sentirank.records.price import amount_of

Cells = Sequence[Any]

_JUDGED = 100  # cells
_MANY = 10  # cells
_POOR = 0.1  # it is the field's column, though little of it can be read; any other is better
_LEVELS = 0.5  # an amount beats a level
_LONGEST_LABEL = 6  # words
_LINK = re.compile(r"(?i)https?://|www\.")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")  # Thai, Japanese and Chinese
_PART_OF_AN_ADDRESS = re.compile(r"\d|,.+,")
_FIGURES = re.compile(r"[\d\W]+")


def is_link(cell: Any) -> bool:
    return isinstance(cell, str) and bool(_LINK.match(cell.strip()))


def word_count(cell: Any) -> float:
    text = as_text(cell)
    return text.count(" ") + 1 + (0 if text.isascii() else len(_UNSPACED.findall(text)) / 2)


def share(cells: Cells, test: Callable[[Any], object]) -> float:
    return sum(bool(test(cell)) for cell in cells) / len(cells) if cells else 0.0


class Judge:
    """A `columns.Fit`. Fits are coarse, so that among columns that suit, the best named wins."""

    def __init__(self, dataset: Dataset, attributes: Mapping[str, Attribute]) -> None:
        self._dataset, self._attributes = dataset, attributes
        self._cells: dict[str, Cells] = {}

    def __call__(self, field: str, column: str) -> float:
        cells = self.cells(column)
        if not cells:
            return _POOR
        if self._is_misleading(field, column, cells):
            return 0
        attribute = self._attributes.get(field) or self._attributes.get(re.sub("_(?:min|max)$", "", field))
        fit = _fit_of_attribute(attribute, cells, column) if attribute else _FITS.get(field, _anything)(cells)
        if (
            field == "id"
            and column != field
            and 2 * sum(1 for _ in self._dataset.filled(column)) < len(self._dataset.sample)
        ):
            return 0
        # A program that names the field itself is told which cells were not understood.
        return fit or (_POOR if column == field and field not in _OFTEN_MISNAMED else 0)

    def _is_misleading(self, field: str, column: str, cells: Cells) -> bool:
        words = column_words(column)
        match field:
            case "rating":  # "Location Rating" is of one attribute. "Star Rating" may be of the whole.
                return any(word in self._attributes and not self._attributes[word].exact for word in words.split())
            case "address":
                return bool(pattern("vague_place").search(words)) and not _are_addresses(cells)
            case "item":  # it may be where each reviewer is from
                return bool(pattern("homeland").fullmatch(words)) and _are_countries(cells)
        return False

    def cells(self, column: str) -> Cells:
        if column not in self._cells:
            filled = (cell for cell in self._dataset.filled(column) if not is_placeholder(cell))
            self._cells[column] = list(islice(filled, _JUDGED))
        return self._cells[column]


def _mostly(test: Callable[[Any], object]) -> Callable[[Cells], float]:
    return lambda cells: float(share(cells, test) >= 0.5)


def _anything(cells: Cells) -> float:
    return 1


def _is_wording(cell: Any) -> bool:
    return isinstance(cell, str) and not (is_link(cell) or _FIGURES.fullmatch(cell) or yes_or_no(cell) is not None)


def _is_wording_or_sign(cell: Any) -> bool:
    return isinstance(cell, str) and not cell.isdigit()


def _names(cells: Cells) -> float:
    if share(cells, lambda cell: is_link(cell) or isinstance(cell, list)) > 0.5:
        return _POOR
    return 1 if share(cells, _is_wording) >= 0.5 else 2 * _POOR


def _ids(cells: Cells) -> float:
    return 1 if 2 * len(set(map(as_text, cells))) > len(cells) else 0


def _are_countries(cells: Cells) -> bool:
    from babel import Locale

    countries = set(Locale("en").territories.values())
    return len(cells) >= _MANY and share(cells, lambda cell: as_text(cell) in countries) > 0.5


def _are_addresses(cells: Cells) -> bool:
    """A few names of places, each given many times, are areas."""
    texts = [as_text(cell) for cell in cells]
    if share(texts, pattern("distance").search) >= 0.5:
        return False
    return share(texts, _PART_OF_AN_ADDRESS.search) >= 0.5 or 2 * len(set(texts)) > len(texts)


def _ratings(cells: Cells) -> float:
    """Numbers that are scattered below ten and above it are counts, and 0 and 1 are flags."""
    ratings = [rating for cell in cells if not isinstance(cell, list) and (rating := rating_in(cell))]
    values = [rating.value for rating in ratings if not rating.top and rating.value]
    scattered = share(values, lambda value: value > 10) > 0.25 and share(values, lambda value: value < 10) > 0.1
    is_a_flag = len({rating.value for rating in ratings}) > 1 and max(rating.value for rating in ratings) <= 1
    if 2 * len(ratings) < len(cells) or scattered or is_a_flag:
        return 0
    return float(top_of_scale(Counter(values)) is not None)


def _item_ratings(cells: Cells) -> float:
    values = [rating.value for cell in cells if (rating := rating_in(cell)) and not rating.top and rating.value]
    awarded = len(values) >= _MANY and set(values) <= {1, 2, 3}  # as a guide does its stars
    return 0 if awarded or share(values, lambda value: value > 100) > 0.05 else _ratings(cells)


def _links(cells: Cells) -> float:
    """One that all rows share is the search's, or the site's."""
    shared = len(cells) >= _MANY and len(set(map(as_text, cells))) == 1
    return 0 if shared else round(share(cells, is_link), 1)


def _counts(cells: Cells) -> float:
    fractions = share(cells, lambda cell: re.fullmatch(r"\d[.,][1-9]\d?", as_text(cell)))
    return float(fractions < 0.1 and share(cells, lambda cell: count(cell) is not None) >= 0.5)


def _dates(cells: Cells) -> float:
    readable = share(read_dates(cells, "day-first"), bool)
    return 1 if readable > 0.8 else readable


def _hours(cells: Cells) -> float:
    readable = share(cells[:20], lambda cell: read_hours(cell).openings)
    return 1 if readable > 0.5 else readable or _POOR * _mostly(lambda cell: _is_wording(cell) and len(cell) > 4)(cells)


def _statuses(cells: Cells) -> float:
    return float(any(pattern("shut").search(as_text(c)) or pattern("trading").fullmatch(as_text(c)) for c in cells))


def _fit_of_attribute(attribute: Attribute, cells: Cells, column: str) -> float:
    if attribute.kind == "location":
        return _mostly(coordinates)(cells)
    if attribute.kind == "boolean":
        return _mostly(lambda cell: yes_or_no(cell) is not None)(cells)
    if attribute.kind == "categorical":
        if (
            pattern("vague_place").search(column)
            and share([as_text(cell) for cell in cells], _PART_OF_AN_ADDRESS.search) >= 0.5
        ):
            return 0
        labels = [label for cell in cells for label in as_list(cell)]
        brief = share(labels, lambda label: word_count(label) <= _LONGEST_LABEL) >= 0.5
        return float(brief and share(labels, _is_wording) >= 0.5)
    values = [value for value in MeasureColumn(attribute, cells, column).read() if value is not None]
    known = [value for value in values if not isinstance(value, Unread) or value != Unread()]
    if attribute.parser and not known:
        return _POOR  # the domain's own parser may know better
    amounts = [amount for value in known if (amount := amount_of(value)) is not None]
    if attribute.exact and share(amounts, lambda amount: amount % 0.5 or amount > 10) > 0.1:
        return 0  # a class is whole: 4.3 "stars" is what guests gave
    if not known:
        return 0 if values else _POOR
    if 2 * len(known) < len(values):
        return _POOR
    return 1 if 2 * len(amounts) >= len(known) else _LEVELS


def _is_address(cell: Any) -> bool:
    """Neither a point nor a resource's path, such as "accounts/1/locations/2"."""
    return bool(_is_wording(cell) and not coordinates(cell) and not re.fullmatch(r"\w+(?:/\w+){2,}", as_text(cell)))


_flags = _mostly(lambda cell: yes_or_no(cell) is not None)
_times = _mostly(lambda cell: re.match(r"(?i)\d\d?(?:[:.h]\d\d|\s*[ap]\.?m)", as_text(cell)))
_OFTEN_MISNAMED = ("location", "rating", "stars", "title", "status", "link")
_FITS: dict[str, Callable[[Cells], float]] = {
    "id": _ids,
    "name": _names,
    "title": _mostly(_is_wording),
    "liked": _mostly(_is_wording),
    "disliked": _mostly(_is_wording),
    "translation": _mostly(_is_wording),
    "address": _mostly(lambda cell: isinstance(cell, list) or _is_address(cell)),
    "currency": _mostly(_is_wording_or_sign),
    "link": _links,
    "hours": _hours,
    "opens": _times,
    "closes": _times,
    "closed": _flags,
    "temporarily_closed": _flags,
    "is_open": _flags,
    "status": _statuses,
    "rating": _item_ratings,
    "stars": _ratings,
    "top_stars": _mostly(number),
    "rating_count": _counts,
    "latitude": _mostly(degrees),
    "longitude": _mostly(degrees),
    "date": _dates,
    "votes": _mostly(lambda cell: not isinstance(cell, bool) and (number(cell) is not None or word_count(cell) < 8)),
}
