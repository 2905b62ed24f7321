"""The lists of words in the prompts package's understanding.toml."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from sentirank.support.wording import prompts


def table(name: str) -> dict[str, Any]:
    found: dict[str, Any] = prompts("understanding")[name]
    return found


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(table("words")[name].split())


def any_listed(name: str, words: Iterable[str]) -> bool:
    return not listed(name).isdisjoint(words)


def all_listed(name: str, words: Iterable[str]) -> bool:
    return listed(name).issuperset(words)


def without_leading(name: str, words: Iterable[str]) -> list[str]:
    """The words from the first that is not in a list. The last always stays."""
    rest = list(words)
    while len(rest) > 1 and rest[0] in listed(name):
        del rest[0]
    return rest
