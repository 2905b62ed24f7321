"""Answers to questions about a ranking. Each is a list of lines."""

from sentirank.chat import naming
from sentirank.chat.cards import quotes_on, short
from sentirank.explaining import labels
from sentirank.explaining.comparison import compare
from sentirank.explaining.explanation import account
from sentirank.explaining.results import Ranking
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.criteria import criterion_named
from sentirank.ranking.criteria.scored import Scored, ScoredCriterion
from sentirank.ranking.narrowing import conditions_of
from sentirank.ranking.pool import Pool
from sentirank.ranking.standings import Standings
from sentirank.records.criteria import ASPECT_PREFIX, TOPIC_PREFIX
from sentirank.records.profile import Profile
from sentirank.support.errors import NotFoundError
from sentirank.support.wording import say, sentence


def why(ranking: Ranking, item: str, group: list[Profile]) -> list[str]:
    standings, snapshot = ranking.standings, ranking.standings.pool.snapshot
    name, alone = snapshot.items[snapshot.position[item]].name, Pool.of(snapshot, [item])
    try:
        row = standings.row_of(item)
        alone = standings.pool.subset([row])
    except NotFoundError:
        row = None
    missed = [
        labels.requirement(c)
        for profile in (ranking.profile, *group)
        for c in conditions_of(alone, profile)
        if not c.met.all()
    ]
    if missed:
        return [say("chat.left_out", name=name, wishes="; ".join(missed))]
    return [say("chat.excluded", name=name)] if row is None else account(standings, row).text.split("\n")


def comparison(ranking: Ranking, first: str, second: str) -> list[str]:
    standings = ranking.standings
    snapshot = standings.pool.snapshot
    if not {snapshot.position[first], snapshot.position[second]} <= set(standings.pool.positions.tolist()):
        pool = Pool.of(snapshot, [first, second])
        standings = Standings.of(pool, ranking.profile)
    found = compare(standings, standings.row_of(first), standings.row_of(second))
    width = max((len(d.label) for d in found.differences), default=0)
    marks = {
        d.criterion: "=" if d.size in ("none", "unknown") else ">" if (d.gap or 0) > 0 else "<"
        for d in found.differences
    }
    return [
        found.text,
        *(f"  {d.label:<{width}}  {d.first:>9} {marks[d.criterion]} {d.second}" for d in found.differences),
    ]


def opinions(snapshot: Snapshot, profile: Profile, item: str, about: str | None, sides: tuple[str, ...]) -> list[str]:
    """Quotes on one criterion or, with none, on those most spoken of in that way."""
    profile = profile.model_copy(update={"social": True})
    position = snapshot.position[item]
    name, lines = snapshot.items[position].name, []

    def scored(name: str) -> Scored:
        criterion = criterion_named(snapshot.domain, name)
        assert isinstance(criterion, ScoredCriterion)
        return criterion.scored(snapshot, profile)

    def count(criterion: str, side: str) -> int:
        return round(float(getattr(scored(criterion), side)[position]))

    aspects = [ASPECT_PREFIX + key for key, aspect in snapshot.domain.aspects.items() if not aspect.overall]
    for criterion in [about] if about else sorted(aspects, key=lambda c: -sum(count(c, side) for side in sides))[:3]:
        quoted = [
            say("chat.against" if side == "negative" else "chat.for", text=short(quote.text))
            for side in sides
            for quote in quotes_on(snapshot, profile, item, criterion, side, 3 if about else 3 - len(sides))
        ]
        if not quoted and criterion.startswith(TOPIC_PREFIX):
            quoted = [
                say("chat.neutral", text=short(q.text))
                for q in quotes_on(snapshot, profile, item, criterion, "neutral", 2)
            ]
        if quoted:
            counts = {side: count(criterion, side) for side in ("positive", "negative")}
            mentions = say("chat.mentions", count=count(criterion, "mentions"))
            head = say(
                "chat.quotes",
                label=naming.label(snapshot.domain, criterion),
                name=name,
                score=scored(criterion).score[position],
                mentions=mentions,
                **counts,
            )
            lines += [sentence(head), *quoted]
    return lines or [say("chat.no_complaints" if sides == ("negative",) and not about else "chat.no_quotes", name=name)]


def details(snapshot: Snapshot, profile: Profile, item_id: str) -> list[str]:
    position, domain = snapshot.position[item_id], snapshot.domain
    item, scores = snapshot.items[position], snapshot.tallies.scores(profile)
    facts = {
        naming.label(domain, name): labels.value(criterion_named(domain, name), item.attributes.get(name))
        for name in domain.attributes
        if snapshot.facts.records(name)
    }
    for key, recorded, text in (
        ("address", snapshot.facts.has_addresses, item.address),
        ("hours", snapshot.facts.has_hours, item.hours and item.hours.text),
        ("link", snapshot.facts.has_links, item.link),
    ):
        if recorded:
            facts[key] = text or say("words.unknown")
    if item.closed:
        facts[say("words.closed")] = say("words.yes")
    unread = snapshot.tallies.unread_counts[position]
    facts[say("words.reviews_label")] = f"{snapshot.reviews[position]:,}" + (
        f" ({say('chat.unread', count=unread)})" if unread else ""
    )
    for column, aspect in enumerate(domain.aspects):
        count, cell = round(scores.counts.mentions[position, column]), (position, column)
        values = {"score": scores.score[cell], "low": scores.low[cell], "high": scores.high[cell]}
        known = say("chat.score", mentions=say("chat.mentions", count=count), **values)
        facts[f"{naming.label(domain, ASPECT_PREFIX + aspect)} "] = known if count else say("words.unknown")
    title = f"{item.name} ({say('words.fictional')})" if snapshot.fictional else item.name
    return [title, *(say("chat.detail", label=label.strip(), value=value) for label, value in facts.items())]
