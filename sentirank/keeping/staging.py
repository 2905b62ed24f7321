"""Reading a plan's reviews, and storing them where no reader sees them yet."""

from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import Connection

from sentirank.keeping.jobs import Job, analyse_texts
from sentirank.keeping.planning.reviews import Write
from sentirank.keeping.workers import analysed_batches
from sentirank.reading.opinions import in_batches
from sentirank.records.opinion import Analysis
from sentirank.store import analyses, imports, items, reviews
from sentirank.store.database import Database
from sentirank.support.progress import progress
from sentirank.support.wording import Wording

say = Wording("keeping")


class Run:
    """One import into one catalogue, until it is published."""

    def __init__(self, connection: Connection, catalogue_id: int, job: Job) -> None:
        self.catalogue_id, self._job = catalogue_id, job
        self.id = imports.begin(connection, catalogue_id)

    def stage(self, database: Database, writes: Iterable[Write], total: int, cluster: str | None) -> None:
        """A commit for each batch, so that an interruption loses little."""
        with (
            analysed_batches(_batches(writes), unread_texts, self._job, cluster) as batches,
            progress(say("import.progress"), total) as advance,
        ):
            for batch, read in batches:
                with database.write_transaction() as connection:
                    self._store(connection, batch, read)
                advance(len(batch))

    def stage_now(self, connection: Connection, writes: Iterable[Write], read: Mapping[str, Analysis]) -> None:
        for batch in _batches(writes):
            self._store(connection, batch, read)

    def _store(self, connection: Connection, batch: Sequence[Write], read: Mapping[str, Analysis]) -> None:
        reviews.adopt(connection, self.catalogue_id, self.id, [write.staged for write in batch if write.staged])
        new = [write for write in batch if not write.staged]
        copied = analyses.by_text(
            connection, [write.same_text for write in new if write.same_text], self._job.fingerprint
        )
        # None is missing, unless another writer came between.
        missing = [
            write.review.text for write in new if write.review.text not in read and write.review.text not in copied
        ]
        known = {**copied, **read, **analyse_texts(self._job, missing)}
        item_rows = items.reserve(connection, self.catalogue_id, {write.review.item for write in new})
        owners = {"catalogue_id": self.catalogue_id, "import_id": self.id, "fingerprint": self._job.fingerprint}
        reviews.stage(connection, owners, item_rows, [(write.review, known[write.review.text]) for write in new])


def unread_texts(writes: Iterable[Write]) -> list[str]:
    return [write.review.text for write in writes if not (write.staged or write.same_text)]


def _batches(writes: Iterable[Write]) -> Iterable[list[Write]]:
    return in_batches(writes, lambda write: write.review.text)
