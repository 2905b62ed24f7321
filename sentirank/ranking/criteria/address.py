"""Words that an item's address holds, such as a street or a district."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from sentirank.domain.domain import Domain
from sentirank.ranking.criteria.base import Caveat
from sentirank.ranking.criteria.listed import Has, ListedCriterion
from sentirank.ranking.pool import Pool
from sentirank.records.criteria import ADDRESS
from sentirank.records.item import Item
from sentirank.records.profile import Profile, Wish


class AddressCriterion(ListedCriterion):
    PLACE = 20
    wording = "address"

    @classmethod
    def names(cls, domain: Domain) -> Iterable[str]:
        return [ADDRESS]

    def recorded_by(self, pool: Pool) -> NDArray[np.bool_]:
        return pool.each("address", lambda item: bool(item.address), bool)

    def test_for(self, pool: Pool, value: str) -> Has:
        in_words, wanted = pool.snapshot.facts.address_in_words, f" {value} "
        return lambda item: wanted in in_words(item)

    def fact(self, item: Item) -> str | None:
        return item.address

    def caveats(self, pool: Pool, profile: Profile, wish: Wish) -> Iterator[Caveat]:
        if not pool.snapshot.facts.has_addresses:
            yield Caveat("no_attribute", self)
