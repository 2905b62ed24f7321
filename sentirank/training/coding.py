"""A table of word vectors in a third of a byte for each number.

See "Product Quantization for Nearest Neighbor Search". Here all the parts of a vector share one codebook.
"""

from typing import NamedTuple

import torch
from torch import Tensor

PART = 3  # numbers that share a byte
_ENTRIES = 256
_SAMPLE = 200_000
_ROUNDS = 25
_PARTS_PER_CALL = 2048  # their distances stay in the processor's cache


class CodedTable(NamedTuple):
    codes: Tensor  # (words, hidden / PART), of bytes
    book: Tensor  # (_ENTRIES, PART)
    sizes: Tensor  # (words, 1)
    centre: Tensor  # (hidden,)

    def decoded(self) -> Tensor:
        return self.book[self.codes.long()].flatten(1) * self.sizes + self.centre


def coded(table: Tensor) -> CodedTable:
    centre = table.mean(0)
    sizes = (table - centre).std(1, keepdim=True).clamp(min=1e-8)
    parts = ((table - centre) / sizes).reshape(-1, PART)
    sample = parts[torch.randperm(len(parts), generator=torch.Generator().manual_seed(0))[:_SAMPLE]]
    book = sample[:_ENTRIES].clone()
    for _ in range(_ROUNDS):  # of k-means
        book.scatter_reduce_(0, _nearest(sample, book)[:, None].expand_as(sample), sample, "mean", include_self=False)
    return CodedTable(_nearest(parts, book).view(len(table), -1).to(torch.uint8), book, sizes, centre)


def _nearest(parts: Tensor, book: Tensor) -> Tensor:
    lengths = book.square().sum(1)
    return torch.cat(
        [torch.addmm(lengths, some, book.T, alpha=-2).min(1).indices for some in torch.split(parts, _PARTS_PER_CALL)]
    )
