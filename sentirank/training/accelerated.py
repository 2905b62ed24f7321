"""An exported model run by torch, for a GPU."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from sentirank.reading.model import Prediction
from sentirank.support.errors import SentiRankError
from sentirank.training.fit import Learner


def reader(folder: Path, prompts: Sequence[str], device: str) -> Callable[[Sequence[str]], Prediction]:
    learner = Learner(str(folder))
    learner.full_precision = True  # half precision would let a sentence's neighbours sway it
    try:
        learner.to(device)
    except (RuntimeError, AssertionError) as error:
        raise SentiRankError(f"torch cannot use the device {device!r} here. Leave --device out.") from error
    return partial(learner.hear, descriptions=prompts)
