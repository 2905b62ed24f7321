"""What recipe.toml says."""

import tomllib
from pathlib import Path
from typing import Any

SETTINGS: dict[str, Any] = tomllib.loads(Path(__file__).with_name("recipe.toml").read_text(encoding="utf-8"))


def about(set_name: str) -> dict[str, Any]:
    """Who labelled a set, on what terms, and how it is weighed."""
    facts: dict[str, Any] = SETTINGS["sets"].get(set_name, {})
    return facts
