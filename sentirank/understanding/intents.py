"""The acts of a line as a whole: commands, answers and choices."""

from collections.abc import Sequence
from typing import Any

from sentirank.reading.lines.tagging import LIKELY, Mention, Tagged
from sentirank.records.profile import Profile
from sentirank.understanding.acts import Act, Answer, Change, Choose, Command, Unknown, Unsure, Want
from sentirank.understanding.context import Context

SURE_TO_DISCARD = 0.8  # to start over or to leave
BETTER_THAN_NOTHING = 0.25
QUESTIONS = ("ask", "which", "details", "why", "compare", "pros", "cons", "quotes")
COMMANDS: dict[str, Any] = {
    "undo": "undo", "reset": "reset", "me": "wishes", "help": "help", "graph": "graph", "sure": "sure", "save": "save",
    "load": "load", "deaf": "ignore_reviews", "heed": "use_reviews", "whatif": "without_reviews",
}  # fmt: skip
_ALONE = ("choose", "more", "show", "yes", "no", "any", "first", "second", "quit", "thanks", "hello")
"""Beside a wish or a question, these are only a way of speaking."""
_COURTESIES = ("thanks", "hello")
_BEFORE_WISHES = ("undo", "reset", "load")


def with_intents(acts: Sequence[Act], context: Context) -> list[Act]:
    """The acts of a line's mentions, with those of its intents around them."""
    line, situation = context.line, context.situation
    likely = sorted(filter(line.does, COMMANDS), key=line.intents.__getitem__, reverse=True)[:1]
    commands = [_command(intent, context) for intent in likely]
    whole = [*commands, *acts] if set(likely) & set(_BEFORE_WISHES) else [*acts, *commands]
    if situation.asking == "confirm" and line.does("yes") and any(isinstance(act, Change) for act in acts):
        return [Answer("yes"), *whole]
    if situation.asking == "tradeoff" and line.does("first", "second"):
        return [Answer("first" if line.intents["first"] > line.intents["second"] else "second")]
    if line.does("more") and whole and all(_already_wished(act, situation.profile) for act in whole):
        return [Command("more")]  # "any other pizza places?"
    if any(not isinstance(act, Unknown) for act in whole):
        return whole
    unknown = [act for act in whole if isinstance(act, Unknown) and act.reason != "booking"]
    alone = _alone(context, LIKELY if whole else BETTER_THAN_NOTHING)
    if unknown and (alone != Command("more") or unknown[0].reason == "item"):
        return whole
    return [*whole, alone] if alone else whole


def _already_wished(act: Act, profile: Profile) -> bool:
    wish = profile.wishes.get(act.criterion) if isinstance(act, Want) else None
    return bool(isinstance(act, Want) and wish and act.values and {*act.values} <= {*wish.any, *wish.all, wish.near})


def label_of(line: Tagged) -> Mention | None:
    """The name to save or load by. Any word can be one, so the model may take it for a time or a value."""
    labels = [mention for mention in line.mentions if mention.kind == "label"]
    others = [mention for mention in line.mentions if mention.kind != "item"]
    return next(iter(labels or others[-1:]), None)


def _command(intent: str, context: Context) -> Act:
    line = context.line
    if intent in ("save", "load"):
        label = label_of(line)
        return Command(COMMANDS[intent], label.text if label else None)
    command = Command(COMMANDS[intent])
    return Unsure(line.text, (command,)) if intent == "reset" and line.intents[intent] < SURE_TO_DISCARD else command


def _alone(context: Context, least: float) -> Act | None:
    chances, situation = context.line.intents, context.situation
    likely = [intent for intent in _ALONE if chances[intent] >= (SURE_TO_DISCARD if intent == "quit" else least)]
    if not likely:
        return None

    def weight(intent: str) -> tuple[bool, bool, float]:
        """What the line does beats how it opens: "no, what else is there?", "great, thanks"."""
        does = chances[intent] >= LIKELY
        return does and intent in ("more", "choose"), does and intent not in _COURTESIES, chances[intent]

    intent: Any = max(likely, key=weight)
    if intent == "choose":
        return Answer("yes") if situation.asking == "confirm" else Choose()
    if intent in ("first", "second"):
        picked = situation.shown[("first", "second").index(intent) :][:1]
        return Choose(picked[0]) if picked and len(context.line.words) > 1 else None
    return Answer(intent) if intent in ("yes", "no", "any") else Command(intent)
