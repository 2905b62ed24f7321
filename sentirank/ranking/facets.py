"""How many of some items have each value of an attribute: the filters of a results page."""

from collections import Counter
from collections.abc import Iterable, Iterator

from sentirank.ranking.pool import Pool
from sentirank.records.item import Value
from sentirank.support.errors import SentiRankError, unknown

FEW_AMOUNTS = 12  # with more in the catalogue, amounts are counted by their terms

Facets = dict[str, dict[str, int]]
"""By attribute and value, the commonest value first."""


def facets_of(pool: Pool, names: Iterable[str] | None = None) -> Facets:
    """With no names, of every attribute that some item records."""
    countable = [name for name, attribute in pool.domain.attributes.items() if attribute.kind != "location"]
    chosen = list(filter(pool.records, countable) if names is None else dict.fromkeys(names))
    for name in chosen:
        if name not in countable:
            raise SentiRankError(str(unknown("facet", name, countable)))
    return {name: _commonest_first(Counter(_values(pool, name))) for name in chosen}


def _values(pool: Pool, name: str) -> Iterator[str]:
    """Each item's, as a wish would name them. A Thai place is also an Asian one, and a band is each of its terms."""
    attribute = pool.domain.attributes[name]
    known = [value for value in pool.values(name) if value is not None]
    if not attribute.measured:
        for value in known:
            yield from frozenset().union(*map(attribute.lexicon.lineage, attribute.listed(value)))
        return
    spread = pool.snapshot.facts.spread(name)
    by_amount = attribute.kind == "numeric" and not attribute.money and len(set(spread.amounts)) <= FEW_AMOUNTS

    def named(value: Value) -> list[str]:
        if isinstance(value, float | int) and (by_amount or not attribute.terms):
            return [str(value).removesuffix(".0")]
        return [attribute.terms[place] for place in spread.positions(value)]

    for value in known:
        yield from named(value)


def _commonest_first(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda counted: (-counted[1], counted[0])))
