"""The greeting, the help and the completions, each in the catalogue's own words."""

from collections import Counter

from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.criteria.aspect import AspectCriterion
from sentirank.ranking.pool import Pool
from sentirank.records.price import amount_of
from sentirank.support.wording import joined, plural, say

_EXAMPLE_SHARE = 2 / 3  # of the items that the example's price limit lets through


def greeting(snapshot: Snapshot, group: list[str]) -> list[str]:
    count, noun = len(snapshot.items), snapshot.domain.noun
    reviews = say("words.reviews", count=sum(snapshot.reviews))
    lines = [say("chat.greeting", name=snapshot.name, items=count, nouns=plural(noun, count), reviews=reviews)]
    if snapshot.fictional:
        lines.append(say("chat.fictional", nouns=plural(noun)))
    if group:
        lines.append(say("chat.group", names=joined(group)))
    return [*lines, say("chat.example", example=example(snapshot))]


def example(snapshot: Snapshot) -> str:
    _, aspect = _two_aspects(snapshot)
    return ", ".join(filter(None, [_example_wish(snapshot), say("wish.most", label=aspect)]))


def help_lines(snapshot: Snapshot) -> list[str]:
    other, aspect = _two_aspects(snapshot)
    return say("chat.help", example=_example_wish(snapshot) or other, aspect=aspect, other=other).split("\n")


def completions(snapshot: Snapshot) -> list[str]:
    values = (value for name in snapshot.domain.attributes for value in sorted(snapshot.facts.values(name)))
    names = (item.name for item in snapshot.items)
    return list(dict.fromkeys([*say["chat"]["completions"], *_aspect_labels(snapshot), *values, *names]))


def _aspect_labels(snapshot: Snapshot) -> list[str]:
    return [AspectCriterion(snapshot.domain, name).label for name in AspectCriterion.names(snapshot.domain)]


def _two_aspects(snapshot: Snapshot) -> tuple[str, str]:
    first, *others = _aspect_labels(snapshot)
    return first, next(iter(others), first)


def _example_wish(snapshot: Snapshot) -> str:
    """The commonest kind of item, under a round price that some of that kind meet."""
    pool, parts = Pool.of(snapshot), []
    attributes = pool.domain.attributes
    for name in (name for name, each in attributes.items() if each.kind == "categorical" and not each.tags):
        counts = Counter(value for values in pool.values(name) for value in values or ())
        if len(counts) > 1:
            ((commonest, _),) = counts.most_common(1)
            parts.append(snapshot.facts.spelling(commonest))
            pool = pool.subset([row for row, values in enumerate(pool.values(name)) if commonest in (values or ())])
            break
    for name in (name for name, each in attributes.items() if each.money):
        if amounts := sorted(filter(None, map(amount_of, pool.values(name)))):
            parts.append(say("chat.example_limit", amount=_rounded_up(amounts[int(len(amounts) * _EXAMPLE_SHARE)])))
            break
    return " ".join(parts)


def _rounded_up(amount: float) -> int:
    """To one significant figure."""
    step = 10 ** (len(str(int(amount))) - 1)
    return int(-(-amount // step) * step)
