"""The built-in understander: a line, as acts."""

from collections.abc import Sequence
from dataclasses import replace

from sentirank.reading.lines.model import Model, shipped_model
from sentirank.reading.lines.tagging import LIKELY, Mention, tag
from sentirank.reading.lines.vocabulary import Match
from sentirank.reading.lines.words import Word, split
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording
from sentirank.understanding.acts import Act, Ask, Choose, Critique, Drop, Like, Limit, Refuse, Unknown, Want
from sentirank.understanding.context import Context
from sentirank.understanding.glossary import Glossary
from sentirank.understanding.intents import COMMANDS, label_of, with_intents
from sentirank.understanding.items import Names, items_meant
from sentirank.understanding.mending import mended
from sentirank.understanding.places import locate
from sentirank.understanding.questions import QUESTIONS, question_acts
from sentirank.understanding.shortcuts import shortcut
from sentirank.understanding.situation import Situation
from sentirank.understanding.wishes import merged, wish_acts

say = Wording("understanding")

LONGEST_LINE = 2000
SURE_BESIDE_A_QUESTION = 0.9
_IDLE = ("none", "of")
_NO_WISH = (*_IDLE, "asked")


def warm_up() -> None:
    """Load the model, so that the first line need not wait for it. Any thread may call this."""
    shipped_model()


def understand(line: str, situation: Situation) -> list[Act]:
    """What a line does, in its own order. Only a blank line does nothing."""
    if len(line) > LONGEST_LINE:
        raise SentiRankError(say("errors.too_long", limit=LONGEST_LINE))
    line = line.encode(errors="replace").decode().strip()  # a terminal may hand over half a character
    if not line:
        return []
    if act := shortcut(line, situation):
        return [act]
    context = _context(line, situation, shipped_model())
    return _whole_line(context) or with_intents(_mention_acts(context), context) or [Unknown(line)]


def _context(line: str, situation: Situation, model: Model) -> Context:
    words, glossary = split(line), Glossary.of(situation.snapshot, model)
    matches = _matches(line, words, situation, glossary, model)
    return mended(Context(tag(model, line, words, matches), situation, glossary))


def _matches(line: str, words: Sequence[Word], situation: Situation, glossary: Glossary, model: Model) -> list[Match]:
    """The listed phrases and the items' names. A name beats the phrases inside it, as "Thai Garden" does "thai"."""
    phrases = glossary.vocabulary.find([word.text for word in words])
    names = [
        name
        for name in Names.of(situation.snapshot).find(line, words, situation.shown, model.speller.is_word)
        if not any(phrase.start <= name.start and name.end <= phrase.end for phrase in phrases)
    ]
    apart = [
        phrase for phrase in phrases if not any(phrase.start < name.end and name.start < phrase.end for name in names)
    ]
    return sorted([*names, *apart], key=lambda match: match.start)


def _whole_line(context: Context) -> list[Act]:
    """The acts of a line that is nothing but a place or an item's name, or that is not in English."""
    line, situation = context.line, context.situation
    listed = context.glossary.vocabulary.senses(line.text)
    if situation.asking == "origin" and (origin := locate(line.text, context, regions=True)) and origin.point:
        return [origin]
    if not listed and (key := Names.of(situation.snapshot).exactly(line.text, situation.shown)):
        return [Ask(item=key) if line.text.endswith("?") else Choose(key)]
    letters = [letter for word in line.words for letter in word if letter.isalpha()]
    other_script = sum(not letter.isascii() for letter in letters) > len(letters) / 2
    if not listed and (line.does("foreign") or other_script):
        return [Unknown(line.text, "language")]
    return []


def _mention_acts(context: Context) -> list[Act]:
    line = context.line
    if line.does("save", "load"):
        label = label_of(line)
        return _wishes(
            [mention for mention in line.mentions if mention is not label and _is_sure_wish(mention)], context
        )
    mentions = line.mentions
    subjects = [mention for mention in mentions if mention.kind == "item" and mention.role != "none"]
    intent = _question(context, subjects)
    if not intent:
        wishes = [_as_wish(mention, context) for mention in mentions]
        return _from_item(_wishes(wishes, context), subjects, context)
    asked = [mention for mention in mentions if mention.role == "asked" and mention.kind != "item"]
    others = [mention for mention in mentions if mention not in asked and mention.role not in _IDLE]
    wishes = [mention for mention in others if _wishes_beside(mention, asked, subjects, context)]
    subjects = [mention for mention in subjects if mention not in wishes and mention.role != "near"]
    asked += [mention for mention in others if mention not in wishes and mention not in subjects]
    question = question_acts(intent, subjects, sorted(asked, key=lambda mention: mention.start), context)
    first_asked = min((mention.start for mention in (*asked, *subjects)), default=len(line.words))
    before = _wishes([mention for mention in wishes if mention.start < first_asked], context)
    return [*before, *question, *_wishes([mention for mention in wishes if mention.start > first_asked], context)]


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
    if sum(line.intents[each] for each in QUESTIONS) >= LIKELY:
        return intent
    only_about = subjects and all(mention.role in ("about", *_IDLE) for mention in line.mentions)
    otherwise_silent = not line.does(*line.intents)
    return intent if asked or (only_about and otherwise_silent) else None


def _as_wish(mention: Mention, context: Context) -> Mention:
    if context.situation.shown or mention.kind == "name":
        return mention
    roles = dict(mention.roles)
    wanted = "exact" if mention.kind == "amount" else "want"
    roles[wanted] = roles.get(wanted, 0) + roles.pop("asked", 0)
    return replace(mention, roles=roles)


def _is_sure_wish(mention: Mention) -> bool:
    no_wish = (*_NO_WISH, "about") if mention.kind == "item" else _NO_WISH
    return sum(mention.roles.get(role, 0) for role in no_wish) <= 1 - SURE_BESIDE_A_QUESTION


def _wishes_beside(mention: Mention, asked: Sequence[Mention], subjects: Sequence[Mention], context: Context) -> bool:
    """Beside a question about an item, only a sure wish in a clause of its own counts as one."""
    if not context.situation.shown and not subjects:
        return True
    beside = context.line.neighbours(mention, len(context.line.words))
    asking = {other.start for other in (*asked, *subjects) if other.start != mention.start}
    return _is_sure_wish(mention) and not any(other.start in asking for other in beside)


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
