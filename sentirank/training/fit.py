"""The aspect model as it is trained: its network, its tokenizer and its learning rates."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer, BertConfig, BertModel
from transformers import logging as transformers_logging

from sentirank.reading.model import OUTPUTS, Model, Prediction, read_config
from sentirank.reading.runtime import CONFIG, TOKENIZER
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording
from sentirank.training.corpus import Batch, Source
from sentirank.training.export import export, exported_weights
from sentirank.training.loop import Step, run_steps
from sentirank.training.losses import label_loss
from sentirank.training.network import Network

say = Wording("training")

LONGEST = 160  # tokens; sentences are cut shorter than this beforehand


class Learner(nn.Module):
    """A network with its tokenizer and the offsets that absorb each source's labelling habits."""

    full_precision = False

    def __init__(self, base: str, sources: Sequence[Source] = ()) -> None:
        """`base` is an exported SentiRank model, or an encoder that transformers can load."""
        super().__init__()
        torch.manual_seed(0)
        ours = Path(base, CONFIG).exists()
        self.network, self.tokenizer = _exported(Path(base)) if ours else _pretrained(base)
        self.trained_on: list[str] = read_config(Path(base))["domains"] if ours else []
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(LONGEST)
        keys = [
            (source.name, aspect)
            for source in sources
            if not source.reference
            for aspect in [*source.aspects, *(f"#{name}" for name in source.fine)]
        ]
        self.offset_rows = {key: row for row, key in enumerate(keys, 1)}
        self.offsets = nn.Embedding(len(keys) + 1, OUTPUTS, padding_idx=0)
        nn.init.zeros_(self.offsets.weight)
        self.to("cuda" if torch.cuda.is_available() else "cpu")

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        plain = [text.replace("\u2019", "'") for text in texts]
        return [encoding.ids for encoding in self.tokenizer.encode_batch_fast(plain)]

    def require_exportable(self) -> None:
        config = self.network.encoder.config
        if config.model_type != "bert" or config.hidden_act != "gelu":
            raise SentiRankError(say("fit.not_exportable"))

    def export(self, folder: Path, sample: Sequence[str], domains: Iterable[str]) -> None:
        export(self.network, self.tokenizer, self.tokens(sample), sorted({*self.trained_on, *domains}), folder)

    def forward(self, sentences: Sequence[str], descriptions: Sequence[str]) -> Tensor:
        with self.half_precision():
            logits: Tensor = self.network(self.tokens(sentences), self.tokens(descriptions))
        return logits

    def half_precision(self) -> AbstractContextManager[Any]:
        device = self.offsets.weight.device.type
        native = device == "cuda" or (device == "cpu" and torch.cpu._is_avx512_bf16_supported())
        return torch.autocast(device, torch.bfloat16, enabled=native and not self.full_precision)

    def loss(self, batch: Batch, logits: Tensor | None = None) -> Tensor:
        if logits is None:
            logits = self(batch.sentences, batch.descriptions)
        rows = [self.offset_rows.get((batch.source, aspect), 0) for aspect in batch.aspects]
        offsets, owners, labels = (
            torch.tensor(part, device=logits.device) for part in (rows, batch.owners, batch.labels)
        )
        return label_loss(logits + self.offsets(offsets), owners, labels)

    def predict(self, sentences: Sequence[str], descriptions: Sequence[str]) -> Prediction:
        """The counterpart of `Model.predict`."""
        self.eval()
        network, parts = self.network, []
        with torch.no_grad(), self.half_precision():
            aspects = network.head.describe(*network.encode(self.tokens(descriptions)).part(slice(None)))
            for start in range(0, len(sentences), 128):
                encoded = network.encode(self.tokens(sentences[start : start + 128])).part(slice(None))
                meanings, cues = network.head.describe(*encoded)
                parts.append((network.head(*encoded, *aspects), meanings, cues.sum(1)))
        return Prediction(*(torch.cat(each).float().cpu().numpy() for each in zip(*parts, strict=True)))


def _pretrained(name: str) -> tuple[Network, Tokenizer]:
    encoder, tokenizer = pretrained_encoder(name)
    return Network(encoder), tokenizer


def pretrained_encoder(name: str) -> tuple[Any, Tokenizer]:
    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    try:
        # Without dropout there, attention runs as one fused kernel.
        encoder = AutoModel.from_pretrained(
            name, attention_probs_dropout_prob=0.0, add_pooling_layer=False, dtype=torch.float32, use_safetensors=True
        )
        return encoder, AutoTokenizer.from_pretrained(name).backend_tokenizer
    except (OSError, TypeError, ValueError) as error:
        raise SentiRankError(say("fit.no_encoder", name=name)) from error


def _exported(folder: Path) -> tuple[Network, Tokenizer]:
    network = Network(BertModel(BertConfig(**Model(folder).config["encoder"]), add_pooling_layer=False))
    weights = exported_weights(folder)
    network.load_state_dict({name: weights[name] for name in network.state_dict()})
    return network, Tokenizer.from_file(str(folder / TOKENIZER))


def fit(
    learner: Learner,
    steps: Sequence[Step],
    loss: Callable[[Step], Tensor],
    rate: float,
    checkpoint: Path,
    frozen_layers: int = 0,
) -> None:
    """Run `steps`, or what `checkpoint` says is left of them."""
    run_steps(learner, _peak_rates(learner, rate, frozen_layers), steps, loss, checkpoint)


def _peak_rates(learner: Learner, rate: float, frozen_layers: int) -> list[tuple[nn.Module, float]]:
    encoder = learner.network.encoder
    layers = encoder.encoder.layer
    for part in [encoder.embeddings, *layers[:frozen_layers]]:
        part.requires_grad_(False)
    # Lower layers move less: they hold the general English that unseen domains rely on.
    peaks = [(layer, rate * 0.92**depth) for depth, layer in enumerate(layers[frozen_layers:][::-1])]
    return [*peaks, (learner.network.head, max(5e-4, 3 * rate)), (learner.offsets, 1e-2)]
