"""Thousands of unlabelled sentences for each question to pass over, as it must in a real catalogue."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import softplus

from sentirank.training.evidence.corpus import Corpus
from sentirank.training.evidence.head import Head

_SURELY_OFF = 0.33  # the teacher's cosine between a sentence and the centre of a subject
_SIZE = 3000
_RENEWED = 100  # at each step


class Background:
    """Their subjects are kept from earlier steps, so only the questions learn from them."""

    def __init__(self, head: Head, corpus: Corpus, sentences: Sequence[int]) -> None:
        self._head, self._corpus, self._sentences = head, corpus, torch.tensor(sentences)
        self._subjects, self._teacher = self._drawn(_SIZE)

    def loss(self, asked: Tensor, bias: Tensor, centres: Tensor) -> Tensor:
        subjects, teacher = self._drawn(_RENEWED)
        self._subjects = torch.cat([self._subjects[_RENEWED:], subjects])
        self._teacher = torch.cat([self._teacher[_RENEWED:], teacher])
        return (softplus(asked @ self._subjects.T + bias) * (centres @ self._teacher.T < _SURELY_OFF)).sum()

    @torch.no_grad()
    def _drawn(self, count: int) -> tuple[Tensor, Tensor]:
        numbers = self._sentences[torch.randint(len(self._sentences), (count,))]
        pooled = self._head.pooled_from([self._corpus.tokens[number] for number in numbers.tolist()])
        return self._head.sentence(pooled)[0], self._corpus.teacher[numbers]
