"""Turn "cheaper" or "better food" into a limit, measured from an item that was shown."""

import numpy as np

from sentirank.chat.editor import MORE, Editor
from sentirank.chat.wishing import want
from sentirank.ranking.criteria.attribute import MeasuredCriterion
from sentirank.ranking.criteria.base import Criterion
from sentirank.ranking.pool import Pool
from sentirank.records.item import Item
from sentirank.records.price import amount_of, ends_of
from sentirank.records.profile import Profile, Wish
from sentirank.scoring.scores import Floats
from sentirank.understanding.acts import Critique, Want

_HAIR = 0.01  # past an item's own value, when nothing lies beyond it


def critique(editor: Editor, act: Critique, item: Item | None) -> bool:
    """Returns whether it set a limit that is measured from the item."""
    criterion = editor.criterion(act.criterion)
    lower = act.way == "lower" or (act.way == "better" and criterion.less_is_better)
    against = item if act.relative else None
    measured = isinstance(criterion, MeasuredCriterion)
    wish = None
    if against or (measured and not criterion.money):
        wish = _beyond(editor.pool, editor.profile, criterion, lower, against)
    if wish:
        editor.set_wish(criterion.name, wish)
    elif isinstance(criterion, MeasuredCriterion) and criterion.money:
        # With nothing to measure from, "cheaper" is "cheap", and "fancier" is "ideally expensive".
        terms = criterion.attribute.terms
        term = terms[len(terms) // 2 - 1] if lower else terms[-2]
        want(editor, Want(criterion.name, (term,), soft=not lower))
    if criterion.from_reviews or not (wish or criterion.money):
        editor.weigh_at_least(criterion.name, MORE)
    return bool(wish and against)


def _beyond(pool: Pool, profile: Profile, criterion: Criterion, lower: bool, item: Item | None) -> Wish | None:
    """A wish that only values past the item's meet; with no item, past the median. None if that is unknown."""
    values = criterion.measures(pool, profile)
    if values is None:
        return None
    if item:
        own_measures = criterion.measures(Pool.of_item(pool.snapshot, item), profile)
        own = np.nan if own_measures is None else float(own_measures[0])
    else:
        own = np.nan if np.isnan(values).all() else float(np.nanmedian(values))
    if np.isnan(own):
        return _beyond_term(pool, criterion, lower, item) if isinstance(criterion, MeasuredCriterion) else None
    edges = _far_edges(pool, criterion, lower) if isinstance(criterion, MeasuredCriterion) else values
    past = edges[(values < own if lower else values > own) & ~np.isnan(edges)]
    old = profile.wishes.get(criterion.name, Wish())
    if lower:
        high = float(past.max()) if len(past) else own - _HAIR
        return Wish(max=high, min=old.min if old.min is not None and old.min <= high else None)
    low = float(past.min()) if len(past) else own + _HAIR
    return Wish(min=low, max=old.max if old.max is not None and old.max >= low else None)


def _far_edges(pool: Pool, criterion: Criterion, lower: bool) -> Floats:
    """Each band's end toward the item. A limit at its middle would let the item's own band back in as "may fit"."""

    def ends(item: Item) -> tuple[object, object]:
        value = item.attributes.get(criterion.name)
        return ends_of(value) if amount_of(value) else (None, None)

    return pool.each(("edges", criterion.name), ends, float, 2)[:, int(lower)]


def _beyond_term(pool: Pool, criterion: MeasuredCriterion, lower: bool, item: Item | None) -> Wish | None:
    terms = criterion.attribute.terms
    if not terms:
        return None
    if item is None:
        places = range(len(terms) // 2, (len(terms) + 1) // 2) or range(len(terms) // 2 - lower, len(terms) // 2 + 1)
    elif not (places := pool.snapshot.facts.spread(criterion.name).positions(criterion.fact(item))):
        return None
    step = places[0] - 1 if lower else places[-1] + 1
    if not 0 <= step < len(terms):
        return Wish.model_validate({"not": terms})  # nothing lies beyond it
    return Wish(at_most=terms[step]) if lower else Wish(at_least=terms[step])
