"""Aspects of other things, which a domain's sentences do not mention.

A model that is only ever told of aspects that a thing has learns to hear the nearest one: "food" in a shoe's reviews.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import torch

from sentirank.reading.descriptions import full_description
from sentirank.training.corpus import Source
from sentirank.training.recipe.material import Material
from sentirank.training.recipe.vectors import likeness_vectors

# The greatest cosines that a stranger may have.
_WITH_AN_ASPECT, _WITH_A_SENTENCE = 0.3, 0.35
_WITH_ITS_TWINS = 0.55
_MOST_DOMAINS_WITH_TWINS = 0.15  # a price may be spoken of anywhere


def with_strangers(sources: Sequence[Source], material: Material) -> list[Source]:
    # Each domain's last aspect is the verdict on the whole, and "love it" is that for anything.
    aspects = [pair for source in sources for pair in list(source.aspects.items())[:-1]]
    described = [[full_description(*pair) for pair in source.aspects.items()] for source in sources]
    texts = [[row.text for row in source.rows] for source in sources]
    known = likeness_vectors(material, (text for some in described + texts for text in some))
    candidates = torch.stack([known[full_description(*pair)] for pair in aspects])

    def nearest(groups: list[list[str]]) -> torch.Tensor:
        """(groups, candidates)."""
        return torch.stack([(torch.stack([known[text] for text in some]) @ candidates.T).amax(0) for some in groups])

    by_aspect = nearest(described)
    is_particular = (by_aspect > _WITH_ITS_TWINS).float().mean(0) <= _MOST_DOMAINS_WITH_TWINS
    fits = is_particular & (by_aspect < _WITH_AN_ASPECT) & (nearest(texts) < _WITH_A_SENTENCE)
    return [
        replace(source, strangers=list(compress(aspects, own)))
        for source, own in zip(sources, fits.tolist(), strict=True)
    ]
