"""One item, described: in a line, or in full."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from sentirank.explaining import labels
from sentirank.explaining.hours import hours_in_words
from sentirank.ranking.criteria import criterion_named
from sentirank.ranking.criteria.aspect import AspectCriterion
from sentirank.ranking.pool import Pool
from sentirank.records.criteria import DISTANCE
from sentirank.records.item import Item
from sentirank.records.profile import Profile
from sentirank.records.score import whole
from sentirank.support.wording import joined, say, sentence

MOST_VALUES = 2  # of one attribute, in a line
_VERDICTS = (("portrait.praised", 70), ("portrait.mixed", 45), ("portrait.blamed", 0))  # each from this score up


def facts_line(pool: Pool, profile: Profile, item: Item) -> list[str]:
    """The few facts that tell it from the others."""
    snapshot, facts = pool.snapshot, []
    for name, attribute in pool.domain.attributes.items():
        if attribute.kind == "location" or attribute.tags or not pool.records(name):
            continue
        criterion, fact = criterion_named(pool.domain, name), item.attributes.get(name)
        if isinstance(fact, list):
            wished = profile.wishes[name].any if name in profile.wishes else []
            wished_first = sorted(fact, key=lambda each: attribute.lexicon.lineage(each).isdisjoint(wished))
            if _varies(pool, name):
                facts.append(", ".join(map(snapshot.facts.spelling, wished_first[:MOST_VALUES])))
        elif isinstance(fact, bool):
            facts += [criterion.label] * fact
        elif fact is not None:
            text = labels.value(criterion, fact, snapshot)
            speaks_for_itself = criterion.unit or (criterion.money and not text[0].isdigit())
            facts.append(text if speaks_for_itself else f"{criterion.label} {text}")
        elif attribute.money or name in profile.wishes:
            facts.append(say("portrait.unknown", label=criterion.label))
    distance = criterion_named(pool.domain, DISTANCE)
    kilometres = distance.measures(Pool.of_item(snapshot, item), profile)
    if kilometres is not None and np.isfinite(kilometres).all():
        facts.insert(1, labels.amount(distance, float(kilometres[0]), None))
    return facts


def review_count(pool: Pool, item: Item) -> str:
    count = pool.snapshot.reviews[pool.snapshot.position[item.id]]
    return say("words.reviews", count=count) if count else say("words.no_reviews")


def directions(item: Item) -> list[str]:
    """What a person needs in order to go there."""
    lines = [item.address, item.hours and sentence(say("portrait.hours", hours=hours_in_words(item.hours))), item.link]
    return [line for line in lines if line]


def portrait(pool: Pool, profile: Profile, item: Item) -> list[str]:
    title = say("portrait.fictional", name=item.name) if pool.snapshot.fictional else item.name
    facts = " · ".join([*facts_line(pool, profile, item), review_count(pool, item)])
    closed = [say("portrait.closed")] if item.closed else []
    body = [*closed, facts, *_offers(pool, item), *_reputation(pool, profile, item), *directions(item)]
    return [title, *(f"  {line}" for line in body)]


def _varies(pool: Pool, name: str) -> bool:
    """The one city of a catalogue goes without saying."""
    return len(pool.snapshot.facts.values(name)) > 1 or len(pool.snapshot.items) == 1


def _offers(pool: Pool, item: Item) -> Iterator[str]:
    tags = [name for name, attribute in pool.domain.attributes.items() if attribute.tags and name in item.attributes]
    if tags:
        lists = (
            labels.value(criterion_named(pool.domain, name), item.attributes[name], pool.snapshot) for name in tags
        )
        yield say("portrait.offers", lists="; ".join(lists))


def _reputation(pool: Pool, profile: Profile, item: Item) -> Iterator[str]:
    position = pool.snapshot.position[item.id]
    by_verdict: dict[str, list[str]] = {verdict: [] for verdict, _ in _VERDICTS}
    for aspect in AspectCriterion.offered(pool, profile):
        scored = aspect.scored(pool.snapshot, profile)
        if (count := ceil(scored.mentions[position])) and not aspect.general:
            score, mentions = whole(scored.score[position]), say("words.mentions", count=count)
            verdict = next(verdict for verdict, least in _VERDICTS if score >= least)
            praised, blamed = scored.positive[position] > 0, scored.negative[position] > 0
            if praised != blamed:  # a few voices of one mind give a middling score, and are no split
                verdict = "portrait.praised" if praised else "portrait.blamed"
            by_verdict[verdict].append(say("portrait.score", label=aspect.label, score=score, mentions=mentions))
    yield from (say(verdict, aspects=joined(aspects)) for verdict, aspects in by_verdict.items() if aspects)
    if unread := pool.snapshot.tallies.unread_counts[position]:
        yield say("portrait.unread", count=unread)
