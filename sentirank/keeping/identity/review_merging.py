"""One review out of two versions: a file's rows among themselves, and a row with what is stored."""

import re
import unicodedata
from collections.abc import Hashable, Sequence
from dataclasses import replace
from datetime import datetime, time

from sentirank.ingest.reviews import SHORT_REVIEW
from sentirank.records.identity import UNNAMED
from sentirank.records.review import Review

_ELLIPSIS = re.compile(r"\s*(?:\.\.\.|…)$")
_TYPOGRAPHY = str.maketrans("‘’´“”„–—", "'''\"\"\"--")


def without_repeats(given: Sequence[Review]) -> list[int]:
    """The places of a file's distinct reviews. Of two with one id, the later dated stands, or else the later row."""
    latest: dict[Hashable, int] = {}
    for place, review in enumerate(given):
        name = (review.source, review.source_id, None if review.source_id else review.key)
        if name not in latest or _supersedes(review, given[latest[name]]):
            latest[name] = place
    places = sorted(latest.values())
    if all(given[place].source_id for place in places):
        return places
    with_id = {(each.source, squeezed(each.text), each.date) for each in given if each.source_id}

    def repeats_one_with_an_id(review: Review) -> bool:
        telling = review.date is not None or len(review.text) > SHORT_REVIEW
        return not review.source_id and telling and (review.source, squeezed(review.text), review.date) in with_id

    return [place for place in places if not repeats_one_with_an_id(given[place])]


def _supersedes(later_row: Review, earlier_row: Review) -> bool:
    if later_row.date and earlier_row.date and later_row.date != earlier_row.date:
        return later_row.date > earlier_row.date
    return bool(later_row.source_id) and later_row != earlier_row


def edited(stored: Review, given: Review, is_exported: bool) -> Review:
    """The stored review with what the file says of it. What the file leaves empty stays."""
    review = replace(stored, stars=given.stars or stored.stars)
    if given.source != UNNAMED:
        review.source = given.source
    if given.source == review.source and given.source_id and not _lost_its_zeros(given.source_id, stored.source_id):
        review.source_id = given.source_id
    if given.text != stored.text and (is_exported or not _is_excerpt(given, stored)):
        review.text, review.original = given.text, given.original
    if given.date and not (stored.date and given.date == datetime.combine(stored.date, time())):
        review.date = given.date
    if given.votes_given:
        total = stored.total_votes if given.total_votes is None else given.total_votes
        review.votes, review.total_votes = given.votes, None if total is None else max(total, given.votes)
    return review


def _lost_its_zeros(given: str, stored: str | None) -> bool:
    return stored is not None and given == stored.lstrip("0")


def _is_excerpt(given: Review, stored: Review) -> bool:
    """Under an id, a shorter text is an edit, unless it is marked as cut off."""
    is_marked = without_ellipsis(given.text) != given.text
    return (is_marked or not given.source_id) and is_start_of(given.text, stored.text)


def is_start_of(start: str, whole: str) -> bool:
    start, whole = squeezed(without_ellipsis(start)), squeezed(whole)
    return len(start) < len(whole) and whole.startswith(start)


def is_outdated(given: Review, stored: Review) -> bool:
    """Whether it is an earlier version, as an old file would have."""
    return bool(given.date and stored.date and given.date.date() < stored.date.date() and given.text != stored.text)


def _plainly_typed(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))


def without_ellipsis(text: str) -> str:
    return _ELLIPSIS.sub("", text)


def squeezed(text: str) -> str:
    return " ".join((text if text.isascii() else _plainly_typed(text)).casefold().split())
