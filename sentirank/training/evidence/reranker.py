"""The network that reads a question beside a sentence, token by token.

Each of the question's tokens is scored by the sentence's token that is most like it, as in "ColBERT: Efficient and
Effective Passage Search via Contextualized Late Interaction over BERT". The side is read where the two match.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, normalize, pad

from sentirank.reading.reranking import token_places

_VIEWS, _VIEW_SIZE = 2, 96  # learned spaces in which tokens are compared, beside the encoder's own
_WIDTH = 16
_STANCE_SIZE = 32
_DROPOUT = 0.15
_GAIN, _BIAS = 4.0, -5.0  # from a cosine to a logit, at the start
_PADDING = -1e4


class Reranker(nn.Module):
    """Tokens come as `Head.projected` gives them."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(_DROPOUT)
        self.views = nn.Linear(size, _VIEWS * _VIEW_SIZE)
        self.asked_views = nn.Linear(size, _VIEWS * _VIEW_SIZE)  # what a question adds to `views`
        self.asked = nn.Linear(size, 2 + _WIDTH + _STANCE_SIZE)
        self.linear = nn.Linear(_VIEWS + 1, 1)
        self.bent = nn.Linear(_VIEWS + 1, _WIDTH)
        self.unbent = nn.Linear(_WIDTH, 1)
        self.stance = nn.Linear(size, _STANCE_SIZE)
        self.focus = nn.Parameter(torch.full((_VIEWS + 1,), 1.0))
        self.salience = nn.Linear(size, 1)
        nn.init.zeros_(self.asked_views.weight)
        nn.init.zeros_(self.asked_views.bias)
        nn.init.constant_(self.linear.weight, _GAIN)
        nn.init.constant_(self.linear.bias, _BIAS)

    def forward(self, asked: Tensor, owners: Tensor, said: Tensor, places: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of "bears on it" and of "affirms it", each (questions, sentences).

        `asked` and `said` are tokens, end to end. `owners` is (questions, tokens), and 1 where a token is a
        question's. `places` is as `token_places` gives it.
        """
        asked, said = self.dropout(asked), self.dropout(said)
        asked_views = [asked, *(self.views(asked) + self.asked_views(asked)).chunk(_VIEWS, -1)]
        said_views = [said, *self.views(said).chunk(_VIEWS, -1)]
        cosines = [normalize(own) @ normalize(other).T for own, other in zip(said_views, asked_views, strict=True)]
        best = torch.stack([_by_sentence(each, places).max(1).values.T for each in cosines], -1)
        weight, bias, manner, direction = self.asked(asked).split([1, 1, _WIDTH, _STANCE_SIZE], -1)
        bent = gelu(self.bent(_GAIN * (best - 0.5)) + manner[:, None] / 3)
        by_token = (self.linear(best) + 3 * self.unbent(bent))[..., 0]
        shares, evenly = normalize(owners * weight.exp().T, p=1), normalize(owners, p=1)
        bearing = shares @ by_token + evenly @ bias

        matching = _GAIN * (torch.stack(cosines, -1) @ self.focus) @ shares.T + self.salience(said)
        sides = self.stance(said).tanh() @ (evenly @ direction).T
        attention = _by_sentence(matching, places).softmax(1)
        return bearing, (attention * pad(sides, (0, 0, 0, 1))[places]).sum(1).T

    def judge(self, questions: Sequence[Tensor], sentences: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        asked, said = torch.cat(list(questions)), torch.cat(list(sentences))
        owners = torch.block_diag(*(asked.new_ones(1, len(each)) for each in questions))  # type: ignore[no-untyped-call]
        places = torch.tensor(token_places([*map(len, sentences)]), device=said.device)
        judged: tuple[Tensor, Tensor] = self(asked, owners, said, places)
        return judged


def _by_sentence(by_token: Tensor, places: Tensor) -> Tensor:
    """(tokens, columns) to (sentences, longest, columns)."""
    return nn.functional.embedding(places, pad(by_token, (0, 0, 0, 1), value=_PADDING))
