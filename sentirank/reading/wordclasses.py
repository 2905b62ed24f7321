"""Nouns and adjectives, told from the company that each word keeps in the text at hand.

It needs no tagger's model, and a million words take a second.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from sentirank.domain.spelling import singular
from sentirank.support.wording import Wording

say = Wording("reading")

NOUN, ADJECTIVE, OTHER = "noun", "adjective", "other"

_OPEN, _STOP = "open", "stop"  # a word of no closed class; punctuation, a number or a sentence's edge

# What a sighting counts toward "adjective". One in a noun's place counts 1 toward "noun".
_GRADED = 2  # "very clean"
_PREDICATE = 1  # "was clean."
_BEFORE_A_NOUN = 0.3  # "a clean room", but also "a hotel room"
_TYPICAL_ENDING = 0.5  # "spacious", wherever it stands
# What a word must reach, per sighting, to be of the class.
_LEAST_ADJECTIVAL = 0.12
_LEAST_NOUNLIKE = 0.25

_CLASS_OF = {word: name for name, words in say["closed_classes"].items() for word in words.split()}
_INDEFINITE_ARTICLES = frozenset(say["words"]["indefinite_articles"].split())
_WITHOUT_A_SUBJECT = frozenset(say["words"]["copulas_without_a_subject"].split())
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?|\d+|[,.;:!?()]")
_ADJECTIVE_ENDING = re.compile(r"\w{3}(?:" + "|".join(say["words"]["adjective_endings"].split()) + ")$")


def words_of(sentence: str) -> list[str]:
    return _WORD.findall(sentence.lower().replace("’", "'"))


def is_function_word(word: str) -> bool:
    return word in _CLASS_OF


def word_classes(sentences: Iterable[Sequence[str]]) -> dict[str, str]:
    """Each word's class: NOUN, ADJECTIVE, OTHER, or a closed class such as "negation"."""
    seen = Counter[str]()
    nounlike = Counter[str]()
    adjectival = defaultdict[str, float](float)
    for words in sentences:
        kinds = [_STOP, _STOP, *(_CLASS_OF.get(word, _OPEN if word[0].isalpha() else _STOP) for word in words), _STOP]
        for index, word in enumerate(words):
            earlier, before, kind, after = kinds[index : index + 4]
            if kind != _OPEN:
                continue
            stem = singular(word)
            closes = after != _OPEN
            seen[stem] += 1
            # "the room was", "a big room.", "Battery is"
            headed = before == "determiner" or (earlier == "determiner" and before == _OPEN and stem == word)
            is_subject = after == "copula" and words[index + 1] not in _WITHOUT_A_SUBJECT  # not "will surely be"
            if (headed and closes) or is_subject:
                nounlike[stem] += 1
            if before == "degree" and after != "determiner":
                adjectival[stem] += _GRADED
            elif before == "copula" and after in (_STOP, "link"):
                adjectival[stem] += _PREDICATE
            elif before == "determiner" and not closes and words[index - 1] in _INDEFINITE_ARTICLES:
                adjectival[stem] += _BEFORE_A_NOUN

    def class_of(stem: str) -> str:
        adjective = adjectival[stem]
        if _ADJECTIVE_ENDING.match(stem):
            adjective += _TYPICAL_ENDING * seen[stem]
        if adjective > nounlike[stem] and adjective >= _LEAST_ADJECTIVAL * seen[stem]:
            return ADJECTIVE
        return NOUN if nounlike[stem] >= _LEAST_NOUNLIKE * seen[stem] else OTHER

    return _Classes({stem: class_of(stem) for stem in seen} | _CLASS_OF)


class _Classes(dict[str, str]):
    def __missing__(self, word: str) -> str:
        return self.get(singular(word), OTHER)
