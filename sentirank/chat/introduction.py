"""The greeting, the help and the completions, each in the catalogue's own words."""

from collections import Counter

from sentirank.chat import naming
from sentirank.keeping.snapshot import Snapshot
from sentirank.records.criteria import ASPECT_PREFIX
from sentirank.records.item import value_to_json
from sentirank.support.wording import joined, plural, prompts, say


def greeting(snapshot: Snapshot, group: list[str]) -> list[str]:
    count, noun = len(snapshot.items), snapshot.domain.noun
    reviews = say("words.reviews", count=sum(snapshot.reviews))
    return [
        say("chat.greeting", name=snapshot.name, items=count, nouns=plural(noun, count), reviews=reviews),
        *([say("chat.fictional", nouns=plural(noun))] if snapshot.fictional else []),
        *([say("chat.group", names=joined(group))] if group else []),
        say("chat.example", example=example(snapshot)),
    ]


def example(snapshot: Snapshot) -> str:
    return ", ".join(filter(None, [_wish(snapshot), say("wish.most", labels=_aspects(snapshot)[1], count=1)]))


def help_lines(snapshot: Snapshot) -> list[str]:
    other, aspect = _aspects(snapshot)[:2]
    return say("chat.help", example=_wish(snapshot) or other, aspect=aspect, other=other).split("\n")


def completions(snapshot: Snapshot) -> list[str]:
    values = (value for name in snapshot.domain.attributes for value in sorted(snapshot.facts.values(name)))
    names = (item.name for item in snapshot.items)
    return list(dict.fromkeys([*prompts("replies")["chat"]["completions"], *_aspects(snapshot), *values, *names]))


def _aspects(snapshot: Snapshot) -> list[str]:
    return [naming.label(snapshot.domain, ASPECT_PREFIX + name) for name in snapshot.domain.aspects] * 2


def _wish(snapshot: Snapshot) -> str:
    attributes, parts = snapshot.domain.attributes, []
    for name in (
        n for n, a in attributes.items() if a.kind == "categorical" and not a.tags and snapshot.facts.records(n)
    ):
        parts.append(
            Counter(v for item in snapshot.items for v in value_to_json(item.attributes.get(name)) or ())
            .most_common(1)[0][0]
            .title()
        )
        break
    for name in (n for n, a in attributes.items() if a.money and snapshot.facts.spread(n).amounts):
        amounts = snapshot.facts.spread(name).amounts
        parts.append(say("chat.example_limit", amount=f"{float(f'{amounts[len(amounts) * 2 // 3]:.1g}'):.0f}"))
        break
    return " ".join(parts)
