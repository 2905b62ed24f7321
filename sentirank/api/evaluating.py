"""Measuring analysers side by side, on files of labelled text."""

import logging
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sentirank.api.analysers import load_analyser
from sentirank.domain.domain import Domain
from sentirank.ingest.labelled import read_labelled
from sentirank.reading.analyser import DEFAULT, Choice, chosen, kind_of, train_analyser
from sentirank.reading.evaluation import evaluate
from sentirank.support.errors import SentiRankError

log = logging.getLogger(__name__)


def side_by_side(
    domain: Domain, files: Sequence[Path], names: list[str], models: list[str], training: list[Path], device: str
) -> list[dict[str, Any]]:
    """A result for each file and analyser. An analyser with no model of its own is trained on `training`."""
    tests = {file: read_labelled(file, domain.aspects) for file in files}
    for file, rows in tests.items():
        if not any(row.labels for row in rows):
            raise SentiRankError(f"No row of {file} has a label. See docs/reviews.md for the formats.")
    choices = [chosen(None, model, device) for model in models]
    covered = {choice.name for choice in choices}
    choices += [Choice(name, None, device) for name in names or [DEFAULT] * (not models) if name not in covered]
    training = training or [twin for file in files if (twin := _training_twin(file))]
    results = []
    for choice in choices:
        with tempfile.TemporaryDirectory() as folder:
            fitted = training and choice.model is None and kind_of(choice.name).train
            if fitted:
                log.warning("Training %s on %s.", choice.name, ", ".join(map(str, training)))
                train_analyser(
                    choice.name,
                    domain,
                    [r for f in training for r in read_labelled(f, domain.aspects)],
                    Path(folder),
                    [],
                )
            analyser = load_analyser(domain, Choice(choice.name, folder) if fitted else choice)
            name = f"{choice.name} ({Path(choice.model).name})" if choice.model else choice.name
            results += [
                {"file": str(file), "analyser": name, **evaluate(analyser, domain, rows)}
                for file, rows in tests.items()
            ]
    return results


def _training_twin(file: Path) -> Path | None:
    """NAME.train.jsonl, beside NAME.test.jsonl or NAME.dev.jsonl."""
    twin = file.with_name(re.sub(r"\.(?:test|dev)\.", ".train.", file.name))
    return twin if twin != file and twin.exists() else None
