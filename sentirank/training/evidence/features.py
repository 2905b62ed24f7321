"""What a head learns from: a frozen encoder's states for each token, from its int8 file."""

from collections.abc import Iterable
from pathlib import Path

import torch
from torch import Tensor

from sentirank.reading.model import Model
from sentirank.training.remembering import remembered


def token_states(model: Model, texts: Iterable[str], work: Path) -> list[Tensor]:
    """For each distinct text, (tokens, hidden)."""
    folder = work / f"states-{model.config['sha256'][:8]}"
    return list(
        remembered(folder, texts, lambda new: [torch.tensor(each).half() for each in model.states(new)]).values()
    )
