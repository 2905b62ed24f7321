"""Fine-tune on one domain's labelled text."""

import hashlib
import random
from pathlib import Path

from sentirank.domain.domain import Domain
from sentirank.reading.model import SHIPPED
from sentirank.records.labelled import Labelled
from sentirank.support.wording import Wording
from sentirank.training.card import TrainingSet, write_card
from sentirank.training.corpus import Source, epoch, sentences_of
from sentirank.training.fit import Learner, fit

say = Wording("training")

WORDS_PER_BATCH = 350
RATE = 8e-5
# The text on which the export is calibrated: some rows, and the descriptions of the first batches.
SAMPLE_ROWS = 500
SAMPLE_BATCHES = 5


def fine_tune(domain: Domain, rows: list[Labelled], out: Path, base: str | None, epochs: int, files: list[str]) -> None:
    source = Source(f"{domain.name}/given", domain.aspects, rows)
    rng = random.Random(0)
    steps = [batch for _ in range(epochs) for batch in epoch([source], WORDS_PER_BATCH, rng)]
    learner = Learner(base or str(SHIPPED))
    learner.require_exportable()
    # Named for its inputs, so that only the same run is ever resumed.
    checkpoint = out / f"checkpoint-{hashlib.sha256(repr((base, steps)).encode()).hexdigest()[:12]}.safetensors"
    fit(learner, steps, learner.loss, RATE, checkpoint)
    sample = [text for row in rng.sample(rows, min(len(rows), SAMPLE_ROWS)) for text in sentences_of(row.text)]
    learner.export(
        out, sample + [text for batch in steps[:SAMPLE_BATCHES] for text in batch.descriptions], [domain.name]
    )
    method = say("tuning.method", base=base or say("tuning.shipped"), epochs=epochs)
    given = TrainingSet(", ".join(files), len(rows), say("tuning.labelled_by"), say("tuning.terms"))
    write_card(out, method, [given], figures={}, failures=[])
    checkpoint.unlink()
