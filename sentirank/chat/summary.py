"""What a person wants, said back to them in a few words."""

from collections.abc import Iterable, Iterator

from sentirank.chat import naming
from sentirank.chat.state import Wants
from sentirank.explaining import labels
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.criteria import criterion_named
from sentirank.records.criteria import TOPIC_PREFIX
from sentirank.records.profile import Wish
from sentirank.support.wording import joined, say


def summarise(snapshot: Snapshot, wants: Wants, names: Iterable[str], place: str | None = None) -> list[str]:
    """The present state of these criteria and settings."""
    names, domain, profile = list(names), snapshot.domain, wants.profile
    parts: list[str] = []
    for name in names:
        label, weight = naming.label(domain, name), profile.weights.get(name, 1)
        if name == "origin":
            parts.append(say("wish.origin", place=place or ", ".join(map(str, profile.origin or ()))))
        elif name == "recency":
            key = "recent" if profile.recent_months else "fading" if profile.half_life_months else "all_time"
            parts.append(say(f"wish.{key}", months=profile.recent_months))
        elif name.startswith(TOPIC_PREFIX) and name.removeprefix(TOPIC_PREFIX) in profile.topics:
            parts.append(say("wish.topic", topic=label))
        elif name in profile.wishes:
            parts += _wish(snapshot, name, profile.wishes[name])
        elif name not in wants.most and not (name == "distance" and "origin" in names):
            key = (
                "indifferent"
                if not weight
                else "more"
                if weight > 1
                else "less"
                if name in profile.weights
                else "dropped"
            )
            parts.append(say(f"wish.{key}", label=label))
    if most := [naming.label(domain, n) for n in names if n in wants.most and not n.startswith(TOPIC_PREFIX)]:
        parts.append(say("wish.most", labels=joined(most), count=len(most)))
    return list(dict.fromkeys(parts))


def everything(snapshot: Snapshot, wants: Wants) -> list[str]:
    profile = wants.profile
    weighed = [name for name, weight in profile.weights.items() if weight != 1 and not name.startswith(TOPIC_PREFIX)]
    names = [
        *profile.wishes,
        *(n for n in weighed if n not in wants.learned),
        *(TOPIC_PREFIX + t for t in profile.topics),
    ]
    names += ["origin"] * bool(profile.origin) + ["recency"] * bool(profile.recent_months or profile.half_life_months)

    def called(key: str) -> str:
        return snapshot.items[snapshot.position[key]].name if key in snapshot.position else key

    return [
        *summarise(snapshot, wants, dict.fromkeys(names)),
        *(say("wish.prefers", winner=called(a), loser=called(b)) for a, b in wants.choices),
        *(say("wish.exclude", name=called(key)) for key in profile.exclude),
        *([] if profile.social else [say("wish.no_reviews")]),
    ]


def _wish(snapshot: Snapshot, name: str, wish: Wish) -> Iterator[str]:
    domain, attribute = snapshot.domain, snapshot.domain.attributes.get(name)
    if wish.any or wish.all or wish.near:
        text = labels.wanted(criterion_named(domain, name), wish)
        firm = wish.must or (wish.must is None and attribute and attribute.narrows is True)
        yield text if firm else say("wish.soft", text=text)
    if wish.prefer:
        yield say("wish.soft", text=joined(wish.prefer))
    if wish.not_ and attribute and attribute.measured:
        yield say("wish.not_term", label=naming.label(domain, name), values=joined(wish.not_, "or"))
    elif wish.not_:
        yield say("wish.not", values=joined(wish.not_, "or"))
    if wish.limited:
        yield labels.limits(criterion_named(domain, name), wish)
    elif wish.must and not attribute and not wish.any:
        yield say("wish.must", label=naming.label(domain, name))
