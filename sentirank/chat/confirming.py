"""Questions that stand between a line and its effect: a doubt to settle, or an offer to accept."""

from collections.abc import Sequence

from sentirank.chat.apply import apply
from sentirank.chat.encoding import act_to_json
from sentirank.chat.state import Option, Question, Wants
from sentirank.chat.wishlist import wish_texts
from sentirank.domain.spelling import plain
from sentirank.explaining import labels
from sentirank.ranking.criteria import find_criterion
from sentirank.ranking.narrowing import WayOut
from sentirank.ranking.pool import Pool
from sentirank.ranking.ranker import Outcome
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import joined, say
from sentirank.understanding import acts
from sentirank.understanding.acts import Act, Change, Unsure

MOST_OPTIONS = 2


def doubt(unsure: Unsure, line: Sequence[Act], pool: Pool, in_hand: str | None) -> Question:
    """Each answer stands for the whole line, so that nothing changes until it is given."""

    def option(text: str, meant: Sequence[Act]) -> Option:
        whole = [each for act in line for each in (meant if act == unsure else [act])]
        return Option(text=text[:500], acts=[act_to_json(act) for act in whole])

    readings = {meaning_of(act, pool, in_hand): act for act in reversed(unsure.options[:MOST_OPTIONS])}
    options = [option(text, [act]) for text, act in reversed(readings.items())]
    if len(options) > 1:
        text, refusal = say("ask.either", first=options[0].text, second=options[1].text), say("ask.neither")
    else:
        text, refusal = say("ask.whether", meaning=options[0].text if options else unsure.text), say("words.no")
    return Question(kind="confirm", text=text[:2000], options=[*options, option(refusal, [])])


def meaning_of(act: Act, pool: Pool, in_hand: str | None) -> str:
    """What an act would do, in a few words."""
    item = pool.find(getattr(act, "item", None) or in_hand)
    criterion = find_criterion(pool.domain, getattr(act, "criterion", None) or getattr(act, "about", None) or "")
    words = {"name": item.name if item else "", "label": criterion.label if criterion else ""}
    match act:
        case acts.Drop():
            return say("meaning.drop", label=joined(act.values) or words["label"])
        case acts.Critique():
            return say(f"meaning.{act.way}", **words)
        case acts.Command():
            return say(f"meaning.{act.name}" if act.name in say["meaning"] else "meaning.command", name=act.name)
        case acts.Refuse():
            return _as_wished(act, pool) or say("meaning.refuse", label=words["label"])
        case acts.Want() | acts.Limit() | acts.Weigh() | acts.Locate() | acts.Recency():
            return _as_wished(act, pool) or words["label"] or say("wish.all_time")
    kind = type(act).__name__.lower()
    return say(f"meaning.{kind if kind in say['meaning'] else 'ask'}", **words)


def _as_wished(act: Change, pool: Pool) -> str:
    try:
        return joined(wish_texts(pool, apply([act], Wants(), pool).wants))
    except SentiRankError:
        return ""


def offer(outcome: Outcome, wants: Wants) -> Question | None:
    """When nothing fits: to stretch or drop the wish that is to blame. A diet is never offered up."""
    way = outcome.emptiness
    if not isinstance(way, WayOut) or way.condition.firm or way.condition.criterion.name not in wants.profile.wishes:
        return None
    condition, snapshot = way.condition, outcome.standings.pool.snapshot
    name = condition.criterion.name
    change: Change
    if way.stretched:
        change = acts.Limit(name, way.stretched.min, way.stretched.max)
        moved = way.stretched.min if way.stretched.max == condition.wish.max else way.stretched.max
        text = say("ask.stretch", amount=labels.amount(condition.criterion, moved or 0, snapshot.currency))
    else:
        change = acts.Drop(name, tuple(condition.wish.any))
        text = say("ask.give_up", wish=labels.requirement(condition, snapshot))
    options = [Option(text=say("words.yes"), acts=[act_to_json(change)]), Option(text=say("words.no"))]
    return Question(kind="confirm", text=text[:2000], options=options)


def option_named(question: Question, line: str) -> Option | None:
    """The one option that a few words point to: "under", for "at most 120"."""
    typed = plain(line)
    lettered = dict(zip(say["answers"]["letters"], question.options[:-1], strict=False))
    if typed in lettered:
        return lettered[typed]
    same_ways = [words for words in say["answers"]["same_way"] if typed in words]
    spellings = {typed, *(word for words in same_ways for word in words)}
    named = [each for each in question.options if any(f" {word} " in f" {plain(each.text)} " for word in spellings)]
    exact = [each for each in named if plain(each.text) == typed]
    # A bare yes or no is an answer in its own right, and no part of "no sushi".
    loose = [] if typed in (say("words.yes"), say("words.no")) else named
    return next(iter(exact or loose)) if len(exact or loose) == 1 else None
