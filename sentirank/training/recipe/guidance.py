"""Learning from teachers as well as from labels."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor, nn

from sentirank.training.corpus import Batch
from sentirank.training.fit import Learner
from sentirank.training.losses import teacher_loss
from sentirank.training.packing import mean_state
from sentirank.training.recipe.material import Material

LIKENESS = "likeness"  # among a learner's extras: from the exit's states to the vector teacher's

Logits = dict[str, dict[str, Tensor]]
"""By domain, then by sentence: (the domain's aspects, OUTPUTS)."""


@dataclass
class Guidance:
    logits: Logits
    label_share: float  # of the loss on a labelled sentence that a teacher has read too
    vectors: dict[str, Tensor] = field(default_factory=dict)
    likeness_weight: float = 0.0

    def prepare(self, learner: Learner) -> None:
        """Give it the head that learns the vectors."""
        if self.vectors:
            add_likeness_head(learner, len(next(iter(self.vectors.values()))))

    def loss(self, learner: Learner, batch: Batch) -> Tensor:
        read = learner.read(batch.sentences, batch.descriptions)
        loss = self._taught(learner, batch, read.logits)
        if read.early:
            imitation = teacher_loss(read.early.logits, read.logits.detach())
            loss = loss + (self._taught(learner, batch, read.early.logits) + imitation) / 2
            if rows := _known(batch.sentences, self.vectors):
                means = mean_state(read.early.states, read.early.mask)[rows]
                unlike = unlikeness(learner, means, torch.stack([self.vectors[batch.sentences[row]] for row in rows]))
                loss = loss + self.likeness_weight * unlike.sum() / len(batch.sentences)
        return loss

    def _taught(self, learner: Learner, batch: Batch, logits: Tensor) -> Tensor:
        known = self.logits.get(batch.domain, {})
        if not (rows := _known(batch.sentences, known)):
            return learner.loss(batch, logits)
        # The teacher's view also covers the aspects that a set left unjudged.
        theirs = torch.stack([known[batch.sentences[row]] for row in rows]).to(logits.device)
        imitation = teacher_loss(logits[rows, : theirs.shape[1]], theirs)
        if not batch.labels:
            return imitation
        return torch.lerp(learner.loss(batch, logits), imitation, (1 - self.label_share) * len(rows) / len(logits))


def add_likeness_head(learner: Learner, vector_size: int) -> None:
    if LIKENESS not in learner.extras:
        learner.extras[LIKENESS] = nn.Linear(len(learner.network.word_centre), vector_size, device=learner.device)


def unlikeness(learner: Learner, means: Tensor, vectors: Tensor) -> Tensor:
    """For each text, how far its mean state at the exit is from giving the teacher's vector."""
    own = learner.extras[LIKENESS](means.float())
    return 1 - nn.functional.cosine_similarity(own, vectors.to(own.device))


def _known(sentences: Sequence[str], known: Mapping[str, Tensor]) -> list[int]:
    return [row for row, sentence in enumerate(sentences) if sentence in known]


def sentences_by_domain(material: Material, batches: Iterable[Batch]) -> dict[str, list[str]]:
    """Those of the built-in domains, which teachers know."""
    sentences: dict[str, list[str]] = {name: [] for name in material.domains}
    for batch in batches:
        sentences.get(batch.domain, []).extend(batch.sentences)
    return sentences
