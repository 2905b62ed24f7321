"""A BERT or RoBERTa layer, run in the way that trains fastest on short texts."""

import math
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn

_DRAWS = 2**22  # of dropout, made once


def run_layer(layer: Any, states: Tensor, bias: Tensor) -> Tensor:
    """`states` are (rows, tokens, hidden), and `bias` is added to the attention scores."""
    states = _added(layer.attention.output, _attended(layer.attention.self, states, bias), states)
    return _added(layer.output, layer.intermediate(states), states)


def _attended(attention: Any, states: Tensor, bias: Tensor) -> Tensor:
    # On a processor, the gradient of torch's fused attention takes six times as long as that of these products.
    queries, keys, values = (
        part(states).unflatten(-1, (attention.num_attention_heads, -1)).transpose(1, 2)
        for part in (attention.query, attention.key, attention.value)
    )
    scores = queries / math.sqrt(queries.shape[-1]) @ keys.transpose(2, 3)
    attended: Tensor = (scores + bias.to(scores.dtype)).softmax(-1) @ values
    return attended.transpose(1, 2).flatten(2)


def _added(output: Any, inner: Tensor, states: Tensor) -> Tensor:
    normalised: Tensor = output.LayerNorm(states + _dropped(output.dense(inner), output.dropout))
    return normalised


def _dropped(values: Tensor, dropout: nn.Dropout) -> Tensor:
    """Fresh draws would take a tenth of a step, so it uses a random stretch of old ones."""
    if not (dropout.training and dropout.p):
        return values
    size = values.numel()
    factors = _factors(dropout.p, _DRAWS * (2 + size // _DRAWS), values.dtype, values.device)
    start = int(torch.randint(_DRAWS, ()))
    return values * factors[start : start + size].view_as(values)


@cache
def _factors(chance: float, count: int, dtype: torch.dtype, device: torch.device) -> Tensor:
    return nn.functional.dropout(torch.ones(count, dtype=dtype, device=device), chance)
