"""The training loop. It saves its state as it goes, and a rerun takes up where it stopped."""

import logging
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer, BertConfig, BertModel
from transformers import logging as transformers_logging

from sentirank.reading.model import CONFIG, OUTPUTS, TOKENIZER, Model, Prediction, read_config
from sentirank.support.errors import SentiRankError
from sentirank.training.corpus import Batch, Source
from sentirank.training.export import export, exported_weights
from sentirank.training.losses import label_loss
from sentirank.training.network import Network

log = logging.getLogger(__name__)
Step = TypeVar("Step")
SECONDS_BETWEEN_SAVES = 300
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
            raise SentiRankError(
                "Only BERT encoders can be exported. Try --base sentence-transformers/all-MiniLM-L6-v2."
            )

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

    def hear(self, sentences: Sequence[str], descriptions: Sequence[str]) -> Prediction:
        """The counterpart of `Model.hear`."""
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
    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    try:
        # Without dropout there, attention runs as one fused kernel.
        encoder = AutoModel.from_pretrained(
            name, attention_probs_dropout_prob=0.0, add_pooling_layer=False, dtype=torch.float32, use_safetensors=True
        )
        return Network(encoder), AutoTokenizer.from_pretrained(name).backend_tokenizer
    except (OSError, TypeError, ValueError) as error:
        raise SentiRankError(f"{name} is no BERT-like encoder in a folder or on the hub. Check the name.") from error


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
    groups = _parameter_groups(learner, rate, frozen_layers)
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    done = _restore(learner, optimiser, checkpoint) if checkpoint.exists() else 0
    learner.train()
    saved, smoothed = time.monotonic(), 0.0
    for step in range(done, len(steps)):
        progress = (step + 1) / len(steps)
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(progress / 0.05, (1.01 - progress) / 0.96)
        value = loss(steps[step])
        value.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(learner.parameters(), 2.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        smoothed += (value.item() - smoothed) / min(step - done + 1, 50)
        if step % 25 == 0:
            log.info("step %d of %d, loss %.3f", step + 1, len(steps), smoothed)
        if time.monotonic() - saved > SECONDS_BETWEEN_SAVES or step + 1 == len(steps):
            _save(learner, optimiser, step + 1, checkpoint)
            saved = time.monotonic()


def _parameter_groups(learner: Learner, rate: float, frozen_layers: int) -> list[dict[str, Any]]:
    encoder = learner.network.encoder
    layers = encoder.encoder.layer
    for part in [encoder.embeddings, *layers[:frozen_layers]]:
        part.requires_grad_(False)
    # Lower layers move less: they hold the general English that unseen domains rely on.
    peaks = [(layer, rate * 0.92**depth) for depth, layer in enumerate(layers[frozen_layers:][::-1])]
    peaks += [(learner.network.head, max(5e-4, 3 * rate)), (learner.offsets, 1e-2)]
    return [{"params": list(part.parameters()), "peak": peak} for part, peak in peaks]


def _save(learner: Learner, optimiser: torch.optim.Optimizer, done: int, path: Path) -> None:
    moments = {
        f"optimiser.{index}.{name}": value
        for index, state in optimiser.state_dict()["state"].items()
        for name, value in state.items()
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    save_file({**learner.state_dict(), **moments, "done": torch.tensor(done)}, partial)
    partial.replace(path)


def _restore(learner: Learner, optimiser: torch.optim.Optimizer, path: Path) -> int:
    saved = load_file(path)
    learner.load_state_dict({name: saved[name] for name in learner.state_dict()})
    state = optimiser.state_dict()
    for key, value in saved.items():
        if key.startswith("optimiser."):
            _, index, name = key.split(".")
            state["state"].setdefault(int(index), {})[name] = value
    optimiser.load_state_dict(state)
    return int(saved["done"])
