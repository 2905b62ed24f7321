"""Reading a catalogue's reviews again. The old opinions answer until all the new ones are ready."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from operator import attrgetter

from sqlalchemy import Connection

from sentirank.keeping import finding, packed
from sentirank.keeping.definitions import Definition, given_definition, stored_definition
from sentirank.keeping.jobs import AnalysisOptions, Job, analyse_batch, job_for, settings_of
from sentirank.keeping.workers import analysed_batches
from sentirank.reading.opinions import in_batches
from sentirank.store import catalogues
from sentirank.store.catalogues import StoredCatalogue
from sentirank.store.database import Database
from sentirank.store.next_analyses import Backlog, Unread
from sentirank.support.errors import SentiRankError
from sentirank.support.progress import progress
from sentirank.support.wording import Wording

log = logging.getLogger(__name__)
say = Wording("keeping")


def refresh(database: Database, name: str, analysis: AnalysisOptions) -> int:
    """Returns how many reviews got a new analysis."""
    finding.published(database, name)
    with database.exclusively(name):
        stored = finding.published(database, name)
        definition = stored_definition(stored) if analysis.domain is None else given_definition(analysis.domain)
        if definition.warning:
            log.warning(definition.warning)
        if (domain := definition.domain.name) != stored.domain_name:
            raise SentiRankError(say("catalogue.other_domain", name=name, was=stored.domain_name, domain=domain))
        count = read_again(database, stored, definition, job_for(stored, definition.domain, analysis), analysis.cluster)
        database.settle()
    packed.prepare(database, name)
    return count


def read_again(
    database: Database, stored: StoredCatalogue, definition: Definition, job: Job, cluster: str | None
) -> int:
    """The caller holds the catalogue's lock."""
    backlog = Backlog(stored.id, job.fingerprint)
    with database.read_transaction() as connection:
        total = backlog.count_unread(connection)
    with (
        analysed_batches(_batches(backlog, database.read_transaction), _texts, job, cluster) as batches,
        progress(say("refresh.progress"), total) as advance,
    ):
        for batch, read in batches:
            with database.write_transaction() as connection:
                backlog.keep(connection, batch, [read[each.text] for each in batch])
            advance(len(batch))
    with database.write_transaction() as connection:
        for batch in _batches(backlog, lambda: nullcontext(connection)):  # what programs wrote meanwhile
            backlog.keep(connection, batch, analyse_batch(job, _texts(batch)))
        count = backlog.swap(connection)
        catalogues.revise(connection, stored.id, fingerprint=job.fingerprint, **settings_of(definition, job))
    return count


def _batches(backlog: Backlog, transaction: Callable[[], AbstractContextManager[Connection]]) -> Iterator[list[Unread]]:
    def unread() -> Iterator[Unread]:
        after = 0
        while True:
            with transaction() as connection:
                page = backlog.unread(connection, after)
            if not page:
                return
            yield from page
            after = page[-1].row

    return in_batches(unread(), attrgetter("text"))


def _texts(batch: list[Unread]) -> list[str]:
    return [each.text for each in batch]
