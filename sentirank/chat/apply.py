"""Apply acts to what a person wants. Every interface changes a profile through this one function."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sentirank.chat import wishing
from sentirank.chat.critiques import critique
from sentirank.chat.editor import LESS, MORE, Editor
from sentirank.chat.state import Wants
from sentirank.ranking.checking import checked
from sentirank.ranking.criteria.attribute import CategoricalCriterion
from sentirank.ranking.criteria.topic import TopicCriterion
from sentirank.ranking.pool import Pool
from sentirank.records.criteria import DISTANCE
from sentirank.records.item import Item
from sentirank.records.profile import MOST_EXCLUDED, Profile, Wish
from sentirank.support.documents import validated
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import say
from sentirank.understanding import acts
from sentirank.understanding.acts import Change

FADING_MONTHS = 12
LONGEST_MEMORY = 1200  # months


@dataclass
class Applied:
    wants: Wants
    notes: list[str] = field(default_factory=list)
    needs_origin: bool = False
    critiqued: list[tuple[str, Item]] = field(default_factory=list)
    """Each criterion on which the next pick must beat an item."""


def apply(changes: Iterable[Change], wants: Wants, pool: Pool, in_hand: str | None = None) -> Applied:
    """`wants` stays as it is. `in_hand` is the item that "cheaper" and "not that one" speak of."""
    applied = Applied(wants.model_copy(deep=True))
    editor, named_distance = Editor(pool, applied.wants), False
    for act in changes:
        if isinstance(act, acts.Like):
            in_hand = act.item or in_hand  # "like the second one, but cheaper"
        _apply_one(editor, act, in_hand, applied)
        named_distance |= isinstance(act, acts.Locate) or getattr(act, "criterion", None) == DISTANCE
    editor.settle()
    as_typed = editor.profile.model_dump(by_alias=True, exclude_defaults=True)
    profile = applied.wants.profile = checked(pool.domain, validated(Profile, as_typed, say("words.wishes")))
    wants_distance = DISTANCE in profile.wishes or profile.weights.get(DISTANCE, 0) > 1
    applied.needs_origin = named_distance and wants_distance and profile.origin is None
    return applied


def _apply_one(editor: Editor, act: Change, in_hand: str | None, applied: Applied) -> None:
    profile = editor.profile
    match act:
        case acts.Want():
            wishing.want(editor, act)
        case acts.Refuse():
            criterion = editor.criterion(act.criterion)
            if isinstance(criterion, TopicCriterion) and criterion.phrase not in profile.topics:
                applied.notes.append(say("notes.cannot_refuse", label=criterion.label))
            wishing.refuse(editor, act)
        case acts.Drop():
            wishing.drop(editor, act)
        case acts.Limit():
            wishing.limit(editor, act)
        case acts.Weigh():
            _weigh(editor, act)
        case acts.Critique():
            item = editor.pool.find(act.item or in_hand)
            if critique(editor, act, item) and item:
                applied.critiqued.append((editor.criterion(act.criterion).label, item))
        case acts.Locate() if act.name and not act.point:
            applied.notes.append(say("notes.no_coordinates", name=act.name))
        case acts.Locate():
            if act.point:
                profile.origin, editor.wants.place = act.point, act.name and act.name[:200]
            editor.weigh_at_least(DISTANCE, MORE)
        case acts.Recency():
            profile.recent_months = act.months and min(act.months, LONGEST_MEMORY) if not act.fading else None
            profile.half_life_months = FADING_MONTHS if act.fading else None
        case acts.Exclude():
            _exclude(profile, _item(editor.pool, act.item or in_hand))
        case acts.Like():
            _like(editor, _item(editor.pool, in_hand))


def _weigh(editor: Editor, act: acts.Weigh) -> None:
    criterion = editor.criterion(act.criterion)
    name = criterion.name
    if isinstance(criterion, TopicCriterion) and act.level != "none":
        editor.add_topic(criterion, soft=act.level != "most")
    elif isinstance(criterion, TopicCriterion):
        editor.forget_topic(criterion.phrase)
    elif act.level == "most":
        editor.weigh_most(name)
    elif act.level == "more":
        editor.weigh_at_least(name, MORE)
    elif act.level == "less":
        editor.weigh(name, LESS * criterion.usual_weight)
    elif name not in editor.touched:  # "Thai, any kind" keeps the Thai
        editor.profile.wishes.pop(name, None)
        editor.weigh(name, 0)


def _item(pool: Pool, item_id: str | None) -> Item:
    if (item := pool.find(item_id)) is None:
        raise SentiRankError(say("chat.nothing_in_hand"))
    return item


def _exclude(profile: Profile, item: Item) -> None:
    profile.exclude = list(dict.fromkeys([*profile.exclude, item.id]))[-MOST_EXCLUDED:]


def _like(editor: Editor, item: Item) -> None:
    """Prefer its kind, which is the domain's first categorical attribute, and leave the item itself out."""
    _exclude(editor.profile, item)
    for name in editor.pool.domain.attributes:
        criterion, values = editor.criterion(name), item.attributes.get(name)
        if isinstance(criterion, CategoricalCriterion) and not criterion.attribute.tags and isinstance(values, list):
            old = editor.profile.wishes.get(name, Wish())
            if not old.must:
                editor.profile.wishes[name] = Wish.model_validate({"any": values, "not": old.not_})
                editor.weigh_at_least(name, MORE)
            return
