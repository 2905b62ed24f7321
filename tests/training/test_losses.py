from itertools import product

import torch

from sentirank.records.polarity import POLARITIES, combined
from sentirank.training.losses import row_probabilities


def test_a_rows_chances_follow_the_rule_that_combines_sentences():
    logits = torch.randn(3, 1, 5, generator=torch.Generator().manual_seed(0)).double()
    said = logits[:, 0, :1].sigmoid() * logits[:, 0, 1:].softmax(-1)
    each = torch.cat([said, 1 - said.sum(-1, keepdim=True)], -1)
    expected = torch.zeros(5).double()
    for outcomes in product(range(5), repeat=3):
        heard = [POLARITIES[outcome] for outcome in outcomes if outcome < 4]
        expected[POLARITIES.index(combined(heard)) if heard else 4] += each[range(3), outcomes].prod()
    assert torch.allclose(row_probabilities(logits, torch.zeros(3).long())[0, 0], expected)
