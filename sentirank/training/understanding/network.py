"""The network: a pretrained sentence encoder that is told each word's hint, with one linear layer on top."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, normalize

from sentirank.reading.lines.labels import HEADS, HINT_COUNT, INTENTS
from sentirank.reading.lines.tokens import Tokens
from sentirank.training.packing import encode_packed, mean_state
from sentirank.training.understanding.examples import IGNORED, WORD_HEADS, Example

HEAD_WEIGHTS = {"edge": 2.0, "kind": 0.5, "role": 1.5, "meaning": 0.4}
PHRASE_WEIGHT = 2.5
SMOOTHING = 0.02  # the lines' labels are not faultless
RARE_INTENT = -6.0  # the logit that each token starts with
HEAD_RATE, HINT_RATE = 1e-2, 2e-3
LOWER_LAYER_RATE = 0.7  # the lowest layer's share of the highest one's rate


class Tagger(nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder.requires_grad_(True)
        embeddings = encoder.embeddings.requires_grad_(False)
        # Hints take the place of BERT's token types. Each starts as the type that it was pretrained with.
        usual = embeddings.token_type_embeddings.weight[0]
        embeddings.token_type_embeddings = nn.Embedding(HINT_COUNT, len(usual), _weight=usual.repeat(HINT_COUNT, 1))
        self.head = nn.Linear(encoder.config.hidden_size, sum(map(len, HEADS.values())))
        nn.init.constant_(self.head.bias[-len(INTENTS) :], RARE_INTENT)

    def peak_rates(self, rate: float) -> list[tuple[nn.Module, float]]:
        layers = self.encoder.encoder.layer
        rates = [(layer, rate * LOWER_LAYER_RATE ** (depth / len(layers))) for depth, layer in enumerate(layers[::-1])]
        return [*rates, (self.head, HEAD_RATE), (self.encoder.embeddings.token_type_embeddings, HINT_RATE)]

    def encode(self, texts: Sequence[Tokens]) -> tuple[Tensor, Tensor]:
        return encode_packed(self.encoder, [text.ids for text in texts], [text.hints for text in texts])

    def meanings(self, phrases: Sequence[Tokens]) -> Tensor:
        return normalize(mean_state(*self.encode(phrases)), dim=-1)

    def loss(self, examples: Sequence[Example], phrases: Sequence[Tokens], meanings: Tensor) -> Tensor:
        """How far it is from the examples' labels, and from giving each phrase its meaning."""
        states, mask = self.encode([*(example.tokens for example in examples), *phrases])
        count = len(examples)
        given = normalize(mean_state(states[count:], mask[count:]), dim=-1)
        total = PHRASE_WEIGHT * (1 - (given * meanings).sum(-1)).mean()
        logits = dict(zip(HEADS, self.head(states[:count]).split([*map(len, HEADS.values())], -1), strict=True))
        rows = [row for row, example in enumerate(examples) for _ in example.tokens.firsts]
        firsts = [first for example in examples for first in example.tokens.firsts]
        targets = torch.tensor([target for example in examples for target in example.targets])
        for head, wanted in zip(WORD_HEADS, targets.T, strict=True):
            summed = cross_entropy(logits[head][rows, firsts], wanted, reduction="sum", label_smoothing=SMOOTHING)
            total = total + HEAD_WEIGHTS[head] * summed / (wanted != IGNORED).sum().clamp(min=1)
        return total + _intent_loss(logits["intent"], mask[:count], examples)


def _intent_loss(logits: Tensor, mask: Tensor, examples: Sequence[Example]) -> Tensor:
    """A line has an intent if any of its tokens shows it."""
    pooled = logits.masked_fill(mask[..., None] == 0, -torch.inf).logsumexp(1)
    wanted = torch.tensor([[float(intent in example.line.intents) for intent in INTENTS] for example in examples])
    judged = torch.tensor([[float(intent not in example.line.unjudged) for intent in INTENTS] for example in examples])
    return binary_cross_entropy_with_logits(pooled, wanted, judged, reduction="sum") / len(examples)
