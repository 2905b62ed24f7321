"""A numeric or linguistic attribute across a catalogue, which is what gives "cheap" its meaning."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from sentirank.domain.schema import Attribute
from sentirank.records.item import Value
from sentirank.records.price import Band, amount_of, ends_of
from sentirank.support.wording import say

# Where five terms change, as shares of the catalogue: "low" or lower is the cheapest third.
_FIVE_TERM_CUTS = (0.1, 0.35, 0.7, 0.9)


class Spread:
    def __init__(self, attribute: Attribute, values: Sequence[Value | None]) -> None:
        self.terms = attribute.terms
        self.amounts = sorted(amount for value in values if (amount := amount_of(value)) is not None)
        count = len(self.terms)
        self._cuts = _FIVE_TERM_CUTS if count == len(_FIVE_TERM_CUTS) + 1 else [k / count for k in range(1, count)]

    def positions(self, value: Value | None) -> range:
        """The terms that a value may be, by their places in `terms`. Empty if that is unknown."""
        if isinstance(value, Band) and value.term in self.terms:
            value = value.term  # the source's own word outweighs the spread
        if (amount := amount_of(value)) is None:
            places = [self.terms.index(end) for end in ends_of(value) if end in self.terms]
        else:
            places = [self._place(amount)] if self.terms else []
        return range(min(places), max(places) + 1) if places else range(0)

    def term(self, value: Value | None) -> str | None:
        if not (places := self.positions(value)):
            return None
        lowest, highest = self.terms[places[0]], self.terms[places[-1]]
        return lowest if lowest == highest else say("band.both", low=lowest, high=highest)

    def _place(self, amount: float) -> int:
        known, middle = self.amounts, (len(self.terms) - 1) // 2
        if not known or known[0] == known[-1] == amount:
            return middle
        share = (bisect_left(known, amount) + bisect_right(known, amount)) / (2 * len(known))
        place = bisect_right(self._cuts, share)
        # However many share it, the lowest amount is low and the highest is high.
        if amount <= known[0]:
            return min(place, max(len(self.terms) // 2 - 1, 0))
        return max(place, middle + 1) if amount >= known[-1] else place
