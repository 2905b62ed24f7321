"""Reviews from their rows, and the key that tells a duplicate."""

import re
from collections import Counter
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

from sentirank.ingest.amounts import number
from sentirank.ingest.cells import as_id, as_text, missing, repaired
from sentirank.ingest.datasets import Row
from sentirank.ingest.dates import DateOrders, Order, parse_date
from sentirank.ingest.items import top_of_scale
from sentirank.ingest.vocabulary import pattern, say
from sentirank.records.review import LONGEST_REVIEW, Review
from sentirank.support.errors import SentiRankError
from sentirank.support.text import printable, storable

SHORT_REVIEW = 60  # characters within which two people may well write the same thing
_TEXT_FIELDS = ("title", "text", "liked", "disliked")


class ReviewReader:
    """Reads one file's reviews. Show it every row with `survey` before asking for a `record`."""

    def __init__(self, source: str, columns: Mapping[str, str], order: Order | None, top_stars: float | None) -> None:
        self._source, self._top_stars = source, top_stars
        self._columns = columns
        self._dates = DateOrders(source, order)
        self._stars: Counter[float] = Counter()
        self._occurrences: Counter[str] = Counter()

    def survey(self, line: int, row: Row, item: str) -> None:
        check_length(sum(len(as_text(self._cell(row, field))) for field in _TEXT_FIELDS), self._source, line)
        self._dates.see(line, self._cell(row, "date"), item)
        self._stars[number(self._cell(row, "stars")) or 0.0] += 1

    def settle(self) -> None:
        """Decide what only the whole file can: the order of dates, and the scale of stars."""
        # A stray 45 among a thousand ratings out of five does not make the scale 100.
        rare = sum(count for stars, count in self._stars.items() if stars) / 50
        tops = Counter[float]()
        for stars, count in self._stars.items():
            tops[top_of_scale(stars)] += count
        self._top_stars = self._top_stars or max((t for t in tops if tops[t] > rare), default=5.0)
        self._dates.settle()

    def record(self, row: Row, item: str) -> Review | None:
        """None if the row has no text."""
        original = review_text({field: self._cell(row, field) for field in _TEXT_FIELDS})
        text = repaired(original)
        if "original" in self._columns:  # an export: a second repair could take it further
            text, original = printable(storable(original)), self._cell(row, "original") or original
        if not text:
            return None
        votes, total_votes = _votes(self._cell(row, "votes"), self._cell(row, "total_votes"))
        review = Review(
            item=item,
            text=text,
            source_id=as_id(self._cell(row, "review_id")) or None,
            original=storable(original) if original != text else None,
            date=parse_date(self._cell(row, "date"), self._dates.of(item)),
            stars=self._out_of_five(row),
            votes=votes,
            total_votes=total_votes,
            source=as_text(self._cell(row, "source")),
            votes_given=not missing(self._cell(row, "votes")),
        )
        review.key = as_id(self._cell(row, "key"))[:32] or self._key(review)
        return review

    def _key(self, review: Review) -> str:
        if review.source_id:
            return _digest(review.item, "id", review.source_id)
        key = _digest(review.item, " ".join(review.text.split()), str(review.date))
        if review.date is None and len(review.text) <= SHORT_REVIEW:
            self._occurrences[key] += 1
            return _digest(key, str(self._occurrences[key]))
        return key

    def _out_of_five(self, row: Row) -> float | None:
        cell = self._cell(row, "stars")
        stars = number(cell) or as_text(cell).count("★")
        stated = pattern("out_of").search(cell) if isinstance(cell, str) else None
        top = float(stated[1]) if stated else number(self._cell(row, "top_stars")) or self._top_stars
        return 5 * stars / top if top and 0 < stars <= top else None

    def _cell(self, row: Row, field: str) -> Any:
        return row.get(self._columns.get(field, "\0"))


def check_length(characters: int, source: object, line: int) -> None:
    if characters > LONGEST_REVIEW:
        raise SentiRankError(say("rows.long_review", path=source, line=line, limit=LONGEST_REVIEW))


def review_text(cells: Mapping[str, Any]) -> str:
    """Title, text, liked and disliked as one text. The last two keep the sense of their heading."""
    text = as_text(cells.get("text"))
    title, liked, disliked = (
        "" if missing(cells.get(field)) else as_text(cells[field]) for field in ("title", "liked", "disliked")
    )
    repeated = text.startswith(title.rstrip(". …")) or pattern("star_title").fullmatch(title)
    parts = [
        "" if repeated else title,
        text,
        "" if pattern("nothing").fullmatch(liked) else say("review.liked", text=liked),
        "" if pattern("nothing").fullmatch(disliked) else say("review.disliked", text=disliked),
    ]
    return "\n".join(filter(None, parts))


def _votes(helpful: Any, total: Any) -> tuple[int, int | None]:
    """Helpful votes, and all votes where the file gives them: [3, 4], or "3 of 4 people"."""
    text = as_text(helpful).lower()
    if pair := re.match(r"\[(\d+),\s*(\d+)\]", text) or pattern("votes_of").match(text):
        helpful, total = pair.groups()
    votes = 1 if pattern("one_vote").match(text) else int(min(max(number(helpful, None) or 0, 0), 1e9))
    cast = number(total, None)
    return votes, None if cast is None else max(votes, int(min(cast, 1e9)))


def _digest(*parts: str) -> str:
    return blake2b("\0".join(parts).encode(), digest_size=16).hexdigest()
