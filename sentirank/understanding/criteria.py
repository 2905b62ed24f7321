"""The acts for a role that is given to a value, a term, a topic, or a criterion's name."""

from collections.abc import Sequence
from typing import Literal

from sentirank.domain.spelling import plain
from sentirank.reading.lines.tagging import Mention
from sentirank.reading.lines.vocabulary import Sense
from sentirank.reading.lines.wordlists import any_listed
from sentirank.records.criteria import ADDRESS, ASPECT_PREFIX, DISTANCE, OPEN, RATING, TOPIC_PREFIX
from sentirank.understanding.acts import Act, Critique, Drop, Limit, Refuse, Unknown, Want, Weigh
from sentirank.understanding.context import Context
from sentirank.understanding.particulars import kin_of, particular_in, wished_side

# The model may take a listed value for a criterion's name, or the reverse. Its role is then the nearest that fits.
_AS_VALUE = {
    "up": "want", "most": "want", "must": "want", "better": "want", "more": "want", "big": "want", "near": "want",
    "exact": "want", "about": "want", "choose": "want", "like": "want", "ignore": "drop", "down": "drop",
    "less": "refuse", "small": "refuse",
}  # fmt: skip
_AS_NAME = {"want": "up", "prefer": "up", "also": "up", "refuse": "up", "near": "up", "max": "small", "min": "big"}
_UNRANKED = (ADDRESS, OPEN, "link", "contact")


def acts_for(senses: Sequence[Sense], role: str, mention: Mention, context: Context) -> list[Act]:
    if senses[0].kind in ("name", "cue"):
        names = [sense.criterion for sense in senses]
        on_particular = _on_particular(role, mention, context)
        return (
            _on_criteria(names, _AS_NAME.get(role, role), mention, context) if on_particular is None else on_particular
        )
    sense = _wished_first(senses, context)
    if sense.kind == "term":
        return _on_term(sense, role)
    return _on_value(sense, _AS_VALUE.get(role, role), mention, context)


def one_criterion(names: Sequence[str], context: Context, factual: bool) -> str:
    """Of criteria that share a name, the attribute if it is recorded and `factual`, and else the aspect."""

    def misfit(name: str) -> tuple[bool, bool]:
        attribute = context.domain.attributes.get(name)
        if not attribute:
            return False, factual if name.startswith(ASPECT_PREFIX) else True
        return not context.situation.records(name), not (factual or attribute.money)

    return min(names, key=misfit)


def _wished_first(senses: Sequence[Sense], context: Context) -> Sense:
    """Of a phrase's values, the one that the chat asked about, if any."""
    return next((sense for sense in senses if sense.criterion in context.situation.about), senses[0])


def _on_term(sense: Sense, role: str) -> list[Act]:
    _, criterion, term = sense
    match role if role in ("max", "min") else _AS_VALUE.get(role, role):
        case "max":
            return [Limit(criterion, high=term)]
        case "min":
            return [Limit(criterion, low=term)]
        case "drop":
            return [Drop(criterion)]
        case "refuse":
            return [Refuse(criterion, (term,))]
    return [Want(criterion, (term,), soft=role == "prefer", widens=role == "also")]


def _on_value(sense: Sense, role: str, mention: Mention, context: Context) -> list[Act]:
    kind, criterion, value = sense
    values = (value,) if value else ()
    topics = context.situation.profile.topics
    if role == "drop" or (role == "refuse" and criterion.removeprefix(TOPIC_PREFIX) in topics and kind == "topic"):
        return [Drop(criterion, values)]
    if role == "refuse":
        return [Refuse(criterion, values)]
    acts: list[Act] = [Want(criterion, values, soft=role == "prefer", widens=role == "also" and bool(values))]
    attribute = context.domain.attributes.get(criterion)
    praised = any_listed("praise", mention.before[-2:]) and not any_listed("suited_to", mention.before[-1:])
    if praised and attribute and attribute.covers(attribute.ask_reviews, value) and context.reviewed(mention.text):
        acts.append(Want(TOPIC_PREFIX + plain(mention.text), soft=role == "prefer"))  # "the best biryani"
    return acts


def _on_criteria(names: Sequence[str], role: str, mention: Mention, context: Context) -> list[Act]:
    if role == "drop":
        return _dropped(names, context)
    if role == "ignore":
        return _ignored(names, mention, context)
    if not (names := [name for name in names if name not in _UNRANKED]):
        return []
    sized = role in ("more", "less", "big", "small")
    measurable = [name for name in names if _is_ordered(name, context)]
    name = one_criterion(measurable or names, context, factual=sized)
    is_attribute = name in context.domain.attributes
    if role in ("most", "down"):
        return [Weigh(name, "most" if role == "most" else "less")]
    if role == "must" and (name.startswith(ASPECT_PREFIX) or name == RATING):
        return [Want(name)]
    if not measurable or role in ("up", "must"):
        return [Weigh(name, "more")] if measurable or name in context.situation.profile.wishes else []
    if role in ("big", "small") and not is_attribute:
        return [Weigh(name, "more")]
    way: Literal["better", "higher", "lower"] = "better"
    if sized and (is_attribute or name == DISTANCE):
        way = "higher" if role in ("more", "big") else "lower"
    return [Critique(name, way, relative=role not in ("big", "small"))]


def _on_particular(role: str, mention: Mention, context: Context) -> list[Act] | None:
    """None where no review speaks of it, or the line leaves its side in doubt: then its aspect has to do."""
    if not (particular := particular_in(mention, context)):
        return None
    stated = [topic for topic in context.situation.profile.topics if topic in kin_of(particular.word, context)]
    if role in ("drop", "ignore", "down"):
        return [Drop(TOPIC_PREFIX + topic) for topic in stated] or None
    topic = wished_side(particular, mention, context.line.words[: mention.start])
    if topic == "":  # it has no opposite, so "not romantic" asks for nothing
        return [Drop(TOPIC_PREFIX + each) for each in stated] or [Unknown(mention.text)]
    if not topic or not context.reviewed(topic):
        return None
    wanted = Want(TOPIC_PREFIX + topic, soft=role == "prefer")
    acts: list[Act] = [*(Drop(TOPIC_PREFIX + each) for each in stated if each != topic), wanted]
    return [*acts, Weigh(wanted.criterion, "most")] if role == "most" else acts


def _is_ordered(name: str, context: Context) -> bool:
    return name not in context.domain.attributes or context.domain.attributes[name].measured


def _dropped(names: Sequence[str], context: Context) -> list[Act]:
    profile = context.situation.profile
    stated = [name for name in names if name in profile.wishes] or [name for name in names if name in profile.weights]
    return [Drop(name) for name in stated or names[:1] if name not in ("link", "contact")]


def _ignored(names: Sequence[str], mention: Mention, context: Context) -> list[Act]:
    """ "The price" is also the aspect of that name, and "the battery" its capacity. "Any food" is only the cuisine."""
    attributes = [name for name in names if name in context.domain.attributes]
    if attributes and any_listed("any", mention.before[-2:]):
        names = attributes
    if attributes:  # a hotel's stars are not its rating
        names = [name for name in names if name != RATING]
    acts: list[Act] = [Weigh(name, "none") for name in names if name not in _UNRANKED]
    wishes = context.situation.profile.wishes
    placed = (ADDRESS, DISTANCE) if mention.meaning == "area" or ADDRESS in names else ()
    acts += [Drop(name) for name in placed if name in wishes]
    return acts + [Drop(name) for name in names if name == OPEN or (name == ADDRESS and not acts)]
