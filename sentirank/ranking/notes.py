"""What a person must be told beside a ranking: no wish is ever dropped in silence."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from sentirank.ranking import labels
from sentirank.ranking.narrowing import FAILS, Condition
from sentirank.ranking.pool import Pool
from sentirank.ranking.standings import Standings
from sentirank.ranking.table import build_criteria, criterion_names, topics
from sentirank.records.profile import ADDRESS, DISTANCE, OPEN, RATING, REVIEWS, TOPIC, Profile, Wish
from sentirank.support.wording import figure, joined, plural, say


def on_wishes(pool: Pool, profile: Profile) -> Iterator[str]:
    snapshot, noun = pool.snapshot, pool.domain.noun
    for name, wish in profile.wishes.items():
        yield from _on_wish(pool, profile, name, wish)
    for topic in topics(pool, profile) if profile.social else ():
        if not snapshot.topic(topic, profile).mentions:
            yield say("notes.unmentioned", topic=topic)
    if heavy := [name for name, weight in profile.weights.items() if weight > 1]:
        ranked = criterion_names(pool, profile)
        for name in heavy:
            answered = name in ranked or name in profile.wishes or name.startswith(TOPIC)
            if not answered and name == DISTANCE and pool.records(pool.domain.location or ""):
                yield say("notes.no_origin")
            elif not answered and (profile.social or not name.startswith(REVIEWS)):
                yield say("notes.cannot_rank", label=labels.label(pool.domain, name), noun=noun)
    if (profile.recent_months or profile.half_life_months) and not snapshot.newest_month:
        yield say("notes.undated")
    elif first := snapshot.first_month(profile):
        yield say("notes.since", month=f"{first // 12}-{first % 12 + 1:02}")


def _on_wish(pool: Pool, profile: Profile, name: str, wish: Wish) -> Iterator[str]:
    snapshot, attribute = pool.snapshot, pool.domain.attributes.get(name)
    words = {"noun": pool.domain.noun, "label": labels.label(pool.domain, name)}
    if attribute and attribute.kind == "categorical":
        for value in () if name in pool.supplied else (*wish.any, *wish.all, *wish.prefer, *wish.not_):
            if value not in snapshot.recorded(name):
                heard = value not in wish.not_ and pool.left_to_reviews(name, value) and profile.social
                key = "reviewers_say" if heard and snapshot.topic(value, profile).mentions else "no_value"
                yield say(f"notes.{key}", value=value, **words)
    elif attribute and not pool.records(name):
        yield say("notes.no_attribute", **words)
    elif attribute and wish.limited and not snapshot.spread(name).amounts and name not in pool.supplied:
        yield say("notes.only_levels", **words)
    elif name == OPEN and not snapshot.records("schedule"):
        yield say("notes.no_hours", **words)
    elif name == DISTANCE and not profile.origin:
        yield say("notes.no_origin")
    elif name in (DISTANCE, ADDRESS) and not pool.records(ADDRESS if name == ADDRESS else pool.domain.location or ""):
        yield say("notes.no_attribute", **words | {"label": "location" if name == DISTANCE else name})
    elif name.startswith((REVIEWS, TOPIC)) and not profile.social:
        yield say("notes.not_social", **words)
    elif name.startswith((REVIEWS, RATING)) and not attribute:
        median = pool.median(name, profile)
        if median is None:
            yield say("notes.cannot_rank", **words)
        elif wish.must and wish.min in (None, median) and wish.max is None:
            yield say("notes.median", median=figure(median), **words)


def on_emptiness(pool: Pool, asked: Sequence[Condition]) -> Iterator[str]:
    """Which wish emptied the list, and the least that would have to give."""
    met = np.array([condition.met for condition in asked])
    hopeless = [condition for condition in asked if not condition.met.any()]
    others = [np.delete(met, n, axis=0).all(axis=0) for n in range(len(asked))]
    enough = [n for n in range(len(asked)) if others[n].any()]
    if not enough:
        yield say("notes.empty", wishes=joined(c.text for c in hopeless or asked), noun=pool.domain.noun)
        return
    # Stretch a limit before dropping a wish, and never offer up a diet while anything else will do.
    n = min(enough, key=lambda n: (asked[n].firm, asked[n].shortfall is None, -n))
    culprit, nouns = asked[n], plural(pool.domain.noun, count := int(others[n].sum()))
    yield say("notes.emptied", wish=culprit.text)
    close = others[n] & (culprit.verdicts == FAILS)
    if culprit.kind == "limit" and culprit.shortfall is not None and close.any():
        least = culprit.shortfall[close].min()
        count = int((culprit.shortfall[close] == least).sum())
        by = labels.amount(pool.domain, culprit.name, max(least, 0.1 * (culprit.name == DISTANCE)))
        yield say("notes.stretch", by=by, count=count, nouns=plural(pool.domain.noun, count))
    else:
        yield say("notes.without", count=count, nouns=nouns)


def on_compromise(standings: Standings, members: Mapping[str, Profile]) -> Iterator[str]:
    """Who gives up what, against their own first choice among those that suit everyone."""
    chosen = standings.order(1)[0]
    for person, profile in members.items():
        own = Standings(standings.pool, profile, build_criteria(standings.pool, profile))
        first = own.order(1)[0]
        losses = [
            (c.weight * min((c.gains[first] - c.gains[chosen]) / (c.p or 1), 2), c)
            for c in own.criteria
            if c.known[first] and c.known[chosen] and c.gains[first] - c.gains[chosen] > c.q
        ]
        if first == chosen or not losses:
            yield say("notes.content", person=person)
            continue
        lost = max(losses, key=lambda loss: loss[0])[1]
        values = {"theirs": own.shown(lost, first), "ours": own.shown(lost, chosen)}
        yield say("notes.gives_up", person=person, label=lost.label, name=own.item(first).name, **values)
