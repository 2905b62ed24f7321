"""Fine-tune on one domain's labelled text."""

import logging
import random
from pathlib import Path

from sentirank.domain.domain import Domain
from sentirank.reading.folders import MULTILINGUAL, SHIPPED
from sentirank.reading.language import language_of
from sentirank.records.labelled import Labelled
from sentirank.records.opinion import ENGLISH
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording
from sentirank.training.card import TrainingSet, write_card
from sentirank.training.corpus import Source, checksum_of, epoch, sentences_of
from sentirank.training.fit import Learner, fit
from sentirank.training.recipe.settings import SETTINGS

say = Wording("training")
log = logging.getLogger(__name__)

OPEN = "open"  # as a base, the backbone that the shipped model began as
WORDS_PER_BATCH = 350
RATE = 8e-5
RATE_FROM_BACKBONE = 1.5e-4
# The text on which the export is calibrated: some rows, and the descriptions of the first batches.
SAMPLE_ROWS = 500
SAMPLE_BATCHES = 5


def fine_tune(domain: Domain, rows: list[Labelled], out: Path, base: str | None, epochs: int, files: list[str]) -> None:
    base = SETTINGS["assistant"]["base"] if base == OPEN else base
    learner = Learner(base or str(SHIPPED))
    learner.require_exportable()
    rows = _readable(rows, {ENGLISH, *learner.facts.get("languages", ())})
    source = Source(f"{domain.name}/given", domain.aspects, rows)
    rng = random.Random(0)
    steps = [batch for _ in range(epochs) for batch in epoch([source], WORDS_PER_BATCH, rng)]
    checkpoint = out / f"checkpoint-{checksum_of([base, *steps])}.safetensors"
    fit(learner, steps, learner.loss, RATE if learner.facts["domains"] else RATE_FROM_BACKBONE, checkpoint)
    sample = [text for row in rng.sample(rows, min(len(rows), SAMPLE_ROWS)) for text in sentences_of(row.text)]
    learner.export(
        out, sample + [text for batch in steps[:SAMPLE_BATCHES] for text in batch.descriptions], [domain.name]
    )
    method = say("tuning.method", base=base or say("tuning.shipped"), epochs=epochs)
    given = TrainingSet(", ".join(files), len(rows), say("tuning.labelled_by"), say("tuning.terms"))
    write_card(out, method, [given], sections=[], failures=[])
    checkpoint.unlink()


def _readable(rows: list[Labelled], languages: set[str]) -> list[Labelled]:
    """The model will never be given text in another language."""
    kept = [row for row in rows if language_of(row.text) in languages]
    if len(kept) < len(rows):
        message = say("tuning.foreign_rows", count=len(rows) - len(kept), folder=SHIPPED / MULTILINGUAL)
        if not kept:
            raise SentiRankError(message)
        log.warning(message)
    return kept
