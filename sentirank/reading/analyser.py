"""The interface that every analyser has, and the choice among them."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sentirank.domain.domain import Domain
from sentirank.reading import transformer
from sentirank.reading.descriptions import full_descriptions
from sentirank.reading.folders import folders_by_language, locate, read_config
from sentirank.reading.meaning import shipped_head
from sentirank.reading.model import Array
from sentirank.records.labelled import Labelled
from sentirank.records.opinion import ENGLISH
from sentirank.support import registry
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("reading")

DEFAULT = "transformer"
_MARKER = "analyser.txt"
_FINGERPRINT_DIGITS = 24

Analyser = Callable[[Sequence[str]], Array]
"""Sentences → (sentences, aspects, OUTPUTS): the chance of a mention, then of each polarity if so."""


@dataclass(frozen=True)
class Choice:
    """Which analyser to use. `model` is a folder or a hub id; `device` is "cpu" or "cuda"."""

    name: str = DEFAULT
    model: str | None = None
    device: str = "cpu"
    accelerator: transformer.Accelerator | None = field(default=None, compare=False, repr=False)
    """Runs the model on any device but the processor. It needs torch, so the API supplies it."""


@dataclass(frozen=True)
class AnalyserKind:
    load: Callable[[Domain, Choice], Analyser]
    train: Callable[[Domain, list[Labelled], Path, Sequence[str]], None] | None = None
    """(domain, labelled rows, the folder to write, unlabelled review texts)."""
    version: str = "1"
    """Change it when results change, and catalogues ask for a refresh."""


def kind_of(name: str) -> AnalyserKind:
    built_in = AnalyserKind(
        lambda domain, choice: transformer.Transformer(domain, choice.model, choice.device, choice.accelerator)
    )
    kind: AnalyserKind = registry.choose("analyser", name, {DEFAULT: built_in})
    return kind


def chosen(
    name: str | None, model: str | None, device: str = "cpu", accelerator: transformer.Accelerator | None = None
) -> Choice:
    """A folder written by `train` knows its analyser, so naming the folder is enough."""
    marker = Path(model or "").expanduser() / _MARKER
    trained_for = marker.read_text(encoding="utf-8").strip() if model and marker.is_file() else DEFAULT
    return Choice(name or trained_for, model, device, accelerator)


def train_analyser(name: str, domain: Domain, rows: list[Labelled], folder: Path, texts: Sequence[str]) -> None:
    if (train := kind_of(name).train) is None:
        raise SentiRankError(say("model.needs_no_training", name=name))
    folder.mkdir(parents=True, exist_ok=True)
    train(domain, rows, folder, texts)
    (folder / _MARKER).write_text(name + "\n", encoding="utf-8")


def load_analyser(domain: Domain, choice: Choice) -> Analyser:
    return kind_of(choice.name).load(domain, choice)


def fingerprint(domain: Domain, choice: Choice) -> str:
    """Changes when anything that decides the opinions does. It loads no model."""
    lean = 0.0
    if choice.name == DEFAULT:
        folder = locate(choice.model)
        weights = _transformers_weights(folder)
        lean = transformer.lean(domain, read_config(folder))
    else:
        files = sorted(Path(choice.model).glob("*")) if choice.model else []
        weights = [hashlib.sha256(f.read_bytes()).hexdigest() for f in files if f.is_file()]
    deciding = [
        choice.name,
        kind_of(choice.name).version,
        weights,
        full_descriptions(domain),
        domain.definition.off_topic,
        domain.to_json()["examples"],
    ]
    if lean:  # a lean of nothing decides nothing, and must not have stored catalogues read again
        deciding.append(lean)
    return hashlib.sha256(json.dumps(deciding, sort_keys=True).encode()).hexdigest()[:_FINGERPRINT_DIGITS]


def _transformers_weights(folder: Path) -> list[str]:
    folders = folders_by_language(folder)
    configs = [read_config(each) for each in dict.fromkeys([folder, *folders.values()])]
    weights = [config["sha256"] for config in configs]
    weights += [shipped_head().id for checksum in weights if checksum in shipped_head().encoders]
    weights += [str(config["exit"]) for config in configs if "exit" in config]
    return weights + sorted(folders.keys() - {ENGLISH})
