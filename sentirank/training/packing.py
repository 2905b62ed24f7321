"""Running an encoder on short texts with no time spent on padding."""

import math
from typing import Any

import torch
from torch import Tensor, nn

from sentirank.training.layers import run_layer

PACKED_LENGTH = 48
_LENGTH_STEP = 4  # a kernel is compiled for each new shape
MASKED = 1e4  # taken from the attention score of a token that is not to be seen


def encode_packed(encoder: Any, texts: list[list[int]], kinds: list[list[int]] | None = None) -> tuple[Tensor, Tensor]:
    """Encode token lists end to end. `kinds` are their token types.

    Returns states of shape (texts, tokens, hidden), and a mask that is 1 where a token is real.
    """
    (states,), mask = states_after(encoder, [encoder.config.num_hidden_layers], texts, kinds)
    return states, mask


def states_after(
    encoder: Any, depths: list[int], texts: list[list[int]], kinds: list[list[int]] | None = None
) -> tuple[list[Tensor], Tensor]:
    """As `encode_packed`, with the states after each of these numbers of layers. Deeper layers are not run."""
    starts, rows, length = _packed([len(text) for text in texts])
    places = torch.zeros(len(texts), max(map(len, texts)), dtype=torch.long)
    mask = torch.zeros(places.shape)
    ids, types, positions, owners = torch.zeros(4, rows * length, dtype=torch.long)
    for index, (start, text) in enumerate(zip(starts, texts, strict=True)):
        slots = torch.arange(start, start + len(text))
        ids[slots], positions[slots], owners[slots] = torch.tensor(text), slots - start, index + 1
        places[index, : len(text)], mask[index, : len(text)] = slots, 1.0
        if kinds:
            types[slots] = torch.tensor(kinds[index])
    ids, types, positions, owners = (
        flat.view(rows, length).to(encoder.device) for flat in (ids, types, positions, owners)
    )
    first_position = getattr(encoder.embeddings, "padding_idx", -1) + 1  # RoBERTa's is 2
    states = [encoder.embeddings(input_ids=ids, position_ids=positions + first_position, token_type_ids=types)]
    apart = -MASKED * (owners[:, :, None] != owners[:, None, :])[:, None]
    for layer in encoder.encoder.layer[: max(depths)]:
        states.append(run_layer(layer, states[-1], apart))
    places = places.to(encoder.device)
    return [nn.functional.embedding(places, states[depth].flatten(0, 1)) for depth in depths], mask.to(encoder.device)


def mean_state(states: Tensor, mask: Tensor) -> Tensor:
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def _packed(sizes: list[int]) -> tuple[list[int], int, int]:
    """Where each text starts in rows that lie end to end, with the rows' number and length.

    The longest go first, each to the emptiest row, so that the rows come out nearly level.
    """
    used = [0] * max(1, sum(sizes) // max(PACKED_LENGTH, *sizes))
    places = {}
    for index in sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True):
        row = used.index(min(used))
        places[index] = row, used[row]
        used[row] += sizes[index]
    length = _LENGTH_STEP * math.ceil(max(used) / _LENGTH_STEP)
    return [row * length + column for _, (row, column) in sorted(places.items())], len(used), length
