"""Words that an item's address holds, such as a street or a district."""

from collections.abc import Iterable, Iterator

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import plain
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

    def test_for(self, item: Item) -> Has | None:
        if not item.address:
            return None
        address = f" {plain(item.address)} "
        return lambda place: f" {place} " in address

    def fact(self, item: Item) -> str | None:
        return item.address

    def caveats(self, pool: Pool, profile: Profile, wish: Wish) -> Iterator[Caveat]:
        if not pool.snapshot.facts.has_addresses:
            yield Caveat("no_attribute", self)
