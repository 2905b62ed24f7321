"""A language model's labels for the unlabelled sentences that a small model was least sure of.

The sentences are not ours to give out, so each is known by a checksum.
"""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from torch import Tensor

from sentirank.domain.domain import Domain
from sentirank.reading.model import MENTION, POLARITY
from sentirank.records.polarity import POLARITIES
from sentirank.training.recipe.settings import SETTINGS
from sentirank.training.recipe.written import labels_in

_FOLDER = Path(__file__).with_name("corrected")
_CHECKSUM_DIGITS = 10


def checksum(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:_CHECKSUM_DIGITS]


def corrections_in(pool: Sequence[str], domain: str) -> dict[str, dict[str, str]]:
    """The labels of those sentences that have some."""
    lines = (_FOLDER / f"{domain}.txt").read_text(encoding="utf-8").splitlines()
    marks = {line[:_CHECKSUM_DIGITS]: line[_CHECKSUM_DIGITS:] for line in lines if not line.startswith("#")}
    return {text: labels_in(marked) for text in pool if (marked := marks.get(checksum(text))) is not None}


def corrected(logits: Tensor, labels: Mapping[str, str], domain: Domain) -> Tensor:
    weights = SETTINGS["corrections"][domain.name]
    logits = logits.clone()
    for own, aspect in zip(logits, domain.aspects, strict=True):
        own[MENTION] += weights["mention"] if aspect in labels else -weights["mention"]
        if polarity := labels.get(aspect):
            push = weights["side"] if polarity in ("positive", "negative") else weights["middle"]
            own[POLARITY] *= weights["own"]
            own[POLARITY][POLARITIES.index(polarity)] += push
    return logits
