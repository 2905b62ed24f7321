"""Which language a text is in."""

import json
import re
from functools import cache
from typing import Any

from sentirank.domain.spelling import plain, singular
from sentirank.reading.folders import SHIPPED
from sentirank.reading.model import Array, shipped_model
from sentirank.reading.runtime import TOKENIZER
from sentirank.records.opinion import ENGLISH
from sentirank.support.wording import Wording

say = Wording("reading")

_EVERYDAY = frozenset(say["words"]["everyday"].split())
_EVERYDAY_ABROAD = frozenset(say["words"]["everyday_abroad"].split())
_SURELY_ENGLISH = 0.3  # the share of everyday words at which the identifier is not asked
_SAMPLE_CHARACTERS = 2000
_LAST_LATIN = "\u024f"
_MOST_NON_LATIN = 1 / 3  # of the letters of a text that may pass for English
# Indian scripts and Thai write vowels as marks, which are not \w. In Chinese or Korean one sign may be a review.
_WORD = re.compile(r"(?:[^\W\d_]|[\u0900-\u0eff]){2,}|[\u3040-\u30ff\u4e00-\ud7af]")
_MARGIN = 11.0  # log odds by which another language must lead English
_MARGIN_IF_ALL_KNOWN, _MARGIN_IF_HALF_UNKNOWN = 18.0, 7.0  # its words, to an English dictionary
_SLIGHT_MARGIN = 2.0  # the same, where a word or a letter already looks foreign
# The identifier finds some rare language in any list of dishes, so all but these must lead by more.
_COMMON = frozenset(
    "en es pt fr de it nl sv da no fi pl cs sk hu ro bg el ru uk hr tr ar he fa hi th vi id ms zh ja ko ca".split()
)
_RARE_MARGIN = 15.0
_DIALECTS = frozenset("pcm yue wuu arz ary nn bs zxx".split())  # which would take texts from their standard languages


def language_of(text: str) -> str:
    """An ISO 639 code. Text too short to tell is English."""
    words = _WORD.findall(text[:_SAMPLE_CHARACTERS].lower())
    in_other_scripts = sum(len(word) for word in words if word[0] > _LAST_LATIN)
    looks_foreign = in_other_scripts > _MOST_NON_LATIN * sum(map(len, words)) or not _EVERYDAY_ABROAD.isdisjoint(words)
    accented = sum(not (word.isascii() or is_english_word(plain(word))) for word in words)  # but not "décor"
    everyday = sum(word in _EVERYDAY for word in words)
    if not looks_foreign and accented < max(everyday, 1) and everyday >= _SURELY_ENGLISH * len(words):
        return ENGLISH
    ranked = _identifier().rank(" ".join(words))
    scores = {code: score - _RARE_MARGIN * (code not in _COMMON) for code, score in ranked if code not in _DIALECTS}
    likeliest = max(scores, key=scores.__getitem__)
    margin = _SLIGHT_MARGIN if looks_foreign or accented > everyday else _margin_by_spelling(words)
    return str(likeliest) if scores[likeliest] - scores[ENGLISH] > margin else ENGLISH


def _margin_by_spelling(words: list[str]) -> float:
    unknown = sum(not is_english_word(word) for word in words)
    return _MARGIN_IF_ALL_KNOWN if not unknown else _MARGIN_IF_HALF_UNKNOWN if 2 * unknown >= len(words) else _MARGIN


def language_of_sentence(sentence: str, of_its_review: str) -> str:
    """Some write in two languages."""
    return language_of(sentence) if of_its_review == ENGLISH and not sentence.isascii() else of_its_review


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def is_english_word(word: str) -> bool:
    """Whether it is one of the everyday words that the shipped model knows whole."""
    return word in _dictionary() or singular(word) in _dictionary()


@cache
def _dictionary() -> frozenset[str]:
    return frozenset(json.loads((SHIPPED / TOKENIZER).read_bytes())["model"]["vocab"])


@cache
def word_vectors() -> tuple[list[str], Array]:
    """The words that the English model knows whole, and their unit vectors. Those are its backbone's, untrained."""
    words = sorted(word for word in _dictionary() if word.isascii() and word.isalpha())
    return words, shipped_model().word_vectors(words)
