"""The training loop. It saves its state as it goes, and a rerun takes up where it stopped."""

import logging
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from sentirank.support.wording import Wording

say = Wording("training")
log = logging.getLogger(__name__)
Step = TypeVar("Step")
SECONDS_BETWEEN_SAVES = 120


def run_steps(
    learner: nn.Module,
    peak_rates: Iterable[tuple[nn.Module, float]],
    steps: Sequence[Step],
    loss: Callable[[Step], Tensor],
    checkpoint: Path,
) -> None:
    """Run `steps`, or what `checkpoint` says is left of them. Each part of `learner` has its own learning rate."""
    groups = [{"params": list(part.parameters()), "peak": peak} for part, peak in peak_rates]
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
            log.info(say("fit.step", step=step + 1, steps=len(steps), loss=smoothed))
        if time.monotonic() - saved > SECONDS_BETWEEN_SAVES or step + 1 == len(steps):
            _save(learner, optimiser, step + 1, checkpoint)
            saved = time.monotonic()


def _save(learner: nn.Module, optimiser: torch.optim.Optimizer, done: int, path: Path) -> None:
    moments = {
        f"optimiser.{index}.{name}": value
        for index, state in optimiser.state_dict()["state"].items()
        for name, value in state.items()
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    state = {**learner.state_dict(), **moments, "done": torch.tensor(done)}
    save_file({name: value.contiguous() for name, value in state.items()}, partial)
    partial.replace(path)


def _restore(learner: nn.Module, optimiser: torch.optim.Optimizer, path: Path) -> int:
    saved = load_file(path)
    learner.load_state_dict({name: saved[name] for name in learner.state_dict()})
    state = optimiser.state_dict()
    for key, value in saved.items():
        if key.startswith("optimiser."):
            _, index, name = key.split(".")
            state["state"].setdefault(int(index), {})[name] = value
    optimiser.load_state_dict(state)
    return int(saved["done"])
