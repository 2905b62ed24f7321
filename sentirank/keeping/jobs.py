"""A job is a way of reading reviews: a domain, an analyser, and the fingerprint of the two."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from sentirank.domain.domain import Domain
from sentirank.keeping.definitions import Definition
from sentirank.reading import hub
from sentirank.reading.analyser import DEFAULT, Analyser, Choice, chosen, fingerprint, load_analyser
from sentirank.reading.opinions import analyse, in_batches
from sentirank.reading.transformer import Accelerator
from sentirank.records.opinion import Analysis
from sentirank.store.catalogues import StoredCatalogue
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("keeping")


@dataclass(frozen=True)
class AnalysisOptions:
    """How to read reviews. What is left as None stays as the catalogue has it."""

    domain: str | Path | None = None
    analyser: str | None = None
    model: str | None = None
    device: str = "cpu"
    cluster: str | None = None
    accelerator: Accelerator | None = None


@dataclass(frozen=True)
class Job:
    """What a worker needs in order to read reviews as this catalogue does."""

    domain: Domain
    choice: Choice
    fingerprint: str

    def __hash__(self) -> int:
        return hash((self.fingerprint, self.choice))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Job) and (self.fingerprint, self.choice) == (other.fingerprint, other.choice)


def job_for(stored: StoredCatalogue | None, domain: Domain, options: AnalysisOptions) -> Job:
    analyser, model = options.analyser, options.model
    if stored and not (analyser or model):
        analyser, model = stored.analyser, stored.model
    if model and Path(model).expanduser().exists():
        model = str(Path(model).expanduser().resolve())
    elif model and hub.is_hub_id(model) and analyser in (None, DEFAULT):
        model = hub.pinned(model)
    choice = chosen(analyser, model, options.device, options.accelerator)
    return Job(domain, choice, fingerprint(domain, choice))


def is_stale(stored: StoredCatalogue, domain: Domain) -> bool:
    """Whether a refresh would read any review anew. It downloads nothing, and a model that has gone is no fault."""
    if stored.model and hub.is_hub_id(stored.model) and not hub.cached(stored.model):
        return False
    try:
        return stored.fingerprint != fingerprint(domain, Choice(stored.analyser, stored.model))
    except SentiRankError:
        return False


def settings_of(definition: Definition, job: Job) -> dict[str, Any]:
    """What a catalogue remembers, so as to go on reading in the same way."""
    return {
        "domain": definition.reference,
        "definition": definition.domain.to_json(),
        "analyser": job.choice.name,
        "model": job.choice.model,
    }


def analyse_batch(job: Job, texts: list[str]) -> list[Analysis]:
    """The one task, run alike by the local thread and by a cluster's workers."""
    return analyse(_analyser(job), job.domain, texts) if texts else []


def analyse_texts(job: Job, texts: Iterable[str]) -> dict[str, Analysis]:
    read: dict[str, Analysis] = {}
    for batch in in_batches(dict.fromkeys(texts), str):
        read.update(zip(batch, analyse_batch(job, batch), strict=True))
    return read


@lru_cache(maxsize=8)
def _analyser(job: Job) -> Analyser:
    if fingerprint(job.domain, job.choice) != job.fingerprint:
        raise SentiRankError(say("cluster.other_model"))
    return load_analyser(job.domain, job.choice)
