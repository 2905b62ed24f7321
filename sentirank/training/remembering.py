"""What a slow model says of each text, kept on disk so that a rerun asks only about new ones."""

import json
import logging
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor

from sentirank.support.wording import Wording

say = Wording("training")
log = logging.getLogger(__name__)

_TEXTS_PER_FILE = 4096


def remembered(
    folder: Path, texts: Iterable[str], compute: Callable[[list[str]], Sequence[Tensor] | Tensor]
) -> dict[str, Tensor]:
    folder.mkdir(parents=True, exist_ok=True)
    known = {text: value for part in folder.glob("*.safetensors") for text, value in _load(part).items()}
    wanted = list(dict.fromkeys(texts))
    new = [text for text in wanted if text not in known]
    for start in range(0, len(new), _TEXTS_PER_FILE):
        log.info(say("recipe.labelling", what=folder.name, start=start, count=len(new)))
        some = new[start : start + _TEXTS_PER_FILE]
        computed = dict(zip(some, compute(some), strict=True))
        _save(computed, folder / f"{len(known)}.safetensors")
        known |= computed
    return {text: known[text] for text in wanted}


def _save(values: dict[str, Tensor], path: Path) -> None:
    tensors = {"values": torch.cat(list(values.values())), "sizes": torch.tensor([*map(len, values.values())])}
    partial = path.with_suffix(".partial")
    save_file(tensors, partial, {"texts": json.dumps(list(values))})
    partial.replace(path)


def _load(path: Path) -> dict[str, Tensor]:
    with safe_open(path, "pt") as saved:
        values = saved.get_tensor("values").split(saved.get_tensor("sizes").tolist())
        return dict(zip(json.loads(saved.metadata()["texts"]), values, strict=True))
