"""The cards of a ranking: a few facts, score bars, and a quote for and against."""

from collections.abc import Sequence
from textwrap import shorten

from sentirank.chat import naming
from sentirank.chat.reply import Bar, Card
from sentirank.explaining import labels
from sentirank.explaining.results import Ranked, Ranking
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.column import Column
from sentirank.ranking.criteria import criterion_named
from sentirank.ranking.pool import Pool
from sentirank.records.criteria import ASPECT_PREFIX, DISTANCE, TOPIC_PREFIX
from sentirank.records.item import value_from_json
from sentirank.records.profile import Profile
from sentirank.records.quote import Quote
from sentirank.support.wording import plural, say

MOST_BARS = 6
QUOTE_LENGTH = 140


def cards_for(ranking: Ranking, offset: int = 0, earlier: Sequence[str] = ()) -> list[Card]:
    snapshot = ranking.standings.pool.snapshot
    heard = [c for c in ranking.standings.columns if c.mentions is not None]
    stated = ranking.profile.weights

    def interest(c: Column) -> tuple[bool, float, float]:
        aspect = snapshot.domain.aspects.get(c.name.removeprefix(ASPECT_PREFIX))
        return (
            bool(aspect and aspect.overall and stated.get(c.name, 1) <= 1),
            -c.weight,
            -float(c.known.sum() if c.mentions is None else c.mentions.sum()),
        )

    shown = [c for c in sorted(heard, key=interest)[:MOST_BARS] if not interest(c)[0] or len(heard) == 1]
    cards = []
    for number, item in enumerate(ranking.shown, offset + 1):
        bars = [
            Bar(
                say("words.reviewers_say", topic=c.criterion.label)
                if c.name.startswith(TOPIC_PREFIX)
                else c.criterion.label,
                item.criteria[c.name],
                item.mentions[c.name],
            )
            for c in shown
        ]
        scored = [c.name for c in shown if item.criteria[c.name] is not None]
        weakest_first = sorted(scored, key=lambda name: (not name.startswith(TOPIC_PREFIX), item.criteria[name]))
        praise, blame = (
            next(
                (short(q.text) for name in names for q in quotes_on(snapshot, ranking.profile, item.id, name, side, 1)),
                None,
            )
            for side, names in (("positive", scored), ("negative", weakest_first))
        )
        moved = offset + earlier.index(item.id) + 1 - number if item.id in earlier else None if earlier else 0
        cards.append(Card(item, number, _facts(snapshot, ranking.profile, item), bars, moved, praise, blame))
    return cards


def heading(ranking: Ranking) -> str:
    noun = ranking.standings.pool.domain.noun
    if ranking.considered:
        return say("chat.fitting", count=ranking.considered, noun=noun, nouns=plural(noun))
    return say("chat.near_misses" if ranking.shown else "chat.none")


def quotes_on(snapshot: Snapshot, profile: Profile, item: str, criterion: str, polarity: str, most: int) -> list[Quote]:
    found = criterion_named(snapshot.domain, criterion.partition(" (")[0])
    return found.quotes(Pool.of(snapshot), profile, item, polarity, most)


def short(text: str) -> str:
    return shorten(text, QUOTE_LENGTH, placeholder="…")


def _facts(snapshot: Snapshot, profile: Profile, item: Ranked) -> list[str]:
    domain, facts = snapshot.domain, []
    for name, attribute in domain.attributes.items():
        value = item.attributes[name]
        if attribute.kind == "location" or attribute.tags or not snapshot.facts.records(name):
            continue
        if value is None:
            facts += [f"{naming.label(domain, name)} {say('words.unknown')}"] * (
                attribute.money or name in profile.wishes
            )
        elif isinstance(value, list):
            wanted = profile.wishes[name].any if name in profile.wishes else []
            matching_first = sorted(value, key=lambda each: attribute.lexicon.lineage(each).isdisjoint(wanted))
            facts.append(", ".join(map(snapshot.facts.spelling, matching_first[:2])))
        else:
            shown = labels.value(criterion_named(domain, name), value_from_json(value))
            facts.append(shown if attribute.units else f"{naming.label(domain, name)} {shown}")
    if (distance := item.criteria.get(DISTANCE)) is not None:
        facts.append(labels.amount(criterion_named(domain, DISTANCE), distance))
    return [*facts, say("words.reviews", count=item.reviews) if item.reviews else say("words.no_reviews")]
