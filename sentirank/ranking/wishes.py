"""Check a profile against a domain, and put its words in the domain's own spelling."""

import re

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import plain
from sentirank.ingest.hours import DAYS, minute_of
from sentirank.records.profile import ADDRESS, DISTANCE, OPEN, RATING, REVIEWS, TOPIC, Profile, Wish
from sentirank.support import registry
from sentirank.support.errors import SentiRankError, unknown

_MOMENT = re.compile(rf"(?:({'|'.join(DAYS)})\s*)?((?:[01]?\d|2[0-3]):[0-5]\d)?")


def checked(domain: Domain, given: Profile) -> Profile:
    profile = given.copy_of()
    profile.topics = list(dict.fromkeys(filter(None, map(_topic, profile.topics))))
    ranked = {*domain.attributes, DISTANCE, RATING, *(REVIEWS + aspect for aspect in domain.aspects)}

    def known(name: str, others: set[str]) -> str:
        if name.startswith(TOPIC):
            return TOPIC + _topic(name.removeprefix(TOPIC))
        for spelling in (name, name.strip().lower(), REVIEWS + name.strip().lower()):
            if spelling in ranked | others:
                return DISTANCE if spelling == domain.location else spelling
        if name in (offered := registry.offered("criteria")):
            return name
        raise SentiRankError(str(unknown("criterion", name, {*ranked, *others, *offered})))

    profile.weights = {known(name, set()): weight for name, weight in profile.weights.items()}
    profile.thresholds = {known(name, set()): each for name, each in profile.thresholds.items()}
    profile.wishes = {known(name, {ADDRESS, OPEN}): wish for name, wish in profile.wishes.items()}
    for name, wish in profile.wishes.items():
        _check_wish(domain, name, wish)
        if name.startswith(TOPIC) and name.removeprefix(TOPIC) not in profile.topics:
            profile.topics.append(name.removeprefix(TOPIC))
    return profile


def moment(text: str) -> tuple[int | None, int | None]:
    """The day and the minute in a wish such as "sunday 13:00", "sunday" or "22:30"."""
    if not (found := _MOMENT.fullmatch(text.strip().lower())) or not found[0]:
        raise SentiRankError(f'wishes.open: {text!r} is no time. Write it like "sunday 13:00".')
    return DAYS.index(found[1]) if found[1] else None, minute_of(found[2]) if found[2] else None


def _topic(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def _check_wish(domain: Domain, name: str, wish: Wish) -> None:
    attribute = domain.attributes.get(name)
    lists = (wish.any, wish.all, wish.not_, wish.prefer)
    categorical = name in (ADDRESS, OPEN) or (attribute and attribute.kind == "categorical")
    if categorical and (wish.near or wish.limited):
        raise SentiRankError(f'wishes.{name}: it has no order. Use "any", "all" or "not".')
    if not categorical and (wish.any or wish.all or wish.prefer or (wish.not_ and not (attribute and attribute.terms))):
        raise SentiRankError(f'wishes.{name}: it takes no list. Use "near", "min" or "max".')
    for values in lists:
        if name == OPEN:
            list(map(moment, values))
        else:
            spelled = map(attribute.lexicon.canonical if attribute else plain, values)
            values[:] = dict.fromkeys(filter(None, spelled))
    if wish.near and attribute:
        wish.near = attribute.lexicon.canonical(wish.near)
    terms = attribute.terms if attribute else []
    for term in [] if categorical else filter(None, [wish.near, *wish.not_]):
        if term not in terms:
            raise SentiRankError(f"wishes.{name}: {unknown('term', term, terms)}")
