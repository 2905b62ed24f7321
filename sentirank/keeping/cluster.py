"""Reading on a Dask cluster. Dask itself would wait for ever for a worker that can run the task."""

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from sentirank.domain.domain import Domain
from sentirank.keeping.edition import edition
from sentirank.keeping.jobs import Job
from sentirank.records.opinion import Analysis
from sentirank.support.errors import SentiRankError, needs_extra
from sentirank.support.wording import Wording

say = Wording("keeping")

PATIENCE_SECONDS = 20  # for a worker, while there is none
_ANSWER_SECONDS = 20  # for the scheduler, or a worker, to answer
_LOOK_UP_SECONDS = 2  # while a batch is out, how often to look whether any worker is left
_BATCHES_PER_WORKER = 2

Submit = Callable[[list[str]], Callable[[], list[Analysis]]]
"""Hands texts out, and returns a way to wait for their analyses."""


@contextmanager
def cluster_workers(job: Job, address: str) -> Iterator[tuple[Submit, int]]:
    with needs_extra("cluster"):
        from distributed import Client, KilledWorker
    try:
        client = Client(address, timeout=_ANSWER_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SentiRankError(say("cluster.no_scheduler", address=address)) from error
    with client:
        cluster = _Cluster(client, address, job)
        try:
            yield cluster.submit, _BATCHES_PER_WORKER * cluster.check()
        except (KilledWorker, CancelledError) as error:
            raise SentiRankError(say("cluster.failed", address=address, cause=type(error).__name__)) from error


class _Cluster:
    def __init__(self, client: Any, address: str, job: Job) -> None:
        self._client, self._address = client, address
        self._job = pickle.dumps(Job(Domain.from_json(job.domain.to_json()), job.choice, job.fingerprint))
        self._checked: set[str] = set()

    def check(self) -> int:
        """Make sure that there are workers, and that all run this SentiRank. Returns how many."""
        try:
            self._client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except TimeoutError as error:
            raise SentiRankError(say("cluster.no_workers", address=self._address, seconds=PATIENCE_SECONDS)) from error
        try:
            present = set(self._client.nthreads(callback_timeout=_ANSWER_SECONDS))
            if new := sorted(present - self._checked):
                self._compare(new)
        except OSError as error:  # which a timeout is too
            raise SentiRankError(say("cluster.failed", address=self._address, cause=type(error).__name__)) from error
        return max(len(present), 1)

    def submit(self, texts: list[str]) -> Callable[[], list[Analysis]]:
        future = self._client.submit(_task(), edition(), self._job, texts, pure=False)

        def result() -> list[Analysis]:
            while True:
                try:
                    analyses = future.result(timeout=_LOOK_UP_SECONDS)
                except TimeoutError:
                    self.check()
                    continue
                if analyses is None:
                    raise SentiRankError(say("cluster.other_version", address=self._address))
                return list(pickle.loads(analyses))

        return result

    def _compare(self, workers: list[str]) -> None:
        answers = self._client.run(
            _task(), edition(), workers=workers, on_error="return", callback_timeout=_ANSWER_SECONDS
        )
        if None in answers.values():
            raise SentiRankError(say("cluster.other_version", address=self._address))
        self._checked.update(workers)


def _task() -> Callable[..., bytes | None]:
    """A nested function travels as code and its arguments as bytes, so any worker can run it, and say no."""

    def analyse(expected: str, job: bytes = b"", texts: list[str] | None = None) -> bytes | None:
        try:
            from sentirank.keeping import edition, jobs
        except ImportError:
            return None
        if edition.edition() != expected:
            return None
        return pickle.dumps(jobs.analyse_batch(pickle.loads(job), texts) if texts else [])

    return analyse
