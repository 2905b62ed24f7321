"""Import: analyse what is new, stage it batch by batch, and make it all visible in one commit."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from sqlalchemy import Connection

from sentirank.domain.domain import Domain
from sentirank.ingest.source import Source
from sentirank.reading.analyser import Analyser, Choice, fingerprint, load_analyser
from sentirank.reading.opinions import analyse, in_batches
from sentirank.records.opinion import ENGLISH, Analysis
from sentirank.records.review import Review
from sentirank.store import queries, writes
from sentirank.store.database import Database
from sentirank.support.errors import SentiRankError, needs_extra
from sentirank.support.progress import progress
from sentirank.support.wording import Wording

say = Wording("keeping")

Submit = Callable[[list[str]], "Future[list[Analysis]]"]
Numbered = tuple[int, Review]


@dataclass(frozen=True)
class ImportResult:
    items: int
    reviews: int
    """Stored by this run. With `skipped`, it adds up to the rows read."""
    skipped: dict[str, int]
    columns: dict[str, str]
    item_columns: dict[str, str] = field(default_factory=dict)
    skipped_items: dict[str, int] = field(default_factory=dict)
    not_english: int = 0
    undated: int = 0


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


@lru_cache(maxsize=8)
def _analyser(job: Job) -> Analyser:
    if fingerprint(job.domain, job.choice) != job.fingerprint:
        raise SentiRankError(say("cluster.other_model"))
    return load_analyser(job.domain, job.choice)


def analyse_batch(job: Job, texts: list[str]) -> list[Analysis]:
    """The one task, run alike by the local thread and by a cluster's workers."""
    return analyse(_analyser(job), job.domain, texts) if texts else []


