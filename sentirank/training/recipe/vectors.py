"""A general sentence encoder's vectors. Its sense of likeness keeps the models fit for questions of any kind."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor

from sentirank.training.fit import pretrained_encoder
from sentirank.training.packing import encode_packed, mean_state
from sentirank.training.recipe.material import Material
from sentirank.training.recipe.settings import SETTINGS
from sentirank.training.remembering import remembered

_TEXTS_PER_CALL = 64


def likened(material: Material) -> list[str]:
    """The unlabelled sentences whose vectors are learned too."""
    return [text for pool in material.pools.values() for text in pool[: round(SETTINGS["likened"] * len(pool))]]


def likeness_vectors(material: Material, texts: Iterable[str]) -> dict[str, Tensor]:
    return remembered(material.work / "vectors", texts, _vectors)


@torch.no_grad()
def _vectors(texts: Sequence[str]) -> Tensor:
    encoder, tokenizer = pretrained_encoder(SETTINGS["vectors"])
    tokenizer.no_padding()
    tokens = [encoding.ids for encoding in tokenizer.encode_batch_fast(list(texts))]
    starts = range(0, len(tokens), _TEXTS_PER_CALL)
    means = [mean_state(*encode_packed(encoder, tokens[start : start + _TEXTS_PER_CALL])) for start in starts]
    return torch.nn.functional.normalize(torch.cat(means))
