"""Limits on what one ranking may be asked, so that no profile or group can make it slow."""

from collections.abc import Collection, Iterator

from sentirank.domain.domain import Domain
from sentirank.records.profile import Profile, Wish
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("workload")

MOST_VALUES = 200  # that wishes name, over all people: each is tested against every item
MOST_SEARCHES = 30  # through the reviews
MOST_COLUMNS = 60  # of a group's table


def check_values(people: Collection[Profile]) -> None:
    wishes = (wish for person in people for wish in person.wishes.values())
    if sum(max(len(_values(wish)), 1) for wish in wishes) > MOST_VALUES:
        raise SentiRankError(say("limits.values", limit=MOST_VALUES))


def check_searches(domain: Domain, people: Collection[Profile]) -> None:
    searches = {
        (phrase, person.recent_months, person.half_life_months)
        for person in people
        for phrase in _phrases(domain, person)
    }
    if len(searches) > MOST_SEARCHES:
        raise SentiRankError(say("limits.searches", limit=MOST_SEARCHES))


def check_columns(count: int) -> None:
    if count > MOST_COLUMNS:
        raise SentiRankError(say("limits.columns", limit=MOST_COLUMNS))


def _values(wish: Wish) -> list[str]:
    return [*wish.any, *wish.all, *wish.prefer, *wish.not_]


def _phrases(domain: Domain, person: Profile) -> Iterator[str]:
    """Its topics, and the features on which reviewers may speak where the record is silent."""
    yield from person.topics
    for name, wish in person.wishes.items():
        attribute = domain.attributes.get(name)
        if attribute and (attribute.tags or attribute.ask_reviews):
            yield from (*wish.any, *wish.all, *wish.prefer)
