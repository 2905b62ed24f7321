"""What recipe.toml may say."""

import tomllib
from pathlib import Path

from sentirank.records.base import Strict

RECIPE = Path(__file__).with_name("recipe.toml")


class Variation(Strict):
    """How often each change is made to a line, a mention or a word."""

    join: float
    swap: float
    kept: float
    invented: float
    unpunctuated: float
    full_stop: float
    typo: float
    hint_lost: float
    hint_added: float
    hint_false: float


class Stage(Strict):
    name: str
    rate: float
    epochs: int
    files: dict[str, float]
    """How many times an epoch goes through each file of lines, and each public corpus."""


class Corpus(Strict):
    source: str
    terms: str


class Settings(Strict):
    base: str
    domains: list[str]
    held_out: float
    everyday_words: int
    lines_per_step: int
    phrases_per_step: int
    meaning_pull: float
    variation: Variation
    corpora: dict[str, Corpus]
    stages: list[Stage]


def read_settings(path: Path = RECIPE) -> Settings:
    return Settings.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))
