import pytest
import torch
from transformers import BertConfig, BertModel, RobertaConfig, RobertaModel

from sentirank.training.packing import encode_packed

SIZES = {"vocab_size": 50, "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 64}
TEXTS = [[3 + (start + n) % 40 for n in range(length)] for start, length in enumerate([5, 60, 1, 17, 17, 30, 9])]


@pytest.mark.parametrize(("model", "config"), [(BertModel, BertConfig), (RobertaModel, RobertaConfig)])
def test_packed_texts_get_the_states_that_the_library_gives_each_alone(model, config):
    torch.manual_seed(0)
    encoder = model(config(**SIZES, initializer_range=0.3)).eval()
    states, mask = encode_packed(encoder, TEXTS)
    assert mask.sum(1).tolist() == [len(text) for text in TEXTS]
    for text, own in zip(TEXTS, states, strict=True):
        alone = encoder(torch.tensor([text])).last_hidden_state[0]
        torch.testing.assert_close(own[: len(text)], alone, atol=1e-4, rtol=0)


def test_dropout_differs_from_step_to_step():
    encoder = BertModel(BertConfig(**SIZES)).train()
    encoder.embeddings.eval()
    assert not torch.equal(encode_packed(encoder, TEXTS)[0], encode_packed(encoder, TEXTS)[0])