@contextmanager
def workers(job: Job, cluster: str | None) -> Iterator[tuple[Submit, int]]:
    """A way to hand out batches, and how many may be out at once."""
    if cluster is None:
        pool = ThreadPoolExecutor(1)  # the analyser spreads each batch over the cores itself
        try:
            yield (lambda texts: pool.submit(analyse_batch, job, texts)), 1
        finally:
            pool.shutdown(cancel_futures=True)
        return
    with needs_extra("cluster"):
        from distributed import Client, KilledWorker
    try:
        client = Client(cluster, timeout=15, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SentiRankError(say("cluster.no_scheduler", address=cluster)) from error
    with client:
        portable = Job(Domain.from_json(job.domain.to_json()), job.choice, job.fingerprint)
        submit = partial(client.submit, analyse_batch, portable, pure=False)
        try:
            yield submit, 2 * max(len(client.nthreads()), 1)
        except (KilledWorker, CancelledError, ModuleNotFoundError) as error:
            raise SentiRankError(say("cluster.failed", address=cluster, cause=type(error).__name__)) from error


class Run:
    """One import into one catalogue. The caller holds the catalogue's lock."""

    def __init__(self, database: Database, catalogue_id: int, on_duplicate: Callable[[int], None]) -> None:
        self._database, self._catalogue_id, self._on_duplicate = (database, catalogue_id, on_duplicate)
        self._out: set[str] = set()  # keys that are being analysed
        with database.write_transaction() as connection:
            self.id = writes.begin_import(connection, catalogue_id)

    def stage(self, reviews: Iterable[Numbered], total: int, job: Job, cluster: str | None = None) -> None:
        waiting: deque[tuple[list[Numbered], Future[list[Analysis]], int]] = deque()
        with workers(job, cluster) as (submit, most), progress(say("import.progress"), total) as advance:

            def finish_oldest() -> None:
                new, future, size = waiting.popleft()
                self._store(new, future.result())
                advance(size)

            for batch in in_batches(reviews, lambda each: each[1].text):
                with self._database.write_transaction() as connection:
                    new = self._unseen(connection, batch, self._out)
                waiting.append((new, submit([record.text for _, record in new]), len(batch)))
                if len(waiting) > most:
                    finish_oldest()
            while waiting:
                finish_oldest()

    def _unseen(self, connection: Connection, batch: Sequence[Numbered], claimed: set[str]) -> list[Numbered]:
        """Set duplicates aside, adopt what an interrupted run had staged, and return the rest."""
        stored = writes.stored_reviews(connection, self._catalogue_id, {record.key for _, record in batch})
        new, adopted, stale = [], {}, []
        for line, record in batch:
            row = stored.get(record.key)
            if record.key in claimed or record.key in adopted or (row and (row.published or row.import_id == self.id)):
                self._on_duplicate(line)
            elif row and same_review(row, record):
                adopted[record.key] = row.id
            else:
                stale += [record.key] if row else []
                claimed.add(record.key)
                new.append((line, record))
        writes.adopt(connection, self.id, adopted.values())
        writes.delete_reviews(connection, self._catalogue_id, "key", stale)
        return new

    def _store(self, new: list[Numbered], analyses: list[Analysis]) -> None:
        by_key = {record.key: analysis for (_, record), analysis in zip(new, analyses, strict=True)}
        with self._database.write_transaction() as connection:
            # Ask again: a program may have added one of them while it was being read.
            still_new = self._unseen(connection, new, set())
            writes.stage(connection, self._catalogue_id, self.id, [(r, by_key[r.key]) for _, r in still_new])
        self._out.difference_update(by_key)


def same_review(row: Any, record: Review) -> bool:
    return all(getattr(row, name) == value for name, value in record.stored_fields().items())


def result_of(source: Source, counts: tuple[int, int, int]) -> ImportResult:
    stored, not_english, undated = counts
    return ImportResult(
        items=len(source.roster.items),
        reviews=stored,
        skipped={"duplicate": 0, "empty": 0, **source.skipped},
        columns=source.review_columns,
        item_columns=source.item_columns,
        skipped_items=dict(source.skipped_items),
        not_english=not_english,
        undated=undated,
    )


def import_source(database: Database, catalogue_id: int, source: Source, job: Job, cluster: str | None) -> ImportResult:
    run = Run(database, catalogue_id, lambda line: source.skip_review(line, "duplicate"))
    run.stage(source.reviews(), source.review_count, job, cluster)
    with database.write_transaction() as connection:
        counts = queries.import_counts(connection, run.id, ENGLISH)
        writes.publish(connection, catalogue_id, run.id, source.roster.items)
        writes.forget_empty_imports(connection, catalogue_id)
    return result_of(source, counts)


def write_at_once(database: Database, name: str, source: Source, job: Job) -> ImportResult:
    """A program's write: one transaction, and a review with a known id replaces the stored one."""
    records: dict[str, Numbered] = {}
    for line, record in source.reviews():
        if earlier := records.get(record.source_id or record.key):
            source.skip_review(earlier[0], "duplicate")
        records[record.source_id or record.key] = (line, record)

    def changed(connection: Connection) -> tuple[int, list[Review]]:
        row = queries.find_catalogue(connection, name)
        if row is None or row.fingerprint != job.fingerprint:
            raise SentiRankError(say("catalogue.changed_meanwhile", name=name))
        stored = writes.stored_reviews(connection, row.id, [record.key for _, record in records.values()])
        return row.id, [
            record
            for _, record in records.values()
            if not ((old := stored.get(record.key)) and old.published and same_review(old, record))
        ]

    analyses: dict[str, Analysis] = {}

    def read(some: list[Review]) -> None:
        for texts in in_batches({record.text for record in some} - analyses.keys(), str):
            analyses.update(zip(texts, analyse_batch(job, texts), strict=True))

    with database.read_transaction() as connection:
        expected = changed(connection)[1]
    read(expected)
    with database.write_transaction() as connection:
        catalogue_id, new = changed(connection)
        read(new)  # nothing, unless another writer came between
        writes.delete_reviews(connection, catalogue_id, "source_id", [r.source_id for r in new if r.source_id])
        writes.delete_reviews(connection, catalogue_id, "key", [record.key for record in new])
        run = writes.begin_import(connection, catalogue_id)
        writes.stage(connection, catalogue_id, run, [(record, analyses[record.text]) for record in new])
        counts = queries.import_counts(connection, run, ENGLISH)
        writes.publish(connection, catalogue_id, run, source.roster.items)
    source.skipped["duplicate"] += len(records) - len(new)
    return result_of(source, counts)
