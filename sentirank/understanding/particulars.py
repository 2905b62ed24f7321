"""Words that name only one side of an aspect. A bar that is loved for its band is not "quiet"."""

from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

from sentirank.domain.spelling import plain
from sentirank.reading.lines.tagging import Mention
from sentirank.reading.lines.wordlists import any_listed
from sentirank.understanding.context import Context
from sentirank.understanding.senses import spellings


class Particular(NamedTuple):
    word: str
    opposite: str  # or ""


def particular_in(mention: Mention, context: Context) -> Particular | None:
    words = {word for spelling in spellings(mention) for word in plain(spelling).split()}
    return next((each for each in _particulars(context) if words.issuperset(each.word.split())), None)


def kin_of(word: str, context: Context) -> set[str]:
    """The words for either side of the same quality: it, its opposite, and their opposites in turn."""
    kin, pairs = {word}, [{*pair} - {""} for pair in _particulars(context)]
    while new := {other for pair in pairs if pair & kin for other in pair} - kin:
        kin |= new
    return kin


def _particulars(context: Context) -> list[Particular]:
    pairs = (pair for aspect in context.domain.aspects.values() for pair in aspect.particulars.items())
    return [Particular(*map(plain, pair)) for pair in pairs]


def wished_side(particular: Particular, mention: Mention, earlier_words: Sequence[str]) -> str | None:
    """The word, its opposite, or None if the line does not plainly say which.

    The model gives a cue one role whichever way it is meant, so the words around it must tell.
    """
    nearest_first = [word for word in reversed(mention.before + mention.words) if word not in particular.word.split()]
    lead = list(dropwhile(lambda word: any_listed("beside_quality", [word]), nearest_first))[:1]
    if _refuses(lead) or any_listed("least", lead):
        return particular.opposite
    if any_listed("joints", lead) and _refuses(earlier_words):  # "nothing dear or loud", but "not dear and quiet"
        return particular.opposite if any_listed("or", lead) else None
    is_asked_for = not lead or any_listed("seeking", lead) or any_listed("joints", lead)
    is_faulted = _refuses(mention.after) or not any_listed("approving", mention.after)
    is_remarked_on = is_faulted and not all(any_listed("after_quality", [word]) for word in mention.after[:2])
    return particular.word if is_asked_for and not is_remarked_on else None


def _refuses(words: Sequence[str]) -> bool:
    return any_listed("negations", words) or any_listed("aversions", words)
