"""An import: compare the files with the catalogue, read what is new, and make it all visible in one commit."""

import logging
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from sentirank.ingest.sheets import ImportOptions
from sentirank.keeping import finding, packed, publishing
from sentirank.keeping.definitions import Definition, given_definition, stored_definition
from sentirank.keeping.jobs import AnalysisOptions, Job, job_for, settings_of
from sentirank.keeping.planning.plan import Files, planned
from sentirank.keeping.preparing import checked, choose_domain, without_empty_exports
from sentirank.keeping.refreshing import read_again
from sentirank.keeping.result import ImportResult
from sentirank.keeping.rules import Rules
from sentirank.store.catalogues import StoredCatalogue
from sentirank.store.database import Database
from sentirank.support.wording import Wording

log = logging.getLogger(__name__)
say = Wording("keeping")

Confirm = Callable[[ImportResult], None]
"""Is shown what an import would do before it removes anything, and raises an error to stop it."""


def import_into(
    database: Database,
    name: str,
    files: Files,
    analysis: AnalysisOptions,
    rules: Rules,
    confirm: Confirm | None = None,
) -> ImportResult:
    finding.check_name(name)
    rules = checked(rules, files)
    # Choosing comes before the lock too, so that a mistake in the command leaves no trace.
    choose_domain(database, name, files, analysis)
    with nullcontext() if rules.dry_run else database.exclusively(name):
        stored, definition = choose_domain(database, name, files, analysis)
        if definition.warning:
            log.warning(definition.warning)
        job = job_for(stored, definition.domain, analysis)
        with planned(database, name, without_empty_exports(files), job, rules) as plan:
            if rules.dry_run:
                plan.report_skips()
                return plan.result()
            if confirm and (plan.items.removed or plan.reviews.changes.removed):
                confirm(plan.result())
            result = publishing.batch_by_batch(database, name, plan, settings_of(definition, job), analysis.cluster)
        _follow_up(database, name, stored, definition, job, analysis)
        database.settle()
    packed.prepare(database, name)
    return result


def create(database: Database, name: str, domain: str | Path, currency: str | None) -> None:
    """A program may call this at every start, so it writes nothing if the catalogue is there already."""
    stored = finding.find(database, name)
    if stored and stored.published and not stored.fictional:
        is_as_asked = stored.domain == given_definition(domain).reference and currency in (None, stored.currency)
        if is_as_asked:
            return
    import_into(database, name, Files(None, None, ImportOptions()), AnalysisOptions(domain), Rules(currency=currency))


def write_at_once(database: Database, name: str, files: Files, rules: Rules) -> ImportResult:
    """A program's write: one transaction, which waits for no import."""
    stored = finding.writable(database, name)
    job = job_for(stored, stored_definition(stored).domain, AnalysisOptions())
    with planned(database, name, files, job, checked(rules, files)) as plan:
        if rules.dry_run or not plan.result().changed_anything:
            plan.report_skips()
            return plan.result()
        result = publishing.in_one_transaction(database, name, plan)
    database.settle()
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
