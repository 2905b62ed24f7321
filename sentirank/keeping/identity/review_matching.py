"""Finding, within one item, the stored review that each of a file's reviews is: by id, then by text and date."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date, time
from enum import Enum, auto
from typing import NamedTuple

from sentirank.ingest.reviews import SHORT_REVIEW
from sentirank.ingest.roster import spelling
from sentirank.keeping.identity.clashes import Verdict, is_same_day, review_verdict
from sentirank.keeping.identity.review_merging import is_start_of, squeezed, without_ellipsis
from sentirank.records.identity import UNNAMED
from sentirank.records.review import Review

UNMISTAKABLE = 100  # characters past which the same text is the same review, whatever its date
_TELLING_ID = 6  # characters: no mere row number

Keys = Callable[[Review], Iterable[Hashable]]
Fits = Callable[[Review, Review], bool]


def _always(*_: Review) -> bool:
    return True


class Borrowing(Enum):
    """Whether a review that names no source may be a named source's."""

    NO = auto()
    IF_SURE = auto()
    YES = auto()  # and the file as a whole must bear it out


class Leeway(NamedTuple):
    borrowing: Borrowing
    dates_restated: bool
    """The order of day and month was stated, so it may have been wrong before."""
    ids_changed: bool
    months_misread: bool = False
    """0.1.0 stored "3 de mayo de 2024" as 1 March."""


class ReviewMatching:
    """Each stored review is matched at most once, the surest ways first."""

    def __init__(self, given: Sequence[Review], stored: Sequence[Review], leeway: Leeway) -> None:
        self._given, self._free = dict(enumerate(given)), dict(enumerate(stored))
        self._borrows = leeway.borrowing is not Borrowing.NO
        self.pairs: dict[int, int] = {}
        """Places in `stored`, by places in `given`."""
        self._pair(_own_id, _own_id)
        self._pair(_id_without_zeros, _id_without_zeros, _is_surely_an_edit)
        if self._borrows:
            self._pair(
                _id_without_source, _bare_id, _always if leeway.borrowing is Borrowing.YES else _is_surely_an_edit
            )
        self._pair(_bare_id, _bare_id, _is_one_with_and_without_source)
        self.by_id = set(self.pairs)
        self._pair_twins(_key, _key)
        self._pair_twins(_text_and_moment, _text_and_moment)
        self._pair_twins(_text_and_day, _text_and_day, _one_lacks_a_time)
        self._pair_twins(_texts, _texts_if_undated)
        self._pair_twins(_texts_if_undated, _texts)
        self._pair_twins(_unmistakable_texts, _unmistakable_texts)
        self._pair_twins(_start_and_day, _start_and_day, _one_is_cut_short)
        if leeway.dates_restated:
            self._pair_twins(_text_and_swapped_day, _text_and_day)
        if leeway.months_misread:
            self._pair_twins(_text_and_day_as_month, _text_and_day)
        if leeway.ids_changed:
            self._pair(_source_text_and_day, _source_text_and_day)

    def under_new_ids(self) -> list[str]:
        """The texts that seem to be stored under another id. One that is repeated may be many people's."""
        if not self._free:
            return []
        given, stored = (
            Counter(key for review in side.values() for key in _source_text_and_day(review)[:1])
            for side in (self._given, self._free)
        )
        alone = {key for key, count in given.items() if count == stored[key] == 1}
        telling = (each for each in self._given.values() if each.date or len(each.text) > SHORT_REVIEW)
        return [review.text for review in telling if _source_text_and_day(review)[0] in alone]

    def _pair_twins(self, given_keys: Keys, stored_keys: Keys, fits: Fits = _always) -> None:
        """By what they say. The given ones go kind by kind, so that each kind is offered only possible twins."""
        if not self._free:
            return
        for source, has_id in sorted({(each.source, bool(each.source_id)) for each in self._given.values()}):

            def asked(review: Review, kind: tuple[str, bool] = (source, has_id)) -> Iterable[Hashable]:
                return given_keys(review) if (review.source, bool(review.source_id)) == kind else ()

            def offered(review: Review, kind: tuple[str, bool] = (source, has_id)) -> Iterable[Hashable]:
                return stored_keys(review) if _may_be_twin(review, *kind, self._borrows) else ()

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


def _may_be_twin(stored: Review, source: str, has_id: bool, borrows: bool) -> bool:
    """Each site's review is its own, even if one person posted it on both."""
    both_have_ids = has_id and stored.source_id is not None
    return not both_have_ids and (stored.source == source or (borrows and source == UNNAMED))


def _is_one_with_and_without_source(given: Review, stored: Review) -> bool:
    """As when one file is imported with `--source`, and without."""
    telling = len(given.text) > SHORT_REVIEW or len(given.source_id or "") >= _TELLING_ID
    telling = telling or is_same_day(stored, given)
    return telling and given.text == stored.text and UNNAMED in (given.source, stored.source)


def _is_surely_an_edit(given: Review, stored: Review) -> bool:
    return is_same_day(stored, given) or review_verdict(stored, given) is Verdict.SAME


def _one_is_cut_short(one: Review, other: Review) -> bool:
    return is_start_of(one.text, other.text) or is_start_of(other.text, one.text)


def _one_lacks_a_time(*reviews: Review) -> bool:
    return any(review.date and review.date.time() == time() for review in reviews)


def _own_id(review: Review) -> list[Hashable]:
    return [(review.source, review.source_id)] if review.source_id else []


def _id_without_source(review: Review) -> list[Hashable]:
    return _bare_id(review) if review.source == UNNAMED else []


def _bare_id(review: Review) -> list[Hashable]:
    return [review.source_id] if review.source_id else []


def _texts(review: Review) -> list[Hashable]:
    """As it was repaired and as it was written, since repairs change from release to release."""
    return [squeezed(text) for text in (review.text, review.original) if text]


def _texts_if_undated(review: Review) -> list[Hashable]:
    return [] if review.date else _texts(review)


def _unmistakable_texts(review: Review) -> list[Hashable]:
    return _texts(review) if len(review.text) > UNMISTAKABLE else []


def _key(review: Review) -> list[Hashable]:
    """It stays through edits, and an export carries it."""
    return [review.key]


def _id_without_zeros(review: Review) -> list[Hashable]:
    """As a spreadsheet would leave it."""
    return [(review.source, spelling(review.source_id))] if review.source_id and review.source_id.isdigit() else []


def _source_text_and_day(review: Review) -> list[Hashable]:
    return [(review.source, text, review.date and review.date.date()) for text in _texts(review)]


def _text_and_moment(review: Review) -> list[Hashable]:
    return [(text, review.date) for text in _texts(review)]


def _text_and_day(review: Review) -> list[Hashable]:
    return [(text, review.date.date()) for text in _texts(review)] if review.date else []


def _text_and_swapped_day(review: Review) -> list[Hashable]:
    if review.date is None or review.date.day > date.max.month:
        return []
    return [(text, date(review.date.year, review.date.day, review.date.month)) for text in _texts(review)]


def _text_and_day_as_month(review: Review) -> list[Hashable]:
    if review.date is None or review.date.day > date.max.month:
        return []
    return [(text, date(review.date.year, review.date.day, 1)) for text in _texts(review)]


def _start_and_day(review: Review) -> list[Hashable]:
    if review.date is None or len(review.text) <= SHORT_REVIEW:
        return []
    return [(squeezed(without_ellipsis(review.text))[:SHORT_REVIEW], review.date.date())]
