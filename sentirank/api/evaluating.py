"""Measuring analysers side by side, on files of labelled text."""

import logging
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from sentirank.api.analysers import load_analyser
from sentirank.domain.domain import Domain
from sentirank.ingest.labelled import read_labelled
from sentirank.reading.analyser import DEFAULT, Choice, chosen, kind_of, train_analyser
from sentirank.reading.evaluation import Evaluation, evaluate
from sentirank.records.labelled import Labelled
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("measuring")

log = logging.getLogger(__name__)


class FileEvaluation(Evaluation):
    file: str
    analyser: str


def side_by_side(
    domain: Domain, files: Sequence[Path], names: list[str], models: list[str], training: list[Path], device: str
) -> list[FileEvaluation]:
    """A result for each file and analyser. An analyser with no model of its own is trained on `training`."""
    tests = {file: read_labelled(file, domain.aspects) for file in files}
    for file, rows in tests.items():
        require_labels(rows, file)
    training = training or [twin for file in files if (twin := _training_twin(file))]
    results: list[FileEvaluation] = []
    for choice in _choices(names, models, device):
        name = f"{choice.name} ({Path(choice.model).name})" if choice.model else choice.name
        with tempfile.TemporaryDirectory() as folder:
            if training and choice.model is None and kind_of(choice.name).train:
                choice = _trained(choice.name, domain, training, folder)
            analyser = load_analyser(domain, choice)
            for file, rows in tests.items():
                results.append({"file": str(file), "analyser": name, **evaluate(analyser, domain, rows)})
    return results


def require_labels(rows: Sequence[Labelled], file: Path) -> None:
    if not any(row.labels for row in rows):
        raise SentiRankError(say("labelled.no_label", file=file))


def _choices(names: list[str], models: list[str], device: str) -> list[Choice]:
    """Each model with its own analyser, then the named analysers that have none."""
    if not names and not models:
        return [Choice(DEFAULT, None, device)]
    choices = [chosen(None, model, device) for model in models]
    covered = {choice.name for choice in choices}
    return choices + [Choice(name, None, device) for name in names if name not in covered]


def _trained(name: str, domain: Domain, files: list[Path], folder: str) -> Choice:
    log.warning(say("labelled.training", analyser=name, files=", ".join(map(str, files))))
    rows = [row for file in files for row in read_labelled(file, domain.aspects)]
    train_analyser(name, domain, rows, Path(folder), [])
    return Choice(name, folder)


def _training_twin(file: Path) -> Path | None:
    """NAME.train.jsonl, beside NAME.test.jsonl or NAME.dev.jsonl."""
    twin = file.with_name(re.sub(r"\.(?:test|dev)\.", ".train.", file.name))
    return twin if twin != file and twin.exists() else None
