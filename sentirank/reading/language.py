"""Which reviews the model can read."""

import json
import re
from functools import cache
from typing import Any

from sentirank.domain.spelling import singular
from sentirank.reading.model import SHIPPED
from sentirank.reading.runtime import TOKENIZER
from sentirank.records.opinion import ENGLISH
from sentirank.support.wording import Wording

say = Wording("reading")

_EVERYDAY = frozenset(say["words"]["everyday"].split())
_SURELY_ENGLISH = 0.2  # the share of everyday words at which the identifier is not asked
_SAMPLE_CHARACTERS = 2000
_WORD = re.compile(r"[^\W\d_]{2,}")
# With all of its languages, the identifier finds a rare one in any list of dishes.
_LANGUAGES = """en es pt fr de it nl sv da no fi pl cs sk hu ro bg el ru uk hr tr ar he fa ur hi bn ta te
    kn ml th vi id ms tl zh ja ko ca""".split()
_FOREIGN_MARGIN = 11.0  # log odds by which another language must lead


def language_of(text: str) -> str:
    """An ISO 639 code. Text too short to tell is English."""
    words = _WORD.findall(text[:_SAMPLE_CHARACTERS].lower())
    if not words or sum(word in _EVERYDAY for word in words) >= _SURELY_ENGLISH * len(words):
        return ENGLISH
    scores = dict(_identifier().rank(" ".join(words)))
    likeliest = max(scores, key=scores.__getitem__)
    return str(likeliest) if scores[likeliest] - scores[ENGLISH] > _FOREIGN_MARGIN else ENGLISH


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages(_LANGUAGES)
    return identifier


def is_english_word(word: str) -> bool:
    """Whether it is one of the everyday words that the shipped model knows whole."""
    return word in _dictionary() or singular(word) in _dictionary()


@cache
def _dictionary() -> frozenset[str]:
    return frozenset(json.loads((SHIPPED / TOKENIZER).read_bytes())["model"]["vocab"])
