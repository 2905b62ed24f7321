"""The common aspects that a kind of thing may have.

Told of an aspect that the thing has not, the model hears the nearest one that it has: "texture" in the snow of a ski
resort. So it is only told of those that such things have.
"""

from collections import Counter
from collections.abc import Sequence

from sentirank.domain.spelling import singular, stems
from sentirank.support.wording import Wording

_wording = Wording("aspects")

COMMON: dict[str, str] = _wording["described"]
_FAMILIES: dict[str, dict[str, str]] = _wording["families"]
_EVERY_THINGS = ("price",)
_FOR_EACH_WORD_OF_ITS_NAME = 2.0  # times the weight of a family's words in the reviews
_AS_LIKELY = 0.75  # of the likeliest family's weight


def common_aspects(families: Sequence[str]) -> dict[str, str]:
    """With their descriptions."""
    names = (name for family in families for name in _FAMILIES[family]["aspects"].split())
    return {name: COMMON[name] for name in (*_EVERY_THINGS, *names)}


def kinds_in(families: Sequence[str]) -> list[tuple[str, ...]]:
    """The stems of each."""
    return [stems(kind) for family in families for kind in _FAMILIES[family]["kinds"].split(",")]


def families_of(noun: str, sentences: Sequence[Sequence[str]]) -> list[str]:
    """The likeliest, for a thing of this name whose reviews have those words."""
    uses = Counter(singular(word) for words in sentences for word in words)
    telling = {name: {*map(singular, family["words"].split())} for name, family in _FAMILIES.items()}
    sharing = Counter(word for words in telling.values() for word in words)
    # By square roots, many words used now and then count for more than one used always.
    weights = {
        name: (1 + sum(uses[word] ** 0.5 / sharing[word] for word in words))
        * _FOR_EACH_WORD_OF_ITS_NAME ** _words_in_kind(noun, name)
        for name, words in telling.items()
    }
    return [name for name, weight in weights.items() if weight >= _AS_LIKELY * max(weights.values())]


def _words_in_kind(noun: str, family: str) -> int:
    """Of the longest kind that it ends in: a "golf course" is a place more than it is a course."""
    words = stems(noun)
    return max((len(kind) for kind in kinds_in([family]) if words[-len(kind) :] == kind), default=0)
