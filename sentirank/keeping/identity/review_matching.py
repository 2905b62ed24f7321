"""Finding, within one item, the stored review that each of a file's reviews is: by id, then by text and date."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from datetime import date, datetime, time
from enum import Enum, auto

from sentirank.ingest.reviews import SHORT_REVIEW
from sentirank.keeping.identity.clashes import Verdict, review_verdict
from sentirank.records.identity import UNNAMED
from sentirank.records.review import Review

UNMISTAKABLE = 100  # characters past which the same text is the same review, whatever its date

Keys = Callable[[Review], Iterable[Hashable]]
Fits = Callable[[Review, Review], bool]

_CUT_OFF = re.compile(r"\s*(?:\.\.\.|…)$")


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
    with_id = {(each.source, _squeezed(each.text), each.date) for each in given if each.source_id}

    def repeats_one_with_an_id(review: Review) -> bool:
        telling = review.date is not None or len(review.text) > SHORT_REVIEW
        return not review.source_id and telling and (review.source, _squeezed(review.text), review.date) in with_id

    return [place for place in places if not repeats_one_with_an_id(given[place])]


def _always(*_: Review) -> bool:
    return True


class Borrowing(Enum):
    """Whether the id of a review that names no source may be that of a named source's review."""

    NO = auto()
    IF_SURE = auto()
    YES = auto()  # and the file as a whole must bear it out


class ReviewMatching:
    """Each stored review is matched at most once, the surest ways first."""

    def __init__(
        self, given: Sequence[Review], stored: Sequence[Review], borrowing: Borrowing, dates_restated: bool
    ) -> None:
        self._given, self._free = dict(enumerate(given)), dict(enumerate(stored))
        self.pairs: dict[int, int] = {}
        """Places in `stored`, by places in `given`."""
        self._pair(_own_id, _own_id)
        if borrowing is not Borrowing.NO:
            self._pair(_id_without_source, _bare_id, _is_surely_an_edit if borrowing is Borrowing.IF_SURE else _always)
        self.by_id = set(self.pairs)
        self._pair_twins(_key_and_text, _key_and_text)
        self._pair_twins(_text_and_moment, _text_and_moment)
        self._pair_twins(_text_and_day, _text_and_day, _one_lacks_a_time)
        self._pair_twins(_texts, _texts_if_undated)
        self._pair_twins(_texts_if_undated, _texts)
        self._pair_twins(_unmistakable_texts, _unmistakable_texts)
        self._pair_twins(_start_and_day, _start_and_day, _one_is_cut_short)
        if dates_restated:
            self._pair_twins(_text_and_swapped_day, _text_and_day)

    def _pair_twins(self, given_keys: Keys, stored_keys: Keys, fits: Fits = _always) -> None:
        """By what they say. The given ones go kind by kind, so that each kind is offered only possible twins."""
        if not self._free:
            return
        for source, has_id in sorted({(each.source, bool(each.source_id)) for each in self._given.values()}):

            def asked(review: Review, kind: tuple[str, bool] = (source, has_id)) -> Iterable[Hashable]:
                return given_keys(review) if (review.source, bool(review.source_id)) == kind else ()

            def offered(review: Review, kind: tuple[str, bool] = (source, has_id)) -> Iterable[Hashable]:
                return stored_keys(review) if _may_be_twin(review, *kind) else ()

            self._pair(asked, offered, fits)

    def _pair(self, given_keys: Keys, stored_keys: Keys, fits: Fits = _always) -> None:
        offered: dict[Hashable, dict[int, Review]] = defaultdict(dict)
        for place, review in self._free.items() if self._given else ():
            for key in stored_keys(review):
                offered[key][place] = review
        for place, review in list(self._given.items()) if offered else ():
            twins = ((key, *twin) for key in given_keys(review) for twin in offered.get(key, {}).items())
            for key, other, twin in twins:
                if other in self._free and fits(review, twin):
                    self.pairs[place] = other
                    del self._given[place], self._free[other], offered[key][other]
                    break


