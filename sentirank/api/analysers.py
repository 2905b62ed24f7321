"""Analysers for any device. Reading knows nothing of torch, so the way to a GPU is handed to it here."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sentirank.domain.domain import Domain
from sentirank.reading import analyser
from sentirank.reading.analyser import Analyser, Choice
from sentirank.reading.model import Predictor
from sentirank.support.errors import needs_extra


def with_torch(folder: Path, descriptions: Sequence[str], device: str) -> Predictor:
    with needs_extra("train"):
        from sentirank.training.accelerated import predictor
    return predictor(folder, descriptions, device)


def load_analyser(domain: Domain, choice: Choice) -> Analyser:
    return analyser.load_analyser(domain, replace(choice, accelerator=with_torch))
