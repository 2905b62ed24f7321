"""The acts of a line's mentions: which of them make a question, and which are wishes."""

from collections.abc import Sequence
from dataclasses import replace

from sentirank.reading.lines.tagging import LIKELY, Mention
from sentirank.reading.lines.wordlists import table
from sentirank.understanding.acts import Act, Critique, Drop, Like, Limit, Refuse, Want
from sentirank.understanding.context import Context
from sentirank.understanding.intents import COMMANDS, QUESTIONS, label_of
from sentirank.understanding.items import items_meant
from sentirank.understanding.namesakes import item_named
from sentirank.understanding.questions import question_acts
from sentirank.understanding.roles import moved
from sentirank.understanding.wishes import merged, wish_acts

SURE_BESIDE_A_QUESTION = 0.9
NO_QUESTION = 0.1
_IDLE = ("none", "of")
_NO_WISH = (*_IDLE, "asked")


def mention_acts(context: Context) -> list[Act]:
    line = context.line
    if line.does("save", "load"):
        others = [mention for mention in line.mentions if mention is not label_of(line)]
        return _wishes([mention for mention in others if _is_sure_wish(mention)], context)
    subjects = [mention for mention in line.mentions if mention.kind == "item" and mention.role != "none"]
    if intent := _question(context, subjects):
        return _question_and_wishes(intent, subjects, context)
    wishes = [_as_wish(mention, context) for mention in line.mentions]
    return _from_item(_wishes(wishes, context), subjects, context)


def _question_and_wishes(intent: str, subjects: Sequence[Mention], context: Context) -> list[Act]:
    mentions = [mention for mention in context.line.mentions if mention.role not in _IDLE]
    asking = [mention for mention in mentions if mention.role == "asked" or mention in subjects]
    wishes = [mention for mention in mentions if mention.role != "asked" and _wishes_beside(mention, asking, context)]
    in_question = [mention for mention in mentions if mention not in wishes]
    about = [mention for mention in in_question if mention in subjects and mention.role != "near"]
    asked = [mention for mention in in_question if mention not in about]
    question = question_acts(intent, _or_named_in_passing(about, context), asked, context)
    start = in_question[0].start if in_question else len(context.line.words)
    before = _wishes([mention for mention in wishes if mention.start < start], context)
    return [*before, *question, *_wishes([mention for mention in wishes if mention.start > start], context)]


def _or_named_in_passing(about: Sequence[Mention], context: Context) -> Sequence[Mention]:
    """In "we stayed at the Grand once, has it a spa?", "it" is the item that the line names."""
    if any(any(items_meant(mention, context)) for mention in about):
        return about
    return [mention for mention in context.line.mentions if item_named(mention, context)][-1:] or about


def _question(context: Context, subjects: Sequence[Mention]) -> str | None:
    """The kind of question that the line asks about the items, if it does."""
    line = context.line
    intent = max(QUESTIONS, key=line.intents.__getitem__)
    asked = [mention for mention in line.mentions if mention.roles.get("asked", 0) >= LIKELY]
    if intent in ("ask", "which") and not context.situation.shown and not subjects:
        # With nothing shown, "is there parking?" can only ask what exists.
        return intent if asked and all(mention.kind == "name" for mention in asked) else None
    if line.does(*COMMANDS) and not line.mentions:  # "what do you know about me?"
        return None
    if _asking(context) >= LIKELY:
        return intent
    only_names = all(mention.kind == "name" for mention in line.mentions)  # "hours?"
    wishing = any(map(_is_sure_wish, line.mentions)) or (_asking(context) < NO_QUESTION and not only_names)
    if wishing and not subjects:
        return None
    only_about = subjects and all(mention.role in ("about", *_IDLE) for mention in line.mentions)
    otherwise_silent = not line.does(*line.intents)
    return intent if asked or (only_about and otherwise_silent) else None


def _asking(context: Context) -> float:
    return sum(context.line.intents[each] for each in QUESTIONS)


def _as_wish(mention: Mention, context: Context) -> Mention:
    """What is asked for, where no question is about an item, is wished for."""
    if mention.kind == "name":  # "what's the cheapest thai?"
        superlative = mention.words[-1].endswith(table("superlative")["ending"])
        return replace(mention, roles=moved(mention.roles, "asked", "most")) if superlative else mention
    if context.situation.shown and _asking(context) >= NO_QUESTION:
        return mention
    return replace(mention, roles=moved(mention.roles, "asked", "exact" if mention.kind == "amount" else "want"))


def _is_sure_wish(mention: Mention) -> bool:
    no_wish = (*_NO_WISH, "about") if mention.kind == "item" else _NO_WISH
    return sum(mention.roles.get(role, 0) for role in no_wish) <= 1 - SURE_BESIDE_A_QUESTION


def _wishes_beside(mention: Mention, asking: Sequence[Mention], context: Context) -> bool:
    """Beside a question about an item, only a sure wish in a clause of its own counts as one."""
    if not context.situation.shown and not any(other.kind == "item" for other in asking):
        return True
    clause = context.line.neighbours(mention, len(context.line.words))
    return _is_sure_wish(mention) and not any(other in asking for other in clause)


def _wishes(mentions: Sequence[Mention], context: Context) -> list[Act]:
    acts = merged([(mention, act) for mention in mentions for act in wish_acts(mention, context)], context)
    # In "at 9 rather than 8", dropping the old wish must not take the new one with it.
    return sorted(acts, key=lambda act: not _clears_the_way(act, acts))


def _clears_the_way(act: Act, acts: Sequence[Act]) -> bool:
    wished = {other.criterion for other in acts if isinstance(other, Want | Limit | Refuse)}
    return isinstance(act, Drop) and not act.values and act.criterion in wished


def _from_item(acts: Sequence[Act], subjects: Sequence[Mention], context: Context) -> list[Act]:
    """ "Cheaper than the second one", and "like it but cheaper", measure from that item."""
    liked = [act.item for act in acts if isinstance(act, Like)]
    about = [key for mention in subjects if mention.role == "about" for key in items_meant(mention, context)]
    item = next(filter(None, [*about, *liked]), None)
    return [replace(act, item=item) if isinstance(act, Critique) and act.relative else act for act in acts]
