"""What a head learns from: a frozen encoder's states for each token, from its int8 file."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from sentirank.reading.model import Model, same_length_groups
from sentirank.reading.respelling import respelled
from sentirank.training.remembering import remembered


def token_states(model: Model, texts: Iterable[str], work: Path) -> list[Tensor]:
    """For each distinct text, (tokens, hidden)."""
    return list(remembered(work / f"states-{model.config['sha256'][:8]}", texts, partial(_states, model)).values())


def _states(model: Model, texts: Sequence[str]) -> list[Tensor]:
    tokens = model.tokens([respelled(text) for text in texts])
    groups = list(same_length_groups(tokens))
    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        read = pool.map(lambda rows: torch.tensor(model.states([tokens[row] for row in rows])).half(), groups)
        states = {
            row: each for rows, some in zip(groups, read, strict=True) for row, each in zip(rows, some, strict=True)
        }
    return [states[row] for row in range(len(texts))]
