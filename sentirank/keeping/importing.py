"""An import: compare the files with the catalogue, read what is new, and make it all visible in one commit."""

import logging
import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from sentirank.ingest.sheets import ImportOptions
from sentirank.keeping import finding, history
from sentirank.keeping.contents import Contents, remember_items
from sentirank.keeping.definitions import EXPORTED, Definition, definition_beside, given_definition, stored_definition
from sentirank.keeping.jobs import AnalysisOptions, Job, analyse_texts, job_for, settings_of
from sentirank.keeping.planning import Files, Plan, planned
from sentirank.keeping.refreshing import read_again
from sentirank.keeping.result import ImportResult
from sentirank.keeping.rules import Rules
from sentirank.keeping.staging import Run, unread_texts
from sentirank.records.identity import UNNAMED
from sentirank.store import catalogues, imports, items, reviews
from sentirank.store.catalogues import StoredCatalogue
from sentirank.store.database import Database
from sentirank.support import registry
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

log = logging.getLogger(__name__)
say = Wording("keeping")

Confirm = Callable[[ImportResult], None]
"""Is shown what an import would do before it removes anything, and raises an error to stop it."""

_SOURCE = re.compile(r"\w[\w .&'+-]{0,59}")


def import_into(
    database: Database,
    name: str,
    files: Files,
    analysis: AnalysisOptions,
    rules: Rules,
    confirm: Confirm | None = None,
) -> ImportResult:
    finding.check_name(name)
    rules = _checked(rules, files)
    # Choosing comes before the lock too, so that a mistake in the command leaves no trace.
    _choose_domain(database, name, files, analysis)
    with nullcontext() if rules.dry_run else database.exclusively(name):
        stored, definition = _choose_domain(database, name, files, analysis)
        if definition.warning:
            log.warning(definition.warning)
        job = job_for(stored, definition.domain, analysis)
        with planned(database, name, _without_empty_exports(files), job, rules) as plan:
            if rules.dry_run:
                plan.report_skips()
                return plan.result()
            if confirm and (plan.items.removed or plan.reviews.changes.removed):
                confirm(plan.result())
            result = _carry_out(database, name, plan, settings_of(definition, job), analysis.cluster)
        _follow_up(database, name, stored, definition, job, analysis)
        database.settle()
    return result


def create(database: Database, name: str, domain: str | Path, currency: str | None) -> None:
    """A program may call this at every start, so it writes nothing if the catalogue is there already."""
    stored = finding.find(database, name)
    is_there = stored and stored.published and not stored.fictional and currency in (None, stored.currency)
    if not (stored and is_there and stored.domain == given_definition(domain).reference):
        import_into(
            database, name, Files(None, None, ImportOptions()), AnalysisOptions(domain), Rules(currency=currency)
        )


def write_at_once(database: Database, name: str, files: Files, rules: Rules) -> ImportResult:
    """A program's write: one transaction, which waits for no import."""
    stored = finding.writable(database, name)
    job = job_for(stored, stored_definition(stored).domain, AnalysisOptions())
    with planned(database, name, files, job, _checked(rules, files)) as plan:
        if rules.dry_run or not plan.changes_anything:
            plan.report_skips()
            return plan.result()
        read = analyse_texts(job, unread_texts(plan.reviews.writes))
        with database.write_transaction() as connection:
            contents = Contents(connection, name)
            if contents.catalogue is None or contents.catalogue.domain_name != stored.domain_name or not contents.stamp:
                raise SentiRankError(say("catalogue.removed_meanwhile", name=name))
            plan.renew(contents)
            run = Run(connection, contents.catalogue.id, job)
            run.stage_now(connection, plan.reviews.writes, read)
            result = _publish(connection, contents.catalogue, run, plan, {})
    database.settle()
    return result


