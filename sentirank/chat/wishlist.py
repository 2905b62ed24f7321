"""The current wishes, each in a few words and each with a way to take it back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from sentirank.chat import wishing
from sentirank.chat.editor import SOFT, Editor
from sentirank.chat.state import Wants
from sentirank.domain.spelling import plain
from sentirank.explaining import labels
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.criteria import criterion_named
from sentirank.ranking.criteria.base import Criterion
from sentirank.ranking.criteria.listed import ListedCriterion
from sentirank.ranking.criteria.topic import TopicCriterion
from sentirank.ranking.pool import Pool
from sentirank.records.criteria import DISTANCE
from sentirank.records.profile import Wish
from sentirank.support.wording import say
from sentirank.understanding.acts import Drop


@dataclass(frozen=True)
class Entry:
    text: str
    take_back: Callable[[Editor], None]


def wishlist(pool: Pool, wants: Wants) -> list[Entry]:
    entries = [*_on_wishes(pool, wants), *_on_weights(pool, wants), *_on_settings(pool.snapshot, wants)]
    return list({entry.text: entry for entry in entries}.values())


def wish_texts(pool: Pool, wants: Wants) -> list[str]:
    return [entry.text for entry in wishlist(pool, wants)]


def without(pool: Pool, wants: Wants, text: str) -> Wants | None:
    """The wants, less the wish that is shown as `text`. None if there is no such wish."""
    for entry in wishlist(pool, wants):
        if plain(entry.text) == plain(text):
            editor = Editor(pool, wants.model_copy(deep=True))
            entry.take_back(editor)
            editor.settle()
            return editor.wants
    return None


def _on_wishes(pool: Pool, wants: Wants) -> Iterator[Entry]:
    for name, wish in wants.profile.wishes.items():
        criterion = criterion_named(pool.domain, name)
        if isinstance(criterion, ListedCriterion):
            yield from _on_values(pool.snapshot, criterion, wish)
        else:
            yield from _on_measure(pool.snapshot, criterion, wish)
    for phrase in wants.profile.topics:
        topic = TopicCriterion(pool.domain, phrase)
        text = say("wish.topic", topic=topic.label)
        soft = topic.name not in wants.most and wants.profile.weights.get(topic.name) == SOFT
        yield Entry(say("wish.soft", text=text) if soft else text, partial(wishing.drop, act=Drop(topic.name)))


def _on_values(snapshot: Snapshot, criterion: ListedCriterion, wish: Wish) -> Iterator[Entry]:
    def entry(text: str, values: list[str]) -> Entry:
        return Entry(text, partial(wishing.drop, act=Drop(criterion.name, tuple(values))))

    def wanted(values: list[str], firm: bool) -> Entry:
        text = labels.wanted(criterion, Wish(any=values), snapshot)
        return entry(text if firm else say("wish.soft", text=text), values)

    for values in filter(None, [wish.any, *([value] for value in wish.all)]):
        yield wanted(values, criterion.narrows_unless_softened(values[0]) if wish.must is None else wish.must)
    yield from (wanted([value], firm=False) for value in wish.prefer)
    for value in wish.not_:
        yield entry(labels.refused(criterion, Wish.model_validate({"not": [value]}), snapshot), [value])


def _on_measure(snapshot: Snapshot, criterion: Criterion, wish: Wish) -> Iterator[Entry]:
    def entry(text: str, *fields: str) -> Entry:
        def clear(editor: Editor) -> None:
            left = editor.profile.wishes[criterion.name].model_dump(by_alias=True, exclude=set(fields))
            editor.profile.wishes[criterion.name] = Wish.model_validate(left)
            if editor.profile.weights.get(criterion.name) == criterion.raised(SOFT):
                editor.unweigh(criterion.name)

        return Entry(text, clear)

    if wish.near:
        text = labels.wanted(criterion, wish)
        yield entry(text if wish.must else say("wish.soft", text=text), "near", "must")
    if wish.not_:
        yield entry(labels.refused(criterion, wish, snapshot), "not_")
    if wish.at_least or wish.at_most:
        yield entry(labels.term_limits(criterion, wish), "at_least", "at_most")
    if wish.limited:
        yield entry(labels.limits(criterion, wish, snapshot.currency), "min", "max", "must")
    elif wish.must and not wish.near:
        yield entry(say("wish.must", label=criterion.label), "must")


def _on_weights(pool: Pool, wants: Wants) -> Iterator[Entry]:
    profile = wants.profile
    for name, weight in profile.weights.items():
        criterion = criterion_named(pool.domain, name)
        goes_with_a_wish = name in profile.wishes or name == DISTANCE
        if name in wants.learned or isinstance(criterion, TopicCriterion) or weight == criterion.usual_weight:
            continue
        if name in wants.most:
            key = "wish.most"
        elif weight > criterion.usual_weight:
            if goes_with_a_wish:
                continue
            key = "wish.good" if criterion.from_reviews else "wish.more"
        elif weight > 0:
            key = "wish.less"
        else:
            key = "wish.any" if isinstance(criterion, ListedCriterion) else "wish.indifferent"
        yield Entry(say(key, label=criterion.label), partial(Editor.unweigh, name=name))


def _on_settings(snapshot: Snapshot, wants: Wants) -> Iterator[Entry]:
    profile = wants.profile

    def resetting(**fields: object) -> Callable[[Editor], None]:
        return lambda editor: vars(editor.profile).update(fields)

    def called(item_id: str) -> str:
        return snapshot.item(item_id).name if item_id in snapshot.position else item_id

    if profile.origin:
        yield Entry(say("wish.origin", place=wants.place or ", ".join(map(str, profile.origin))), _forget_origin)
    elif profile.weights.get(DISTANCE, 0) > 1 and DISTANCE not in profile.wishes:
        yield Entry(say("wish.nearby"), _forget_origin)
    if profile.recent_months:
        yield Entry(say("wish.recent", months=profile.recent_months), resetting(recent_months=None))
    if profile.half_life_months:
        yield Entry(say("wish.fading"), resetting(half_life_months=None))
    if not profile.social:
        yield Entry(say("wish.no_reviews"), resetting(social=True))
    for item_id in profile.exclude:
        others = [other for other in profile.exclude if other != item_id]
        yield Entry(say("wish.exclude", name=called(item_id)), resetting(exclude=others))
    if wants.choices:
        winner, loser = wants.choices[-1]
        yield Entry(say("wish.prefers", winner=called(winner), loser=called(loser)), _forget_choices)


def _forget_origin(editor: Editor) -> None:
    editor.profile.origin = editor.wants.place = None
    editor.profile.wishes.pop(DISTANCE, None)
    editor.unweigh(DISTANCE)


def _forget_choices(editor: Editor) -> None:
    editor.wants.choices = []
    for name in editor.wants.learned:
        editor.unweigh(name)
