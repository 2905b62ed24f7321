"""The aspect model as it is trained: its network, its tokenizer and its learning rates."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer, BertConfig, BertModel
from transformers import logging as transformers_logging

from sentirank.reading.folders import SHIPPED, Exit, ModelConfig, read_config
from sentirank.reading.meaning import SentenceHead
from sentirank.reading.model import OUTPUTS, Model, Prediction, same_length_groups
from sentirank.reading.respelling import respelled
from sentirank.reading.runtime import CONFIG, TOKENIZER
from sentirank.records.meaning import VECTOR_SIZE
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording
from sentirank.training.corpus import Batch, Source
from sentirank.training.export import export, exported_weights
from sentirank.training.loop import Step, run_steps
from sentirank.training.losses import label_loss
from sentirank.training.network import Network, Reading

say = Wording("training")

LONGEST = 160  # tokens; sentences are cut shorter than this beforehand
_SENTENCES_PER_CALL = 128


class Learner(nn.Module):
    """A network with its tokenizer and the offsets that absorb each source's labelling habits."""

    full_precision = False

    def __init__(self, base: str, sources: Sequence[Source] = ()) -> None:
        """`base` is an exported SentiRank model, or an encoder that transformers can load."""
        super().__init__()
        torch.manual_seed(0)
        ours = Path(base, CONFIG).exists()
        self.network, self.tokenizer = _exported(Path(base)) if ours else _pretrained(base)
        self.facts = _inherited(Path(base)) if ours else {"domains": []}
        """What its model.json is to say, beside what the weights do."""
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(LONGEST)
        self.offset_rows: dict[tuple[str, str], int] = {}
        self.offsets = _offsets(torch.zeros(1, OUTPUTS))
        self.add_offsets(sources)
        self.extras = nn.ModuleDict()  # heads that only shape the encoder, and are not exported
        self.to("cuda" if torch.cuda.is_available() else "cpu")

    @property
    def device(self) -> torch.device:
        return self.offsets.weight.device

    def add_offsets(self, sources: Sequence[Source]) -> None:
        keys = [
            (source.name, aspect)
            for source in sources
            if not source.reference
            for aspect in [*source.aspects, *(f"#{name}" for name in source.fine)]
        ]
        known = self.offsets.weight.detach()
        self.offset_rows |= {key: row for row, key in enumerate(keys, len(known))}
        self.offsets = _offsets(torch.cat([known, known.new_zeros(len(keys), OUTPUTS)]))

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        plain = [respelled(text).replace("\u2019", "'") for text in texts]
        return [encoding.ids for encoding in self.tokenizer.encode_batch_fast(plain)]

    def require_exportable(self) -> None:
        config = self.network.encoder.config
        if config.model_type != "bert" or config.hidden_act != "gelu":
            raise SentiRankError(say("fit.not_exportable"))

    def export(self, folder: Path, sample: Sequence[str], domains: Iterable[str]) -> None:
        facts = self.facts | {"domains": sorted({*self.facts["domains"], *domains})}
        export(self.network, self.tokenizer, self.tokens(sample), facts, folder)

    def add_exit(self, exit: Exit) -> None:
        self.network.add_exit(exit["layers"])
        self.facts["exit"] = exit

    def read(self, sentences: Sequence[str], descriptions: Sequence[str]) -> Reading:
        with self.half_precision():
            reading: Reading = self.network(self.tokens(sentences), self.tokens(descriptions))
        return reading

    def drop_dropout(self) -> None:
        """Text that is seen once or twice cannot be learned by heart."""
        for module in self.network.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0.0

    def half_precision(self) -> AbstractContextManager[Any]:
        device = self.device.type
        native = device == "cuda" or (device == "cpu" and torch.cpu._is_avx512_bf16_supported())
        return torch.autocast(device, torch.bfloat16, enabled=native and not self.full_precision)

    def loss(self, batch: Batch, logits: Tensor | None = None) -> Tensor:
        """Against the batch's labels. With no `logits`, it reads the batch, and answers at its exit too."""
        if logits is None:
            read = self.read(batch.sentences, batch.descriptions)
            return self.loss(batch, read.logits) + (self.loss(batch, read.early.logits) if read.early else 0)
        rows = [self.offset_rows.get((batch.source, aspect), 0) for aspect in batch.aspects]
        offsets, owners, labels = (
            torch.tensor(part, device=logits.device) for part in (rows, batch.owners, batch.labels)
        )
        return label_loss(logits + self.offsets(offsets), owners, labels)

    def predict(
        self, sentences: Sequence[str], descriptions: Sequence[str], evidence: SentenceHead | None = None
    ) -> Prediction:
        """The counterpart of a thorough `Model.predict`."""
        self.eval()
        network, parts = self.network, []
        vectors = np.empty((len(sentences), VECTOR_SIZE), np.int8)
        with torch.no_grad(), self.half_precision():
            aspects = network.head.describe(*network.encode(self.tokens(descriptions)).part(slice(None)))
            for start in range(0, len(sentences), _SENTENCES_PER_CALL):
                tokens = self.tokens(sentences[start : start + _SENTENCES_PER_CALL])
                at_exit, last = network.encode_twice(tokens)
                meanings, cues = network.head.describe(*last.part(slice(None)))
                parts.append((network.head(*last.part(slice(None)), *aspects), meanings, cues.sum(1)))
                if evidence:
                    states = at_exit.states.float().cpu().numpy()
                    for rows in same_length_groups(tokens):
                        vectors[start:][rows] = evidence.vectors(states[rows, : len(tokens[rows[0]])])
        logits, all_meanings, all_cues = (torch.cat(each).float().cpu().numpy() for each in zip(*parts, strict=True))
        return Prediction(logits, all_meanings, all_cues, vectors if evidence else None)


def _offsets(rows: Tensor) -> nn.Embedding:
    """The first row is for the sources that have none, and stays zero."""
    return nn.Embedding(len(rows), OUTPUTS, padding_idx=0, _weight=rows)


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
    config = Model(folder).config
    network = Network(BertModel(BertConfig(**config["encoder"]), add_pooling_layer=False))
    if "exit" in config:
        network.add_exit(config["exit"]["layers"])
    weights, network.coded_words = exported_weights(folder)
    network.load_state_dict({name: weights[name] for name in network.state_dict()})
    return network, Tokenizer.from_file(str(folder / TOKENIZER))


def _inherited(folder: Path) -> dict[str, Any]:
    config = read_config(folder)
    facts = {key: value for key, value in config.items() if key in ("domains", *ModelConfig.__optional_keys__)}
    return facts | ({"from_shipped": True} if folder.resolve() == SHIPPED.resolve() else {})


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
    heads = [(head, max(5e-4, 3 * rate)) for head in (learner.network.head, learner.network.early) if head]
    return [*peaks, *heads, (learner.offsets, 1e-2), (learner.extras, 1.5e-3)]
