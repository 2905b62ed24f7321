"""The model: one encoder pass per sentence, then one attention query per described aspect."""

import math
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from sentirank.reading.model import OUTPUTS
from sentirank.training.packing import encode_packed, mean_state

WIDTH = 256
HEADS = 4
STRONGEST_CUE_PULL = 6.0  # at the start of training; the heads range from ignoring cues to following them
CUE_GATE_BIAS = 1  # so that a gate starts more open than shut
MATCH_SCALE = 4  # cosines are small beside the other features that they are mixed with
MASKED = 1e4  # taken from the attention score of padding


class AspectHead(nn.Module):
    """Reads encoded sentences once per aspect. It has no weights of any aspect's own."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.query = nn.Sequential(nn.Linear(hidden, WIDTH), nn.LayerNorm(WIDTH))
        self.cue_gate = nn.Linear(hidden, 1)
        self.keys_values = nn.Linear(hidden, 2 * WIDTH)
        self.probe = nn.Linear(WIDTH, 3 * WIDTH)
        self.cue_pull = nn.Parameter(torch.linspace(0.0, STRONGEST_CUE_PULL, HEADS))
        self.whole = nn.Linear(hidden, WIDTH)
        self.mix = nn.Linear(3 * WIDTH + HEADS + 1, WIDTH)
        self.out = nn.Linear(WIDTH, OUTPUTS)

    def describe(self, states: Tensor, words: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Encoded descriptions to queries (aspects, WIDTH) and cues (aspects, tokens, hidden).

        Cues are the description's word vectors, faded where a word says nothing of the aspect.
        They let a word of the description draw attention in a domain that was never trained on.
        """
        cues = words * torch.sigmoid(self.cue_gate(states) + CUE_GATE_BIAS) * mask[..., None]
        return self.query(mean_state(states, mask)), cues

    def forward(self, states: Tensor, words: Tensor, mask: Tensor, queries: Tensor, cues: Tensor) -> Tensor:
        """Logits, of shape (sentences, aspects, OUTPUTS)."""
        per_head = (HEADS, WIDTH // HEADS)
        keys, values = (part.unflatten(-1, per_head).transpose(1, 2) for part in self.keys_values(states).chunk(2, -1))
        seek, local, overall = self.probe(queries).chunk(3, -1)
        likeness = (words @ cues.flatten(0, 1).T).reshape(words.shape[0], words.shape[1], cues.shape[0], cues.shape[1])
        match = (likeness.amax(-1) * mask[..., None]).transpose(1, 2)[:, None]
        scores = seek.unflatten(-1, per_head).transpose(0, 1) @ keys.transpose(2, 3)
        scores = scores / math.sqrt(WIDTH // HEADS) + match * self.cue_pull[:, None, None]
        attention = (scores + (mask[:, None, None] - 1) * MASKED).softmax(-1)
        attended = (attention @ values).transpose(1, 2).flatten(2)
        matched = torch.cat([(attention * match).sum(-1), match.amax(-1)], 1).transpose(1, 2)
        whole = self.whole(mean_state(states, mask))[:, None]
        mixed = self.mix(torch.cat([attended, attended * local, whole * overall, MATCH_SCALE * matched], -1))
        logits: Tensor = self.out(nn.functional.gelu(mixed))
        return logits


@dataclass
class Encoded:
    """Padded texts: contextual states, unit word vectors, and 1 where a token is real."""

    states: Tensor
    words: Tensor
    mask: Tensor

    def part(self, rows: slice) -> tuple[Tensor, Tensor, Tensor]:
        longest = int(self.mask[rows].sum(1).max())
        return self.states[rows, :longest], self.words[rows, :longest], self.mask[rows, :longest]


class Network(nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        embeddings = self.encoder.get_input_embeddings().weight.requires_grad_(False)
        self.word_centre: Tensor
        self.register_buffer("word_centre", embeddings.mean(0))
        self.head = AspectHead(self.encoder.config.hidden_size)

    def keep_layers(self, indices: list[int]) -> None:
        self.encoder.encoder.layer = nn.ModuleList(self.encoder.encoder.layer[n] for n in indices)
        self.encoder.config.num_hidden_layers = len(indices)

    def word_vectors(self, ids: Tensor) -> Tensor:
        centred = self.encoder.get_input_embeddings()(ids) - self.word_centre
        return nn.functional.normalize(centred, dim=-1)

    def encode(self, texts: list[list[int]]) -> Encoded:
        """Encode token lists, packed end to end so that no time goes on padding."""
        states, mask = encode_packed(self.encoder, texts)
        ids = nn.utils.rnn.pad_sequence([torch.tensor(text) for text in texts], batch_first=True)
        return Encoded(states, self.word_vectors(ids.to(mask.device)), mask)

    def forward(self, sentences: list[list[int]], descriptions: list[list[int]]) -> Tensor:
        encoded = self.encode(sentences + descriptions)
        aspects = self.head.describe(*encoded.part(slice(len(sentences), None)))
        logits: Tensor = self.head(*encoded.part(slice(len(sentences))), *aspects)
        return logits.float()
