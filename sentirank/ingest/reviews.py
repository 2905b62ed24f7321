"""Reviews from their rows, and the key that tells a duplicate."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import datetime
from hashlib import blake2b
from typing import Any

from sentirank.ingest.amounts import count, number, number_in_words
from sentirank.ingest.cells import Unread, as_id, as_text, missing, repaired
from sentirank.ingest.datasets import Row
from sentirank.ingest.dates import DateColumn
from sentirank.ingest.prose import TEXT_FIELDS, joined_text, without_furniture
from sentirank.ingest.ratings import out_of_five, rating_in, top_of_scale
from sentirank.ingest.sheets import Sheet
from sentirank.ingest.vocabulary import pattern, say
from sentirank.records.review import LONGEST_REVIEW, Review
from sentirank.support.errors import SentiRankError
from sentirank.support.text import printable, storable

SHORT_REVIEW = 60  # characters within which two people may well write the same thing
_MOST_VOTES = 10**9
_KEY_BYTES = 16
_FEWEST_FOR_OWN_SCALE = 3  # ratings of one item
_VOTES_PAIR = re.compile(r"\[(\d+),\s*(\d+)\]")


class ReviewReader:
    """Reads one file's reviews. Show it every row with `survey`, and `settle`, before asking for a `record`."""

    def __init__(self, sheet: Sheet, columns: Mapping[str, str]) -> None:
        self._name, self._account, self._columns = sheet.dataset.name, sheet.account, columns
        self._text_columns = {field: columns[field] for field in TEXT_FIELDS if field in columns}
        self._dates = DateColumn(self._name, sheet.options.dates or sheet.layout.dates)
        self._top_stars = sheet.layout.top_stars
        self._stars: dict[str, Counter[float]] = defaultdict(Counter)
        self._on_another_scale: set[str] = set()
        self._writers: dict[str, dict[object, int]] = defaultdict(dict)

    def survey(self, line: int, row: Row, item: str) -> None:
        check_length(sum(len(as_text(row.get(column))) for column in self._text_columns.values()), self._name, line)
        if "date" in self._columns:
            self._dates.see(line, self._cell(row, "date"), item)
        if (rating := rating_in(self._cell(row, "stars"))) and rating.value and not rating.top:
            self._stars[item][rating.value] += 1

    def settle(self) -> None:
        """Decide what only the whole file can: the order of dates, and the scale of stars."""
        self._dates.settle()
        if self._top_stars or not self._stars:
            return
        overall = Counter[float]()
        for stars in self._stars.values():
            overall.update(stars)
        top = self._top_stars = top_of_scale(overall, self._columns["stars"])
        # Where files were pasted together, an item that is rated out of ten has no 4 that is four stars.
        for item, stars in self._stars.items() if top else ():
            over = sum(times for value, times in stars.items() if top and value > top)
            if over >= _FEWEST_FOR_OWN_SCALE and 2 * over > stars.total():
                self._on_another_scale.add(item)
        self._stars.clear()

    def record(self, line: int, row: Row, item: str) -> Review | None:
        """None if the row has no text."""
        if "original" in self._columns:  # an export: a second repair could take it further
            text = printable(storable(as_text(self._cell(row, "text"))))
            original = self._cell(row, "original") or text
        else:
            original = joined_text({field: row.get(column) for field, column in self._text_columns.items()})
            text = without_furniture(repaired(original))
        if not text:
            return None
        votes, total_votes = _votes(self._cell(row, "votes"), self._cell(row, "total_votes"))
        votes = self._counted(line, row, "votes", votes)
        review = Review(
            item=item,
            text=text,
            source_id=as_id(self._cell(row, "review_id")) or None,
            original=storable(original) if original != text else None,
            date=self._counted(line, row, "date", self._date(row, item)),
            stars=self._counted(line, row, "stars", self._out_of_five(row, item)),
            votes=votes or 0,
            total_votes=total_votes,
            source=as_text(self._cell(row, "source")),
            votes_given=votes is not None,
        )
        review.key = as_id(self._cell(row, "key"))[: 2 * _KEY_BYTES] or self._key(review, row)
        return review

    def _key(self, review: Review, row: Row) -> str:
        if review.source_id:
            return _digest(review.item, "id", review.source_id)
        key = _digest(review.item, " ".join(review.text.split()), str(review.date))
        author = as_id(self._cell(row, "author"))
        named = author and not pattern("anonymous").search(author)
        if len(review.text) > SHORT_REVIEW or (review.date and not named):
            return key
        # A short text counts once for each writer. With no name to go by, each row is another writer.
        writers = self._writers[key]
        occurrence = writers.setdefault((author, review.stars) if named else len(writers), len(writers) + 1)
        return key if review.date and occurrence == 1 else _digest(key, str(occurrence))

    def _date(self, row: Row, item: str) -> datetime | Unread | None:
        cell = self._cell(row, "date")
        return None if missing(cell) else self._dates.read(cell, item) or Unread(say("unread.date"))

    def _out_of_five(self, row: Row, item: str) -> float | Unread | None:
        cell = self._cell(row, "stars")
        if cell is None:
            return None
        top = None if item in self._on_another_scale else self._top_stars
        if "top_stars" in self._columns:
            top = number(self._cell(row, "top_stars")) or top
        return out_of_five(cell, top)

    def _counted(self, line: int, row: Row, field: str, value: Any) -> Any:
        if column := self._columns.get(field):
            self._account.record(line, field, column, row.get(column), value)
        return None if isinstance(value, Unread) else value

    def _cell(self, row: Row, field: str) -> Any:
        return row.get(self._columns[field]) if field in self._columns else None


def check_length(characters: int, source: object, line: int) -> None:
    if characters > LONGEST_REVIEW:
        raise SentiRankError(say("rows.long_review", path=source, line=line, limit=LONGEST_REVIEW))


def _votes(helpful: Any, total: Any) -> tuple[int | Unread | None, int | None]:
    """Helpful votes, and all votes where the file gives them: [3, 4], or "3 of 4 people"."""
    if missing(helpful):
        return None, None
    text = as_text(helpful)
    if pair := _VOTES_PAIR.match(text) or pattern("votes_of").match(text):
        helpful, total = pair.groups()
    votes = count(helpful)
    if votes is None:
        votes = 0 if pattern("no_votes").fullmatch(text) else number_in_words(text)
    if votes is None or votes > _MOST_VOTES:
        return Unread(), None
    cast = None if total is None else count(total)
    return votes, None if cast is None else max(votes, min(cast, _MOST_VOTES))


def _digest(*parts: str) -> str:
    return blake2b("\0".join(parts).encode(), digest_size=_KEY_BYTES).hexdigest()
