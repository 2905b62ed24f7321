"""The built-in understander: a line, as acts."""

from collections.abc import Sequence

from sentirank.keeping.snapshot import Snapshot
from sentirank.reading.lines.model import Model, shipped_model
from sentirank.reading.lines.tagging import tag
from sentirank.reading.lines.vocabulary import Match
from sentirank.reading.lines.words import Word, split
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording
from sentirank.understanding.acts import Act, Ask, Choose, Unknown, Unsure
from sentirank.understanding.context import Context
from sentirank.understanding.glossary import Glossary
from sentirank.understanding.intents import with_intents
from sentirank.understanding.items import Names
from sentirank.understanding.mending import mended
from sentirank.understanding.mentions import mention_acts
from sentirank.understanding.places import locate
from sentirank.understanding.shortcuts import shortcut
from sentirank.understanding.situation import Situation

say = Wording("understanding")

LONGEST_LINE = 2000


def warm_up(snapshot: Snapshot | None = None) -> None:
    """Load the model and what it needs of a catalogue, so that no line waits for that. Any thread may call this."""
    model = shipped_model()
    if snapshot:
        Names.of(snapshot)
        Glossary.of(snapshot, model).prepare()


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
    acts = _whole_line(context) or with_intents(mention_acts(context), context) or [Unknown(line)]
    match acts:
        case [Unsure(options=(meant,))] if context.glossary.vocabulary.senses(line):
            return [meant]  # a listed phrase, alone, leaves nothing to doubt
    return acts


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
