"""The everyday rule: praise affirms a desirable quality, and denies an undesirable one.

The project's own pairs dwell on its exceptions, so a head that is fitted to them trusts it too little. It is
fitted apart, and added afterwards.
"""

from collections.abc import Sequence

import torch
from torch import nn

from sentirank.training.evidence.corpus import Corpus
from sentirank.training.evidence.examples import Block
from sentirank.training.evidence.head import Head
from sentirank.training.evidence.lessons import Opinion

_SHARPNESS = 2.0  # before tanh
_TERM_VALENCE = 0.7  # a thing that is wished for by name is a desirable one


@torch.no_grad()
def add_sentiment(
    head: Head, corpus: Corpus, opinions: Sequence[Opinion], blocks: Sequence[Block], weight: float
) -> None:
    sides = {opinion.sentence: opinion.side for opinion in opinions}
    _set(head.sentiment, corpus.linear_map(list(sides), _SHARPNESS * torch.tensor(list(sides.values()))[:, None]))
    valences = dict.fromkeys((opinion.term for opinion in opinions), _TERM_VALENCE)
    for block in blocks:
        sentiments = head.sentiment(corpus.means(corpus.numbers(block.sentences)))[:, 0].tanh()
        own_sides = torch.tensor(block.sides).float()
        agreement = own_sides @ sentiments / own_sides.abs().sum(1)
        valences |= zip(corpus.numbers(block.questions), agreement.tolist(), strict=True)
    _set(head.valence, corpus.linear_map(list(valences), weight * torch.tensor(list(valences.values()))[:, None]))


def _set(layer: nn.Linear, fitted: tuple[torch.Tensor, torch.Tensor]) -> None:
    layer.weight[:], layer.bias[:] = fitted
