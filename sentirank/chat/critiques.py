"""Turn "cheaper" or "better food" into a limit, measured from an item that was shown."""

import numpy as np

from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.criteria import criterion_named
from sentirank.ranking.pool import Pool
from sentirank.records.item import Value
from sentirank.records.price import amount_of, ends_of
from sentirank.records.profile import Profile, Wish


def beyond(snapshot: Snapshot, profile: Profile, name: str, lower: bool, item: str | None) -> Wish | None:
    """A wish that only values past the item's meet; with no item, past the median. None if unknown."""
    pool = Pool.of(snapshot)
    rows = np.flatnonzero(pool.positions == snapshot.position.get(item or "", -1))
    if name in snapshot.domain.attributes:
        stored = pool.values(name)
        if len(rows) and amount_of(stored[rows[0]]) is None:
            return _beyond_term(snapshot, name, stored[rows[0]], lower)
        values = np.array([amount_of(value) for value in stored], float)
        # A limit at a band's middle would let the same band back in as "may fit".
        edges = np.array([ends_of(value)[lower] if amount_of(value) else None for value in stored], float)
    elif (measured := criterion_named(snapshot.domain, name).measures(pool, profile)) is None:
        return None
    else:
        values = edges = measured
    if (
        np.isnan(values).all()
        or (item and not len(rows))
        or np.isnan(own := values[rows[0]] if item else np.nanmedian(values))
    ):
        return None
    past = edges[(values < own if lower else values > own) & ~np.isnan(edges)]
    old = profile.wishes.get(name, Wish())
    if lower:
        limit = float(past.max()) if len(past) else own - 0.01
        return Wish(max=limit, min=old.min if old.min is not None and old.min <= limit else None)
    limit = float(past.min()) if len(past) else own + 0.01
    return Wish(min=limit, max=old.max if old.max is not None and old.max >= limit else None)


def _beyond_term(snapshot: Snapshot, name: str, value: Value | None, lower: bool) -> Wish | None:
    attribute = snapshot.domain.attributes[name]
    if not attribute.measured or not (places := snapshot.facts.spread(name).positions(value)):
        return None
    step = max(places[0] - 1, 0) if lower else min(places[-1] + 1, len(attribute.terms) - 1)
    middle = (len(attribute.terms) - 1) / 2
    if (step < middle) if lower else (step > middle):
        return Wish(near=attribute.terms[step], must=True)
    return Wish.model_validate({"not": [attribute.terms[places[0] if lower else places[-1]]]})
