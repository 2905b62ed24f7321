"""The sentences, word lists and patterns of prompts/en/ingest.toml."""

import re
from functools import cache

from sentirank.support.wording import Wording

say = Wording("ingest")

Names = dict[str, list[str]]


def _listed(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",") if entry.strip()]


@cache
def word_list(name: str) -> tuple[str, ...]:
    return tuple(_listed(say["words"][name]))


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(word_list(name))


@cache
def word_lists(section: str) -> Names:
    return {name: _listed(text) for name, text in say[section].items()}


@cache
def pattern(name: str, section: str = "patterns") -> re.Pattern[str]:
    """Line breaks in the file are only for reading."""
    return re.compile(say[section][name].replace("\n", ""), re.IGNORECASE)
