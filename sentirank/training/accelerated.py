"""An exported model run by torch, for a GPU."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sentirank.reading.folders import read_config
from sentirank.reading.meaning import head_for
from sentirank.reading.model import Predictor
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording
from sentirank.training.fit import Learner

say = Wording("training")


def predictor(folder: Path, descriptions: Sequence[str], device: str) -> Predictor:
    learner = Learner(str(folder))
    learner.full_precision = True  # half precision would let a sentence's neighbours sway it
    try:
        learner.to(device)
    except (RuntimeError, AssertionError) as error:
        raise SentiRankError(say("fit.no_device", device=device)) from error
    return partial(learner.predict, descriptions=descriptions, evidence=head_for(read_config(folder)["sha256"]))
