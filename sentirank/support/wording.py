"""Fills in the sentences that are kept in TOML files: the host's in the prompts package, a plugin's in its own."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

LANGUAGE = "en"
PROMPTS = "sentirank_prompts"


@cache
def prompts(name: str, package: str = PROMPTS) -> dict[str, Any]:
    """The tables of `en/NAME.toml` in a package."""
    import tomllib
    from importlib.resources import files

    return tomllib.loads((files(package) / LANGUAGE / f"{name}.toml").read_text(encoding="utf-8"))


class Wording:
    """The sentences of `en/NAME.toml` in a package. The file is read when the first is said."""

    def __init__(self, name: str, package: str = PROMPTS) -> None:
        self._name, self._package = name, package

    def __call__(self, key: str, /, **values: Any) -> str:
        """The sentence at "table.key". Where there is a pair, `count` picks singular or plural."""
        table, _, name = key.partition(".")
        template = self[table][name]
        if isinstance(template, list):
            singular, plural = template
            template = singular if values["count"] == 1 else plural
        return str(template).format(**values)

    def __getitem__(self, table: str) -> Any:
        """A table as it stands, for lists of words."""
        return prompts(self._name, self._package)[table]


say = Wording("replies")


def joined(parts: Iterable[str], word: str = "and") -> str:
    *first, last = list(parts) or [""]
    return f"{', '.join(first)} {say(f'words.{word}')} {last}" if first else last


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def figure(value: float) -> str:
    """A number as a person would write it."""
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def plural(noun: str, count: int = 2) -> str:
    if count != 1 and re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun if count == 1 else noun + ("es" if noun.endswith(("s", "ch", "sh", "x")) else "s")
