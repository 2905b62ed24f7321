"""What reviewers say of one item, in their own words."""

from collections.abc import Sequence
from math import ceil

from sentirank.explaining import labels
from sentirank.ranking.criteria.aspect import AspectCriterion
from sentirank.ranking.criteria.scored import ScoredCriterion
from sentirank.ranking.pool import Pool
from sentirank.records.item import Item
from sentirank.records.profile import Profile
from sentirank.records.score import whole
from sentirank.support.wording import say, sentence

SIDES = ("positive", "negative")
MOST_ASPECTS = 3
MOST_QUOTES = 4  # on one criterion, both sides together


def opinions_on(
    pool: Pool,
    profile: Profile,
    item: Item,
    criterion: ScoredCriterion,
    sides: Sequence[str] = SIDES,
    most: int = MOST_QUOTES,
) -> list[str]:
    """Its tally and some quotes. Empty if nobody speaks of it in that way."""

    def quoted(side: str) -> list[str]:
        quotes = criterion.quotes(pool, profile, item.id, side, most // len(sides))
        return [labels.quoted(quote.text, side) for quote in quotes]

    lines = [line for side in sides for line in quoted(side)]
    if not lines and len(sides) > 1:
        lines = quoted("neutral")
    if not lines:
        return []
    scored, position = criterion.scored(pool.snapshot, profile), pool.snapshot.position[item.id]
    head = say(
        "answer.tally",
        label=criterion.label,
        name=item.name,
        score=whole(scored.score[position]),
        mentions=say("words.mentions", count=ceil(scored.mentions[position])),
        positive=ceil(scored.positive[position]),
        negative=ceil(scored.negative[position]),
    )
    return [sentence(head), *lines]


def opinions_in_general(pool: Pool, profile: Profile, item: Item, sides: Sequence[str]) -> list[str]:
    """On the aspects that are most spoken of in that way."""
    position = pool.snapshot.position[item.id]

    def count(aspect: AspectCriterion) -> float:
        scored = aspect.scored(pool.snapshot, profile)
        return float(sum(getattr(scored, side)[position] for side in sides))

    particular = [aspect for aspect in AspectCriterion.offered(pool, profile) if not aspect.general]
    leading = sorted(particular, key=count, reverse=True)[:MOST_ASPECTS]
    lines = [line for aspect in leading for line in opinions_on(pool, profile, item, aspect, sides, len(SIDES))]
    return list(dict.fromkeys(lines)) or [
        say("answer.no_complaints" if list(sides) == ["negative"] else "answer.no_quotes", name=item.name)
    ]