def edited(stored: Review, given: Review) -> Review:
    """The stored review with what the file says of it. What the file leaves empty stays."""
    if given.source not in (stored.source, UNNAMED):
        return stored  # another site's copy of it
    review = replace(stored, stars=given.stars or stored.stars)
    if given.source == stored.source:
        review.source_id = given.source_id or stored.source_id
    if given.text != stored.text and not _is_excerpt(given, stored):
        review.text, review.original = given.text, given.original
    if given.date and not (stored.date and given.date == datetime.combine(stored.date, time())):
        review.date = given.date
    if given.votes_given:
        review.votes = given.votes
        review.total_votes = given.total_votes if given.total_votes is not None else stored.total_votes
        review.total_votes = review.total_votes and max(review.total_votes, review.votes)
    return review


def _supersedes(later_row: Review, earlier_row: Review) -> bool:
    if later_row.date and earlier_row.date and later_row.date != earlier_row.date:
        return later_row.date > earlier_row.date
    return bool(later_row.source_id) and later_row != earlier_row


def _may_be_twin(stored: Review, source: str, has_id: bool) -> bool:
    both_have_ids = has_id and stored.source_id is not None
    if stored.source == source:
        return not both_have_ids
    # Two people on two sites may well write the same few words on one day.
    return len(stored.text) > SHORT_REVIEW or (source == UNNAMED and not both_have_ids)


def _is_surely_an_edit(given: Review, stored: Review) -> bool:
    return review_verdict(stored, given) is Verdict.SAME


def _is_excerpt(given: Review, stored: Review) -> bool:
    """Under an id, a shorter text is an edit, unless it is marked as cut off."""
    marked = bool(_CUT_OFF.search(given.text))
    return (marked or not given.source_id) and _is_start_of(given.text, stored.text)


def _is_start_of(start: str, whole: str) -> bool:
    start, whole = _squeezed(_CUT_OFF.sub("", start)), _squeezed(whole)
    return len(start) < len(whole) and whole.startswith(start)


def _one_is_cut_short(one: Review, other: Review) -> bool:
    return _is_start_of(one.text, other.text) or _is_start_of(other.text, one.text)


def _one_lacks_a_time(*reviews: Review) -> bool:
    return any(review.date and review.date.time() == time() for review in reviews)


def _squeezed(text: str) -> str:
    return " ".join(text.casefold().split())


def _own_id(review: Review) -> list[Hashable]:
    return [(review.source, review.source_id)] if review.source_id else []


def _id_without_source(review: Review) -> list[Hashable]:
    return _bare_id(review) if review.source == UNNAMED else []


def _bare_id(review: Review) -> list[Hashable]:
    return [review.source_id] if review.source_id else []


def _texts(review: Review) -> list[Hashable]:
    """As it was repaired and as it was written, since repairs change from release to release."""
    return [_squeezed(text) for text in (review.text, review.original) if text]


def _texts_if_undated(review: Review) -> list[Hashable]:
    return [] if review.date else _texts(review)


def _unmistakable_texts(review: Review) -> list[Hashable]:
    return _texts(review) if len(review.text) > UNMISTAKABLE else []


def _key_and_text(review: Review) -> list[Hashable]:
    return [(review.key, review.text)]


def _text_and_moment(review: Review) -> list[Hashable]:
    return [(text, review.date) for text in _texts(review)]


def _text_and_day(review: Review) -> list[Hashable]:
    return [(text, review.date.date()) for text in _texts(review)] if review.date else []


def _text_and_swapped_day(review: Review) -> list[Hashable]:
    if review.date is None or review.date.day > date.max.month:
        return []
    return [(text, date(review.date.year, review.date.day, review.date.month)) for text in _texts(review)]


def _start_and_day(review: Review) -> list[Hashable]:
    if review.date is None or len(review.text) <= SHORT_REVIEW:
        return []
    return [(_squeezed(_CUT_OFF.sub("", review.text))[:SHORT_REVIEW], review.date.date())]
