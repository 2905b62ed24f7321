"""Keeping the encoder good at meanings while it learns roles, and teaching it those that the lines give.

A phrase's target is the pretrained encoder's own vector for it, drawn towards that of its `=meaning`.
"""

from collections.abc import Iterable, Sequence
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import normalize

from sentirank.reading.lines.tokens import Speller, Tokens
from sentirank.training.understanding.lines import Line
from sentirank.training.understanding.network import Tagger

_MEANINGFUL = ("value", "term", "name", "cue", "topic")
_PHRASES_PER_CALL = 256


class Phrases:
    def __init__(self, lines: Iterable[Line], words: Sequence[str], teacher: Tagger, speller: Speller, pull: float):
        """`words` are everyday ones, which stand for the domains that no line speaks of."""
        pieces = [piece for line in lines for piece in line.pieces if piece.kind in _MEANINGFUL]
        meant = {piece.text.lower(): piece.meaning for piece in pieces if piece.meaning}
        plain = {piece.text.lower() for piece in pieces if not piece.meaning} | set(meant.values())
        meant = {text: meaning for text, meaning in meant.items() if text not in plain}
        texts = sorted({*meant, *plain, *words})
        row = {text: index for index, text in enumerate(texts)}
        self._tokens = [speller.phrase(text) for text in texts]
        with torch.no_grad():
            starts = range(0, len(texts), _PHRASES_PER_CALL)
            own = torch.cat([teacher.meanings(self._tokens[start : start + _PHRASES_PER_CALL]) for start in starts])
        towards = own[[row[meant.get(text, text)] for text in texts]]
        self._targets = normalize(own.lerp(towards, pull), dim=-1)
        self._groups = [[row[text] for text in sorted(group)] for group in (meant, plain, words) if group]

    def sample(self, count: int, random: Random) -> tuple[list[Tokens], Tensor]:
        rows = [random.choice(random.choice(self._groups)) for _ in range(count)]
        return [self._tokens[row] for row in rows], self._targets[rows]
