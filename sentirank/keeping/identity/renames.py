"""Knowing an item by its reviews, where files have neither ids nor places and its name has changed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from sentirank.ingest.reviews import SHORT_REVIEW
from sentirank.keeping.identity import names
from sentirank.records.identity import KnownItem
from sentirank.records.item_update import ItemUpdate
from sentirank.records.review import Review

GivenReviews = Callable[[str], list[Review]]
"""A label's reviews in the file."""
StoredReviews = Callable[[Iterable[str]], Iterable[tuple[str, list[Review]]]]
"""Each of these items, with its published reviews."""

_ENOUGH = 0.5  # of the reviews of whichever has fewer


def renamed(
    updates: Sequence[ItemUpdate],
    stored: Sequence[KnownItem],
    given_reviews: GivenReviews,
    stored_reviews: StoredReviews,
) -> Iterator[tuple[ItemUpdate, KnownItem]]:
    """Both the names and the reviews must agree, since a product's variants may share their reviews."""
    candidates = _candidates(updates, stored)
    known = {item.id: item for found in candidates.values() for item in found}
    owners: dict[tuple[object, ...], list[tuple[str, str | None]]] = defaultdict(list)
    sizes = {}
    for item_id, reviews in stored_reviews(known):
        sizes[item_id] = len(reviews)
        for review in reviews:
            owners[review.text, review.date].append((item_id, review.source_id))
    for update in updates if owners else ():
        if not (possible := {item.id for item in candidates[update.id]}):
            continue
        given = given_reviews(update.id)
        shared = Counter(
            item_id
            for review in given
            for item_id in {
                owner for owner, review_id in owners.get((review.text, review.date), ()) if _is_it(review, review_id)
            }
            if item_id in possible
        )
        agreeing = [key for key, count in shared.items() if count >= _ENOUGH * min(len(given), sizes[key])]
        if len(agreeing) == 1:
            yield update, known[agreeing[0]]


def _is_it(review: Review, stored_id: str | None) -> bool:
    """Given that their texts and dates are equal."""
    if review.source_id and stored_id:
        return review.source_id == stored_id
    return review.date is not None or len(review.text) > SHORT_REVIEW


def _candidates(updates: Sequence[ItemUpdate], stored: Sequence[KnownItem]) -> dict[str, list[KnownItem]]:
    """Those whose name has gained or lost words, and those that have only a number for a name."""
    by_word = defaultdict(list)
    for item in stored if updates else ():
        for word in set(names.core(item.name).split()):
            by_word[word].append(item)
    numbered = [item for item in stored if item.name.isdigit()]

    def like(name: str) -> list[KnownItem]:
        sharing = {item.id: item for word in names.core(name).split() for item in by_word.get(word, ())}
        alike = [item for item in sharing.values() if names.differs_by_added_words(name, item.name)]
        return alike if name.isdigit() else alike + numbered

    return {update.id: like(update.name or update.id) for update in updates}
