"""What the model is asked to get right."""

import torch
from torch import Tensor
from torch.nn import functional

from sentirank.reading.model import MENTION, POLARITY
from sentirank.training.corpus import ABSENT, UNJUDGED

EXTRA_POLARITY_WEIGHT = 0.5  # polarity has one label for every few absent aspects, so it counts half as much again
UNMENTIONED_POLARITY_WEIGHT = 0.02  # `if_mentioned` needs a polarity even where the teacher finds no mention
TEMPERATURE = 1.5
_LEAST_CHANCE = 1e-12  # keeps logarithms finite


def row_probabilities(logits: Tensor, owners: Tensor) -> Tensor:
    """(rows, aspects, 5): each polarity, then ABSENT, for rows made of several sentences.

    Some sets label whole reviews. Treating sentences as independent gives the exact chance of
    each outcome under the rule that neutral yields, and positive with negative is conflict.
    """
    logits = logits.double()
    said = logits[..., MENTION, None].sigmoid() * logits[..., POLARITY].softmax(-1)
    positive, negative, _, conflict = said.unbind(-1)
    events = [said.sum(-1), positive + negative + conflict, positive + conflict, negative + conflict]
    missed = torch.log1p(-torch.stack(events, -1).clamp(max=1 - _LEAST_CHANCE))
    rows = missed.new_zeros(int(owners.max()) + 1, *missed.shape[1:]).index_add(0, owners, missed)
    silent, no_polar, no_praise, no_blame = rows.exp().unbind(-1)
    both = 1 - no_praise - no_blame + no_polar
    outcomes = [no_blame - no_polar, no_praise - no_polar, no_polar - silent, both, silent]
    return torch.stack(outcomes, -1).clamp(min=_LEAST_CHANCE)


def label_loss(logits: Tensor, owners: Tensor, labels: Tensor) -> Tensor:
    """Negative log likelihood of the rows' labels, per sentence."""
    chances = row_probabilities(logits, owners)
    picked = chances.gather(-1, labels.clamp(min=0)[..., None]).squeeze(-1).log()
    polarity = picked - chances[..., :ABSENT].sum(-1).log()
    total = (picked * (labels != UNJUDGED)).sum()
    total = total + EXTRA_POLARITY_WEIGHT * (polarity * ((labels != UNJUDGED) & (labels != ABSENT))).sum()
    return -total.float() / len(logits)


def teacher_loss(logits: Tensor, taught: Tensor) -> Tensor:
    """Cross-entropy with a teacher's softened logits, per sentence."""
    logits = logits / TEMPERATURE
    taught = taught / TEMPERATURE
    mentioned = taught[..., MENTION].sigmoid()
    detection = functional.binary_cross_entropy_with_logits(logits[..., MENTION], mentioned, reduction="sum")
    polarity = -(taught[..., POLARITY].softmax(-1) * logits[..., POLARITY].log_softmax(-1)).sum(-1)
    weight = (1 + EXTRA_POLARITY_WEIGHT) * mentioned + UNMENTIONED_POLARITY_WEIGHT
    return TEMPERATURE * (detection + (polarity * weight).sum()) / len(logits)