def _carry_out(
    database: Database, name: str, plan: Plan, settings: dict[str, Any], cluster: str | None
) -> ImportResult:
    database.create()
    with database.write_transaction() as connection:
        stored = catalogues.find(connection, name)
        start = {"name": name, "fingerprint": plan.job.fingerprint, "fictional": False, **settings}
        run = Run(connection, stored.id if stored else catalogues.add(connection, **start), plan.job)
    run.stage(database, plan.reviews.writes, plan.reviews.changes.written, cluster)
    with database.write_transaction() as connection:
        contents = Contents(connection, name)
        assert contents.catalogue  # removing it takes the lock
        if plan.renew(contents):  # a program wrote meanwhile; what was staged is taken over
            run = Run(connection, run.catalogue_id, plan.job)
            run.stage_now(connection, plan.reviews.writes, {})
        result = _publish(connection, contents.catalogue, run, plan, settings)
        imports.drop_interrupted(connection, run.catalogue_id)
    return result


def _publish(
    connection: Connection, stored: StoredCatalogue, run: Run, plan: Plan, settings: dict[str, Any]
) -> ImportResult:
    plan.report_skips()
    result = replace(plan.result(), **reviews.census(connection, run.id)._asdict())
    if plan.incoming.has_items or plan.incoming.has_reviews or result.currency != stored.currency:
        items.save(connection, stored.id, run.id, plan.items.changed, plan.items.removed)
        reviews.retire(connection, run.id, plan.reviews.retired)
        history.record(connection, stored, run.id, result, plan.rules.by_program)
    fingerprint = plan.job.fingerprint
    if fingerprint != stored.fingerprint:
        fingerprint = catalogues.common_fingerprint(connection, stored.id) or fingerprint
    currency = result.currency or stored.currency
    stamp = catalogues.revise(connection, stored.id, currency=currency, fingerprint=fingerprint, **settings)
    remember_items(stamp, plan.items.outcome)
    return result


def _follow_up(
    database: Database,
    name: str,
    before: StoredCatalogue | None,
    definition: Definition,
    job: Job,
    analysis: AnalysisOptions,
) -> None:
    """Naming another analyser or model asks for every review to be read by it. Any other change is only reported."""
    after = finding.published(database, name)
    if before is None or after.fingerprint == job.fingerprint:
        return
    if (analysis.analyser or analysis.model) and (before.analyser, before.model) != (after.analyser, after.model):
        read_again(database, after, definition, job, analysis.cluster)
    else:
        log.warning(say("refresh.stale", name=name, argument=finding.as_argument(name)))


def _choose_domain(
    database: Database, name: str, files: Files, analysis: AnalysisOptions
) -> tuple[StoredCatalogue | None, Definition]:
    stored = finding.find(database, name)
    if stored and stored.fictional:
        raise SentiRankError(say("catalogue.is_stored_sample", name=name))
    if analysis.domain is not None:
        definition = given_definition(analysis.domain)
    elif stored:
        return stored, stored_definition(stored)
    elif beside := definition_beside(files.items or files.reviews if _are_paths(files) else None):
        definition = beside
    elif name in registry.offered("domains"):
        raise SentiRankError(say("catalogue.is_sample", name=name))
    else:
        raise SentiRankError(say("catalogue.needs_domain", known=", ".join(sorted(registry.offered("domains")))))
    if stored and stored.domain_name != definition.domain.name and not finding.is_blank(database, stored):
        raise SentiRankError(
            say("catalogue.other_domain", name=name, was=stored.domain_name, domain=definition.domain.name)
        )
    return stored, definition


def _checked(rules: Rules, files: Files) -> Rules:
    """Sources are told apart whatever their case, so that "Yelp" does not double "yelp"."""
    source = rules.source.strip().casefold()
    if rules.source != UNNAMED and not _SOURCE.fullmatch(source):
        raise SentiRankError(say("import.bad_source", source=rules.source))
    if files.options.item:
        rules = replace(rules, catalogue_ids=True, match_names=True)
    return replace(rules, source=source)


def _are_paths(files: Files) -> bool:
    return all(isinstance(each, str | Path | None) for each in (files.items, files.reviews))


def _without_empty_exports(files: Files) -> Files:
    """Any other empty file is a mistake, but a catalogue may well have had no reviews."""

    def rows(given: Any) -> Any:
        if isinstance(given, str | Path) and (path := Path(given)).suffix == ".jsonl" and path.is_file():
            return [] if path.stat().st_size == 0 and path.with_name(EXPORTED).exists() else given
        return given

    return replace(files, items=rows(files.items), reviews=rows(files.reviews))
