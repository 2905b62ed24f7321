"""Nouns and adjectives, told from the company that each word keeps in the text at hand.

It needs no tagger's model, and a million words take a second.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from sentirank.domain.spelling import singular

NOUN, ADJECTIVE, OTHER = "noun", "adjective", "other"

_CLOSED = {
    "determiner": "the a an my our their your its his this these those each every another some any",
    "copula": "is was are were be been being isn't wasn't aren't weren't it's that's seems seemed",
    "degree": "very so too really quite extremely super pretty fairly incredibly absolutely rather",
    "negation": "not no never nothing hardly don't didn't doesn't won't can't couldn't wouldn't cannot",
    "pronoun": "i we you he she it they me us him her them i'm i've i'd we've there who which what "
    "itself myself themselves everything something anything everyone one ones all both other others same",
    "link": "and or but if because as than then that when while though although however also just "
    "only even still again here now ever always more most less much many few well how where why",
    "preposition": "of in on at to for with from by about after before into out up down over off "
    "during through around without like since until back away",
    "auxiliary": "has have had do does did will would could should can may might must am get got",
}
_CLASS_OF = {word: name for name, words in _CLOSED.items() for word in words.split()}
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?|\d+|[,.;:!?()]")
_ADJECTIVE_ENDING = re.compile(r"\w{3}(?:ous|ful|less|ive|ible|able|est|ish)$")


def words_of(sentence: str) -> list[str]:
    return _WORD.findall(sentence.lower().replace("’", "'"))


def is_function_word(word: str) -> bool:
    return word in _CLASS_OF


def word_classes(sentences: Iterable[Sequence[str]]) -> dict[str, str]:
    """Each word's class: NOUN, ADJECTIVE, OTHER, or a closed class such as "negation"."""
    seen, nounlike, adjectival = Counter[str](), Counter[str](), Counter[str]()
    for words in sentences:
        kinds = ["stop", "stop", *(_CLASS_OF.get(w, "open" if w[0].isalpha() else "stop") for w in words), "stop"]
        for index, word in enumerate(words):
            earlier, before, kind, after = kinds[index : index + 4]
            if kind == "open":
                stem, closes = singular(word), after != "open"
                seen[stem] += 1
                # "the room was", "a big room.", "Battery is"; against "very clean", "was clean."
                headed = before == "determiner" or (earlier == "determiner" and before == "open" and stem == word)
                nounlike[stem] += (headed and closes) or after == "copula"
                graded = before == "degree" and after != "determiner"
                adjectival[stem] += 2 * graded + (before == "copula" and after in ("stop", "link"))
                adjectival[stem] += 0.3 * (before == "determiner" and not closes and words[index - 1] in ("a", "an"))  # type: ignore[assignment]

    def class_of(stem: str) -> str:
        adjective = adjectival[stem] + 0.5 * seen[stem] * bool(_ADJECTIVE_ENDING.match(stem))
        if adjective > nounlike[stem] and adjective >= 0.12 * seen[stem]:
            return ADJECTIVE
        return NOUN if nounlike[stem] >= 0.25 * seen[stem] else OTHER

    return _Classes({stem: class_of(stem) for stem in seen} | _CLASS_OF)


class _Classes(dict[str, str]):
    def __missing__(self, word: str) -> str:
        return self.get(singular(word), OTHER)
