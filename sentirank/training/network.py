"""The model: one encoder pass per sentence, then one attention query per described aspect."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from sentirank.reading.model import MENTION, OUTPUTS, POLARITY
from sentirank.records.polarity import POLARITIES
from sentirank.training.coding import CodedTable
from sentirank.training.packing import MASKED, encode_packed, mean_state, states_after

WIDTH = 256
HEADS = 4
STRONGEST_CUE_PULL = 6.0  # at the start of training; the heads range from ignoring cues to following them
CUE_GATE_BIAS = 1  # so that a gate starts more open than shut
MATCH_SCALE = 4  # cosines are small beside the other features that they are mixed with


class AspectReader(nn.Module):
    """Reads encoded sentences once per aspect. It has no weights of any aspect's own."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.keys_values = nn.Linear(hidden, 2 * WIDTH)
        self.probe = nn.Linear(WIDTH, 3 * WIDTH)
        self.cue_pull = nn.Parameter(torch.linspace(0.0, STRONGEST_CUE_PULL, HEADS))
        self.whole = nn.Linear(hidden, WIDTH)
        self.mix = nn.Linear(3 * WIDTH + HEADS + 1, WIDTH)
        self.out = nn.Linear(WIDTH, OUTPUTS)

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


class AspectHead(AspectReader):
    """A reader that also makes the aspects' queries and cues out of their descriptions."""

    def __init__(self, hidden: int) -> None:
        super().__init__(hidden)
        self.query = nn.Sequential(nn.Linear(hidden, WIDTH), nn.LayerNorm(WIDTH))
        self.cue_gate = nn.Linear(hidden, 1)

    def describe(self, states: Tensor, words: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Encoded descriptions to queries (aspects, WIDTH) and cues (aspects, tokens, hidden).

        Cues are the description's word vectors, faded where a word says nothing of the aspect.
        They let a word of the description draw attention in a domain that was never trained on.
        """
        cues = words * torch.sigmoid(self.cue_gate(states) + CUE_GATE_BIAS) * mask[..., None]
        return self.query(mean_state(states, mask)), cues


def doubt_of(logits: Tensor) -> Tensor:
    """For each text, the chance that its least sure label is wrong."""
    mentioned = logits[..., MENTION].sigmoid()
    right = torch.maximum(1 - mentioned, mentioned * logits[..., POLARITY].softmax(-1).amax(-1))
    return 1 - right.amin(-1)


@dataclass
class Encoded:
    """Padded texts: contextual states, unit word vectors, and 1 where a token is real."""

    states: Tensor
    words: Tensor
    mask: Tensor

    def part(self, rows: slice) -> tuple[Tensor, Tensor, Tensor]:
        longest = int(self.mask[rows].sum(1).max())
        return self.states[rows, :longest], self.words[rows, :longest], self.mask[rows, :longest]


class EarlyReading(NamedTuple):
    logits: Tensor
    states: Tensor
    mask: Tensor


class Reading(NamedTuple):
    logits: Tensor
    early: EarlyReading | None  # at the exit, if the network has one


class Network(nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        embeddings = self.encoder.get_input_embeddings().weight.requires_grad_(False)
        self.word_centre: Tensor
        self.register_buffer("word_centre", embeddings.mean(0))
        self.head = AspectHead(self.encoder.config.hidden_size)
        self.coded_words: CodedTable | None = None
        self.exit = 0
        self.early: AspectReader | None = None

    def keep_layers(self, count: int) -> None:
        self.encoder.encoder.layer = self.encoder.encoder.layer[:count]
        self.encoder.config.num_hidden_layers = count

    def use_words(self, table: CodedTable) -> None:
        vectors = table.decoded().to(self.word_centre.device)
        self.encoder.set_input_embeddings(nn.Embedding.from_pretrained(vectors))  # type: ignore[no-untyped-call]
        self.encoder.config.vocab_size = len(vectors)
        self.word_centre, self.coded_words = vectors.mean(0), table

    def add_exit(self, layers: int) -> None:
        """A second reader after so many layers, where a sentence that leaves no doubt can stop.

        See "FastBERT: a Self-distilling BERT with Adaptive Inference Time".
        """
        self.exit = layers
        self.early = AspectReader(self.encoder.config.hidden_size).to(self.word_centre.device)
        self.early.load_state_dict(self.head.state_dict(), strict=False)

    @torch.no_grad()
    def shift(self, mention: float, neutral: float = 0.0) -> None:
        """Add to the logits. F1 is best where a mention needs a little less than an even chance."""
        for reader in filter(None, (self.head, self.early)):
            reader.out.bias[MENTION] += mention
            reader.out.bias[POLARITY][POLARITIES.index("neutral")] += neutral

    def word_vectors(self, texts: list[list[int]]) -> Tensor:
        ids = nn.utils.rnn.pad_sequence([torch.tensor(text) for text in texts], batch_first=True)
        centred = self.encoder.get_input_embeddings()(ids.to(self.word_centre.device)) - self.word_centre
        return nn.functional.normalize(centred, dim=-1)

    def encode(self, texts: list[list[int]]) -> Encoded:
        """Encode token lists, packed end to end so that no time goes on padding."""
        states, mask = encode_packed(self.encoder, texts)
        return Encoded(states, self.word_vectors(texts), mask)

    def encode_twice(self, texts: list[list[int]]) -> tuple[Encoded, Encoded]:
        """At the exit, and after the last layer."""
        (at_exit, last), mask = states_after(self.encoder, [self.exit, self.encoder.config.num_hidden_layers], texts)
        words = self.word_vectors(texts)
        return Encoded(at_exit, words, mask), Encoded(last, words, mask)

    def forward(self, sentences: list[list[int]], descriptions: list[list[int]]) -> Reading:
        own = slice(len(sentences))
        at_exit, last = self.encode_twice(sentences + descriptions)
        aspects = self.head.describe(*last.part(slice(len(sentences), None)))
        logits = self.head(*last.part(own), *aspects).float()
        if not self.early:
            return Reading(logits, None)
        states, words, mask = at_exit.part(own)
        return Reading(logits, EarlyReading(self.early(states, words, mask, *aspects).float(), states, mask))
