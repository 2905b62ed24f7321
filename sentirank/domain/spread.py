"""A numeric or linguistic attribute across a catalogue, which is what gives "cheap" its meaning."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

from sentirank.domain.schema import Attribute
from sentirank.records.price import amount_of, ends_of

# Where five terms change, as shares of the catalogue: "low" or lower is the cheapest third.
_FIVE_TERM_CUTS = (0.1, 0.35, 0.7, 0.9)


class Spread:
    def __init__(self, attribute: Attribute, values: Sequence[Any]) -> None:
        self.terms = attribute.terms
        self.amounts = sorted(amount for value in values if (amount := amount_of(value)) is not None)
        count = len(self.terms)
        self._cuts = _FIVE_TERM_CUTS if count == 5 else [k / count for k in range(1, count)]

    def positions(self, value: Any) -> tuple[int, int] | None:
        """The lowest and the highest term that a value may be, by their places in `terms`."""
        if isinstance(value, dict) and value.get("term") in self.terms:
            value = value["term"]  # the source's own word outweighs the spread
        if (amount := amount_of(value)) is not None:
            return (place := self._place(amount), place) if self.terms else None
        ends = [self.terms.index(end) for end in ends_of(value) if end in self.terms]
        return (min(ends), max(ends)) if ends else None

    def term(self, value: Any) -> str | None:
        places = self.positions(value)
        return " to ".join(self.terms[place] for place in sorted(set(places))) if places else None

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
