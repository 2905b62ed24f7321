"""Where models are, what their model.json says, and which of them reads which language."""

import json
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from sentirank.reading import hub
from sentirank.reading.runtime import CONFIG, damaged
from sentirank.records.opinion import ENGLISH

SHIPPED = Path(__file__).with_name("shipped")
MULTILINGUAL = "multilingual"  # the folder, inside a model's, of its companion for other languages


class Exit(TypedDict):
    layers: int
    most_doubt: float  # with which a sentence may stop there


class ModelConfig(TypedDict):
    """What model.json holds."""

    sha256: str  # of the weights
    encoder: dict[str, Any]  # as transformers writes it
    width: int  # of a query, and of a sentence's meaning
    domains: list[str]  # those that it was trained on
    exit: NotRequired[Exit]
    lean: NotRequired[float]
    languages: NotRequired[list[str]]  # beside English
    from_shipped: NotRequired[bool]  # then the shipped companion is its own, whose terms it has already


def locate(model: str | None) -> Path:
    """The folder of the shipped model, of a named folder, or of a model on the Hugging Face hub."""
    if model is None:
        return SHIPPED
    return hub.folder_of(model) if hub.is_hub_id(model) else Path(model).expanduser().resolve()


def read_config(folder: Path) -> ModelConfig:
    try:
        config: ModelConfig = json.loads((folder / CONFIG).read_bytes())
        complete = ModelConfig.__required_keys__ <= set(config) and "hidden_size" in config["encoder"]
    except (OSError, ValueError, TypeError) as error:
        raise damaged(folder / CONFIG) from error
    if not complete:
        raise damaged(folder / CONFIG)
    return config


def folders_by_language(folder: Path) -> dict[str, Path]:
    """The model in `folder` reads English and any languages that it lists, and its companion the others."""
    config = read_config(folder)
    companion = (SHIPPED if config.get("from_shipped") else folder) / MULTILINGUAL
    others = read_config(companion).get("languages", []) if companion.is_dir() else []
    return dict.fromkeys(others, companion) | dict.fromkeys([ENGLISH, *config.get("languages", [])], folder)
