"""One spelling for words, so that "Gluten-Free", "gluten free" and "glutenFree" meet."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from sentirank.support.wording import Wording

say = Wording("domain")

Meaning = TypeVar("Meaning")

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-z]{3})(?=[A-Z])")
_WORD = re.compile(r"[^\W_]+")
_AMPERSAND = f" {say('spelling.ampersand')} "
_BEFORE_APOSTROPHE: re.Pattern[str] = re.compile(say["spelling"]["before_apostrophe"])

_SHORTEST_PLURAL = 4  # letters: "gas" and "bus" are none
_PLURAL_ENDING: str = say["plurals"]["ending"]
_NOT_PLURAL = tuple(say["plurals"]["not_plural"])
_CHANGED_ENDING: str
_ORIGINAL_ENDING: str
_CHANGED_ENDING, _ORIGINAL_ENDING = say["plurals"]["changed"]
_LONGER_ENDING: str = say["plurals"]["longer_ending"]
_TAKE_LONGER_ENDING = tuple(say["plurals"]["take_longer_ending"])


def unaccented(text: str) -> str:
    """Lower case, without accents, with full-width forms made plain."""
    if text.isascii():
        return text.lower()
    spread = unicodedata.normalize("NFKD", text.replace("’", "'"))
    return re.sub("[\u0300-\u036f]", "", spread).casefold()


@lru_cache(maxsize=50_000)
def plain(text: str) -> str:
    """Just the words: "Bird & Co." is "bird and co"."""
    return " ".join(_WORD.findall(unaccented(text).replace("'", "").replace("&", _AMPERSAND)))


def with_apostrophes(words: str) -> str:
    """Plain words as they are written: "doesnt" and "doesn t" are "doesn't"."""
    return _BEFORE_APOSTROPHE.sub(r"\1'", words)


@lru_cache(maxsize=10_000)
def column_words(name: str) -> str:
    return plain(_CAMEL.sub(" ", name))


def singular(word: str) -> str:
    """Good enough to match a plural to its singular, not to show to anyone."""
    if len(word) < _SHORTEST_PLURAL or not word.endswith(_PLURAL_ENDING) or word.endswith(_NOT_PLURAL):
        return word
    if word.endswith(_CHANGED_ENDING) and len(word) > _SHORTEST_PLURAL:  # "fries", but not "pies"
        return word.removesuffix(_CHANGED_ENDING) + _ORIGINAL_ENDING
    return word.removesuffix(_LONGER_ENDING if word.endswith(_TAKE_LONGER_ENDING) else _PLURAL_ENDING)


def stems(text: str) -> tuple[str, ...]:
    return tuple(map(singular, plain(text).split()))


class Phrases(Generic[Meaning]):
    """Finds known phrases in a run of words, longest first."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self.meanings = {stems(phrase): meaning for phrase, meaning in meanings.items()}
        self._longest = max(map(len, self.meanings), default=0)

    @classmethod
    def from_stems(cls, meanings: Mapping[tuple[str, ...], Meaning]) -> "Phrases[Meaning]":
        phrases = cls({})
        phrases.meanings = dict(meanings)
        phrases._longest = max(map(len, meanings), default=0)
        return phrases

    def get(self, phrase: str) -> Meaning | None:
        return self.meanings.get(stems(phrase))

    def at(self, words: Sequence[str], start: int) -> tuple[int, Meaning] | None:
        """The end and the meaning of the longest phrase that starts at `start`."""
        for end in range(min(len(words), start + self._longest), start, -1):
            if (key := tuple(words[start:end])) in self.meanings:
                return end, self.meanings[key]
        return None

    def within(self, text: str) -> Iterator[Meaning]:
        words = stems(text)
        start = 0
        while start < len(words):
            if found := self.at(words, start):
                start, meaning = found
                yield meaning
            else:
                start += 1
