"""The sentences and word lists of this package."""

from functools import cache

from sentirank.support.wording import Wording

say = Wording("identity")


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(say["words"][name].split())
