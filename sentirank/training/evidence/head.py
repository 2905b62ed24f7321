"""The network that turns the encoder's token states into a sentence's vector, or into a question."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, softplus

from sentirank.records.meaning import STANCE_SIZE, SUBJECT_SIZE

GREATEST_SUBJECT = 0.6  # of any one number; those of a stance go up to 1

USUAL_LENGTH = 0.7 * SUBJECT_SIZE**0.5
_SCALE = 14.0  # from a product to a logit, at the start
_BIAS = -9.0
_WORD_WEIGHT = -1.0  # before softplus
_FEATURE_GAIN = 3.0
_FEATURE_BIAS = -0.9  # few tokens set a feature off, so a word counts as much in a long sentence as in a short one
_DROPOUT = 0.15


class Head(nn.Module):
    """A text is the mean of its states, beside a sum of features that single tokens set off.

    Tokens come already `projected`, which training does once.
    """

    centre: Tensor
    projection: Tensor

    def __init__(self, centre: Tensor, projection: Tensor, width: int) -> None:
        super().__init__()
        self.register_buffer("centre", centre)
        self.register_buffer("projection", projection)
        size = projection.shape[1]
        self.features = nn.Linear(size, width)
        self.word = nn.Linear(size + width, 1)
        self.subject = nn.Linear(size + width, SUBJECT_SIZE)
        self.stance = nn.Linear(size + width, STANCE_SIZE - 1)
        self.asked_subject = nn.Linear(size + width, SUBJECT_SIZE)  # what a question adds to `subject`
        self.asked_stance = nn.Linear(size + width, STANCE_SIZE - 1)
        self.asked_bias = nn.Linear(size + width, 1)
        self.sentiment = nn.Linear(size, 1).requires_grad_(False)  # see sentiment.py for these two
        self.valence = nn.Linear(size, 1).requires_grad_(False)
        self.log_scale = nn.Parameter(torch.tensor(_SCALE).log())
        self.dropout = nn.Dropout(_DROPOUT)
        for layer in (
            self.subject,
            self.asked_subject,
            self.asked_stance,
            self.asked_bias,
            self.word,
            self.sentiment,
            self.valence,
        ):
            nn.init.zeros_(layer.weight)
            nn.init.zeros_(layer.bias)
        nn.init.constant_(self.features.bias, _FEATURE_BIAS)

    def projected(self, states: Tensor) -> Tensor:
        return (states - self.centre) @ self.projection

    def tokens(self, projected: Tensor) -> Tensor:
        return torch.cat([projected, self.features(projected).relu()], -1)

    def pooled(self, sums: Tensor, lengths: Tensor) -> Tensor:
        size = self.projection.shape[1]
        pooled: Tensor = self.dropout(
            torch.cat([sums[:, :size] / lengths, (_FEATURE_GAIN * sums[:, size:]).log1p()], -1)
        )
        return pooled

    def pooled_from(self, texts: Sequence[Tensor]) -> Tensor:
        return self.pooled(*self.sums(texts))

    def sums(self, texts: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """Of each text's tokens, and how many it has."""
        return _by_text(self.tokens(torch.cat(list(texts))), texts), texts[0].new_tensor([*map(len, texts)])[:, None]

    def word_bonus(self, questions: Sequence[Tensor], matches: Tensor) -> Tensor:
        """(questions, sentences), from whether each sentence holds the word of each of the questions' tokens."""
        weights = self.word_weights(self.tokens(torch.cat(list(questions))))
        return _by_text(weights[:, None] * matches.to(weights.device), questions)

    def sentence(self, pooled: Tensor) -> tuple[Tensor, Tensor]:
        """Its subject, which is longer where it has several, and its stance."""
        subject = (self.subject(pooled) / USUAL_LENGTH).clamp(-GREATEST_SUBJECT, GREATEST_SUBJECT)
        sentiment = self.sentiment(pooled[:, : self.sentiment.in_features])
        return subject, torch.cat([self.stance(pooled), sentiment], -1).tanh()

    def question(self, pooled: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """What to multiply a sentence's subject by, what to add to that, and what to multiply its stance by."""
        subject = self.log_scale.exp() * normalize(self.subject(pooled) + self.asked_subject(pooled))
        stance = self.stance(pooled).tanh() + self.asked_stance(pooled)
        valence = self.valence(pooled[:, : self.valence.in_features])
        return subject, self.asked_bias(pooled) + _BIAS, torch.cat([stance, valence], -1)

    def word_weights(self, tokens: Tensor) -> Tensor:
        """What each token of a question adds where a sentence holds its word."""
        return softplus(self.word(tokens)[..., 0] + _WORD_WEIGHT)


def _by_text(rows: Tensor, texts: Sequence[Tensor]) -> Tensor:
    """The sums of rows that stand for the texts' tokens, end to end."""
    owners = torch.arange(len(texts)).repeat_interleave(torch.tensor([*map(len, texts)]))
    return rows.new_zeros(len(texts), rows.shape[1]).index_add(0, owners.to(rows.device), rows)
