import pytest
import torch
from tokenizers import Tokenizer
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from sentirank.reading.folders import SHIPPED


@pytest.fixture
def make_encoder(tmp_path):
    """An untrained one of two layers, with a shipped model's tokenizer."""
    torch.set_num_threads(1)  # on so small a model, threads only wait for each other

    def make(name, like=SHIPPED, width=32):
        torch.manual_seed(0)
        tokenizer = Tokenizer.from_file(str(like / "tokenizer.json"))
        sizes = {"hidden_size": width, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
        BertModel(BertConfig(vocab_size=tokenizer.get_vocab_size(), **sizes)).save_pretrained(tmp_path / name)
        PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(tmp_path / name)
        return str(tmp_path / name)

    return make


@pytest.fixture
def tiny_encoder(make_encoder):
    return make_encoder("tiny")
