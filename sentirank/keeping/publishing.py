"""Carrying a plan out. Whichever way its reviews were staged, it all becomes visible in one commit."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from sentirank.keeping import history
from sentirank.keeping.jobs import analyse_texts
from sentirank.keeping.planning.contents import Contents, remember_items
from sentirank.keeping.planning.plan import Plan
from sentirank.keeping.result import ImportResult
from sentirank.keeping.staging import Run, unread_texts
from sentirank.store import catalogues, imports, items, reviews
from sentirank.store.catalogues import StoredCatalogue
from sentirank.store.database import Database
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("keeping")


def in_one_transaction(database: Database, name: str, plan: Plan) -> ImportResult:
    read = analyse_texts(plan.job, unread_texts(plan.reviews.writes))
    with database.write_transaction() as connection:
        contents = Contents(connection, name)
        stored = contents.catalogue
        if not (stored and stored.published and stored.domain_name == plan.job.domain.name):
            raise SentiRankError(say("catalogue.removed_meanwhile", name=name))
        plan.renew(contents)
        run = Run(connection, stored.id, plan.job)
        run.stage_now(connection, plan.reviews.writes, read)
        return _publish(connection, stored, run, plan, {})


def batch_by_batch(
    database: Database, name: str, plan: Plan, settings: dict[str, Any], cluster: str | None
) -> ImportResult:
    """The caller holds the catalogue's lock. `settings` are how it is to read reviews from now on."""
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
