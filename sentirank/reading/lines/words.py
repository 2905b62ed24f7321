"""A line as words and marks, which is what the model labels."""

import re
from typing import NamedTuple

from sentirank.domain.spelling import singular, unaccented

_WORD = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+(?:['’](?![sS]\b)[^\W\d_]+)*|['’][sS]\b|\S")
_JOINERS = frozenset({"-", "'s", "'", "_"})

Key = tuple[str, ...]


class Word(NamedTuple):
    text: str
    """In lower case, without accents."""
    start: int
    end: int


def split(line: str) -> list[Word]:
    return [Word(unaccented(found[0]), *found.span()) for found in _WORD.finditer(line)]


def stem(word: str) -> str:
    """What a word is looked up by. It is empty for a mark that may stand inside a phrase."""
    if word in _JOINERS:
        return ""
    return "and" if word == "&" else singular(word.replace("'", ""))


def key_of(phrase: str) -> Key:
    """One spelling for a phrase, so that "Gluten-Free" and "gluten free" meet."""
    return tuple(filter(str.isalnum, (stem(word.text) for word in split(phrase))))
