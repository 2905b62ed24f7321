"""Telling renames and edits from another site's use of the same ids: row by row, then by the file as a whole."""

from collections import Counter
from datetime import time
from enum import Enum, auto

from sentirank.domain.spelling import plain, stems
from sentirank.ingest.reviews import SHORT_REVIEW
from sentirank.keeping.identity import names
from sentirank.keeping.identity.places import Agreement, Place, compare
from sentirank.keeping.identity.register import Register
from sentirank.keeping.identity.vocabulary import say, word_set
from sentirank.records.identity import KnownItem
from sentirank.records.item_update import ItemUpdate
from sentirank.records.review import Review
from sentirank.support.errors import SentiRankError

_MANY_RENAMES, _MANY_RENAMES_SHARE = 3, 0.2  # more than a site makes between two files
_UNIQUE_ID_LENGTH = 16  # two sites do not hit on the same id of this length
_MOSTLY_THE_SAME, _SOMEWHAT_THE_SAME = 0.7, 0.25  # of the shorter text's words
_FEWEST_TO_COMPARE = 3  # words: with fewer, "mostly the same" means nothing
_SHORTEST_WORD = 3
_STOCK_PHRASE = 20  # characters within which a text may recur by chance, even on one day
_ENOUGH_TEXTS = 2
_EXCERPT_LENGTH = 48


class Verdict(Enum):
    SAME = auto()
    RELATED = auto()  # it may well be a rename or an edit
    OTHER = auto()  # nothing but the id agrees
    FOREIGN = auto()  # something shows that it is another thing


class ClashError(SentiRankError):
    """A file's ids name other things than the stored ones."""


class _Clashes:
    def __init__(self) -> None:
        self._verdicts = Counter[Verdict]()
        self._message = self._example = ""

    def _error(self) -> ClashError:
        count = self._verdicts[Verdict.OTHER] + self._verdicts[Verdict.FOREIGN]
        return ClashError(say(self._message, count=count, compared=self._verdicts.total(), example=self._example))


class ItemClashes(_Clashes):
    def __init__(self, register: Register, location: str | None) -> None:
        super().__init__()
        self._register, self._location = register, location

    def see(self, known: KnownItem, update: ItemUpdate) -> None:
        stored_place, given_place = Place.of(known, self._location), Place.of(update, self._location)
        if not names.has_own_id(update):
            moved = compare(stored_place, given_place) is Agreement.CONFLICT
            self._verdicts[Verdict.OTHER if moved else Verdict.SAME] += 1
            if moved and not self._example:
                self._message = "clash.places"
                self._example = say("clash.place", name=known.name, stored=str(stored_place), given=str(given_place))
        elif update.name and update.name != update.id and not names.is_nameless(known):
            verdict = self._verdict(known, update, update.name)
            self._verdicts[verdict] += 1
            is_first_foreign = verdict is Verdict.FOREIGN and self._verdicts[verdict] == 1
            if is_first_foreign or (verdict is Verdict.OTHER and not self._example):
                self._message = "clash.items"
                self._example = say("clash.item", id=update.id, stored=known.name, given=update.name)

    def check(self) -> None:
        other, same = self._verdicts[Verdict.OTHER], self._verdicts[Verdict.SAME]
        many = other >= _MANY_RENAMES and other > _MANY_RENAMES_SHARE * self._verdicts.total()
        if self._verdicts[Verdict.FOREIGN] or many or other >= max(same, 1):
            raise self._error()

    def _verdict(self, known: KnownItem, update: ItemUpdate, name: str) -> Verdict:
        if name == known.name or names.core(name) in map(names.core, known.names):
            return Verdict.SAME
        place = compare(Place.of(known, self._location), Place.of(update, self._location))
        link = update.details.get("link")
        if place is Agreement.AGREE or (link and link == known.details.get("link")):
            return Verdict.SAME
        if len(self._register.named_alike(name)) == 1:  # the ids are shuffled, as row numbers are by sorting
            return Verdict.FOREIGN
        if place is Agreement.CONFLICT:
            return Verdict.RELATED if names.is_misspelling(known.name, name) else Verdict.FOREIGN
        # A cuisine or a brand in a name says what a thing is, not which.
        kinds = {word for value in known.attributes.values() for word in plain(str(value)).split()}
        renamed = names.could_be_renamed(
            known.name, name, lambda word: word not in kinds and self._register.is_rare(word)
        )
        return Verdict.RELATED if renamed else Verdict.OTHER


class ReviewClashes(_Clashes):
    def see(self, item_name: str, stored: Review, given: Review) -> None:
        verdict = review_verdict(stored, given)
        self._verdicts[verdict] += 1
        if verdict is Verdict.OTHER and not self._example:
            texts = {"stored": excerpt(stored.text), "given": excerpt(given.text)}
            self._message = "clash.reviews"
            self._example = say("clash.review", id=given.source_id, item=item_name, **texts)

    def check(self) -> None:
        other, related, same = (self._verdicts[each] for each in (Verdict.OTHER, Verdict.RELATED, Verdict.SAME))
        if other > same + related or (not same and other >= max(related, 1)):
            raise self._error()


class Renumbering:
    """Whether a site has changed its review ids: more reviews are found by their texts than by their ids."""

    def __init__(self) -> None:
        self._by_id = self._by_text = 0
        self._telling: set[str] = set()

    def see(self, found_by_id: int, texts: list[str]) -> None:
        self._by_id += found_by_id
        self._by_text += len(texts)
        self._telling.update(text for text in texts if len(text) > _STOCK_PHRASE and len(self._telling) < _ENOUGH_TEXTS)

    @property
    def is_likely(self) -> bool:
        telling = len(self._telling) >= _ENOUGH_TEXTS or any(len(text) > SHORT_REVIEW for text in self._telling)
        return telling and self._by_text > self._by_id


def review_verdict(stored: Review, given: Review) -> Verdict:
    """Of two reviews with one id and one item."""
    if given.text == stored.text or len(given.source_id or "") >= _UNIQUE_ID_LENGTH:
        return Verdict.SAME
    if stored.date and stored.date == given.date and stored.date.time() != time():
        return Verdict.SAME
    fewer, more = sorted(map(_telling_words, (stored.text, given.text)), key=len)
    shared = len(fewer & more) / len(fewer) if fewer else 0
    before, after = plain(stored.text), plain(given.text)
    grew = bool(before and after) and (before in after or before.startswith(after))
    if fewer == more or grew or (shared >= _MOSTLY_THE_SAME and len(fewer) >= _FEWEST_TO_COMPARE):
        return Verdict.SAME
    if is_same_day(stored, given):  # as many reviews are
        return Verdict.RELATED
    dates_differ = stored.date and given.date
    return Verdict.RELATED if shared >= _SOMEWHAT_THE_SAME and not dates_differ else Verdict.OTHER


def is_same_day(one: Review, other: Review) -> bool:
    return bool(one.date and other.date and one.date.date() == other.date.date())


def _telling_words(text: str) -> set[str]:
    words = (word for word in plain(text).split() if word not in word_set("filler") and len(word) >= _SHORTEST_WORD)
    return set(stems(" ".join(words)))


def excerpt(text: str) -> str:
    return " ".join(text[:_EXCERPT_LENGTH].split()) + ("…" if len(text) > _EXCERPT_LENGTH else "")
