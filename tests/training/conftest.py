import pytest
import torch
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from sentirank.reading.model import SHIPPED


@pytest.fixture
def tiny_encoder(tmp_path):
    torch.set_num_threads(1)  # on so small a model, threads only wait for each other
    torch.manual_seed(0)
    BertModel(
        BertConfig(hidden_size=32, num_hidden_layers=2, num_attention_heads=2, intermediate_size=64)
    ).save_pretrained(tmp_path / "tiny")
    PreTrainedTokenizerFast(tokenizer_file=str(SHIPPED / "tokenizer.json")).save_pretrained(tmp_path / "tiny")
    return str(tmp_path / "tiny")
