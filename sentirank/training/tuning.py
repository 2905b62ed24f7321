"""Fine-tune on one domain's labelled text."""

import hashlib
import random
from pathlib import Path

from sentirank.domain.domain import Domain
from sentirank.reading.model import SHIPPED
from sentirank.records.labelled import Labelled
from sentirank.training.card import write_card
from sentirank.training.corpus import Source, epoch, sentences_of
from sentirank.training.fit import Learner, fit

WORDS_PER_BATCH = 350
RATE = 8e-5


def fine_tune(domain: Domain, rows: list[Labelled], out: Path, base: str | None, epochs: int, files: list[str]) -> None:
    source = Source(f"{domain.name}/given", domain.aspects, rows)
    rng = random.Random(0)
    steps = [batch for _ in range(epochs) for batch in epoch([source], WORDS_PER_BATCH, rng)]
    learner = Learner(base or str(SHIPPED))
    learner.require_exportable()
    # Named for its inputs, so that only the same run is ever resumed.
    checkpoint = out / f"checkpoint-{hashlib.sha256(repr((base, steps)).encode()).hexdigest()[:12]}.safetensors"
    fit(learner, steps, learner.loss, RATE, checkpoint)
    sample = [text for row in rng.sample(rows, min(len(rows), 500)) for text in sentences_of(row.text)]
    learner.export(out, sample + [text for batch in steps[:5] for text in batch.descriptions], [domain.name])
    method = f"Fine-tuned from {base or 'the shipped SentiRank model, whose terms apply too'}, for {epochs} epochs."
    write_card(out, method, [(", ".join(files), len(rows), "given by whoever trained it", "theirs")], [], [])
    checkpoint.unlink()
