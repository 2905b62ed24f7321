"""Making, finding, updating and removing catalogues."""

import logging
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sentirank.domain.domain import DEFINITION, Domain, functions_named
from sentirank.ingest.domains import domain_reference, find_domain
from sentirank.ingest.sheets import ImportOptions
from sentirank.ingest.source import open_source
from sentirank.keeping.importing import ImportResult, Job, Run, import_source
from sentirank.reading.analyser import chosen, fingerprint
from sentirank.reading.transformer import Accelerator
from sentirank.store import queries, writes
from sentirank.store.database import Database
from sentirank.support import registry
from sentirank.support.errors import NotFoundError, SentiRankError, unknown
from sentirank.support.wording import Wording

log = logging.getLogger(__name__)
say = Wording("keeping")

_NAME = re.compile(r"\w[\w .&'+-]{0,99}")
_SHADOW = "*{}"  # a catalogue's next analysis, unseen until it takes the name


@dataclass(frozen=True)
class AnalysisOptions:
    """How to read reviews. What is left as None stays as the catalogue has it."""

    domain: str | Path | None = None
    analyser: str | None = None
    model: str | None = None
    device: str = "cpu"
    cluster: str | None = None
    accelerator: Accelerator | None = None


def stored_row(database: Database, name: str) -> Any:
    if not _NAME.fullmatch(name.removeprefix(_SHADOW[0])):
        return None
    with database.read_transaction() as connection:
        return queries.find_catalogue(connection, name)


def job_for(row: Any, analysis: AnalysisOptions) -> Job:
    if analysis.domain is not None:
        domain = find_domain(analysis.domain)
    elif row is not None:
        domain = _stored_domain(row)
    else:
        known = ", ".join(sorted(registry.offered("domains")))
        raise SentiRankError(say("catalogue.needs_domain", known=known))
    keeps = row is not None and not (analysis.analyser or analysis.model)
    model = row.model if keeps else analysis.model
    if model and Path(model).expanduser().exists():
        model = str(Path(model).expanduser().resolve())
    choice = chosen(row.analyser if keeps else analysis.analyser, model, analysis.device, analysis.accelerator)
    return Job(domain, choice, fingerprint(domain, choice))


def current(database: Database, name: str) -> Job:
    """Make sure that the catalogue exists and is up to date. A domain's sample is made on first use."""
    row = stored_row(database, name)
    if row is None or not row.revision or name.startswith(_SHADOW[0]):
        _make_sample(database, name, unfinished=row is not None)
        row = stored_row(database, name)
    job = job_for(row, AnalysisOptions())
    if job.fingerprint != row.fingerprint:
        with database.exclusively(name):
            _bring_up_to_date(database, name, job, None)
    return job


def import_into(
    database: Database,
    name: str,
    items: Any,
    reviews: Any,
    analysis: AnalysisOptions,
    options: ImportOptions,
    fictional: bool = False,
) -> ImportResult:
    if not _NAME.fullmatch(name):
        raise SentiRankError(say("catalogue.bad_name", name=name))
    with database.exclusively(name):
        row = stored_row(database, name)
        if row is not None and row.fictional and not fictional:
            raise SentiRankError(say("catalogue.is_sample", name=name))
        job = job_for(row, analysis)
        if row is not None and row.revision and (was := row.definition["definition"]["name"]) != job.domain.name:
            raise SentiRankError(say("catalogue.other_domain", name=name, was=was, domain=job.domain.name))
        with database.read_transaction() as connection:
            stored = {item.id: item.name for item in queries.items(connection, row.id)} if row else {}
        with open_source(job.domain, items, reviews, options, stored) as source:
            if row is not None and row.revision:
                catalogue_id = _bring_up_to_date(database, name, job, analysis.cluster)
            else:
                catalogue_id = _unpublished(database, name, job, fictional)
            return import_source(database, catalogue_id, source, job, analysis.cluster)


def remove(database: Database, name: str) -> None:
    with database.exclusively(name), database.write_transaction() as connection:
        rows = [queries.find_catalogue(connection, each) for each in (name, _SHADOW.format(name))]
        if rows[0] is None:
            raise unknown("catalogue", name, [each["name"] for each in queries.catalogues(connection)])
        for row in filter(None, rows):
            writes.remove_catalogue(connection, row.id)


def _stored_domain(row: Any) -> Domain:
    if row.domain in registry.offered("domains") or (
        Path(row.domain).is_absolute() and Path(row.domain, DEFINITION).exists()
    ):
        return find_domain(row.domain)
    domain = Domain.from_json(row.definition)
    if functions_named(domain.definition):
        raise SentiRankError(say("catalogue.needs_python", name=row.name, folder=row.domain))
    return domain


def _make_sample(database: Database, name: str, unfinished: bool) -> None:
    domains = registry.offered("domains")
    sample = find_domain(name).sample if name in domains else None
    row = stored_row(database, name)
    if unfinished and row is not None and not row.fictional:
        raise NotFoundError(say("catalogue.unfinished", name=name))
    if sample is None:
        with database.read_transaction() as connection:
            raise unknown("catalogue", name, {*domains, *(each["name"] for each in queries.catalogues(connection))})
    items, reviews = (next(sample.glob(f"{kind}.*"), None) for kind in ("items", "reviews"))
    import_into(database, name, items, reviews, AnalysisOptions(name), ImportOptions(), fictional=True)


def _settings(job: Job, row: Any = None) -> dict[str, Any]:
    return {
        "domain": domain_reference(job.domain) if job.domain.folder else row.domain,
        "definition": job.domain.to_json(),
        "analyser": job.choice.name,
        "model": job.choice.model,
        "fingerprint": job.fingerprint,
    }


def _unpublished(database: Database, name: str, job: Job, fictional: bool, of: Any = None) -> int:
    """A catalogue that nobody sees yet. One left by an interrupted run is kept, if it still fits."""
    with database.write_transaction() as connection:
        row, settings = queries.find_catalogue(connection, name), _settings(job, of)
        if row is not None and row.fingerprint == job.fingerprint:
            writes.revise(connection, row.id, revision=0, **settings)
            return int(row.id)
        if row is not None:
            writes.remove_catalogue(connection, row.id)
        return writes.add_catalogue(connection, name=name, fictional=fictional, **settings)


def _bring_up_to_date(database: Database, name: str, job: Job, cluster: str | None) -> int:
    """Analyse every review again, beside the old analysis, then swap. The caller holds the lock."""
    while (row := stored_row(database, name)).fingerprint != job.fingerprint:
        log.warning(say("refresh.started", name=name))
        shadow = _unpublished(database, _SHADOW.format(name), job, row.fictional, row)
        run = Run(database, shadow, lambda _: None)
        with database.read_transaction() as connection:
            total = next(each["reviews"] for each in queries.catalogues(connection) if each["name"] == name)
            run.stage(enumerate(queries.reviews(connection, row.id)), total, job, cluster)
        with database.write_transaction() as connection:
            if queries.stamp(connection, name) == row.stamp:  # else it was written to meanwhile
                writes.copy_items(connection, row.id, shadow)
                writes.publish(connection, shadow, run.id, {})
                writes.remove_catalogue(connection, row.id)
                writes.revise(connection, shadow, name=name, revision=row.revision + 1)
    if any(getattr(row, key) != value for key, value in _settings(job, row).items()):
        with database.write_transaction() as connection:
            writes.revise(connection, row.id, **_settings(job, row))
    return int(row.id)
