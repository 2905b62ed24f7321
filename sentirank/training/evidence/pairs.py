"""All the questions and sentences that evidence is learned from, with the teacher's vector of each."""

from itertools import chain

import torch

from sentirank.training.evidence.examples import Block, own_blocks, real_blocks, unlabelled
from sentirank.training.evidence.settings import SETTINGS
from sentirank.training.recipe.material import Material
from sentirank.training.recipe.vectors import likeness_vectors


class Pairs:
    def __init__(self, material: Material) -> None:
        self.own: list[Block] = own_blocks(chain(*material.pools.values()))
        self.real: list[Block] = list(real_blocks(material.data)) if material.allows("questions") else []
        self.sentences, self.phrases = unlabelled(
            material.reviews(), SETTINGS["unlabelled_sentences"], SETTINGS["unlabelled_phrases"]
        )
        paired = [text for block in self.own + self.real for text in block.questions + block.sentences]
        vectors = likeness_vectors(material, [*self.sentences, *self.phrases, *paired])
        self.texts = list(vectors)
        self.teacher = torch.stack(list(vectors.values()))
