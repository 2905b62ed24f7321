"""Handing batches of texts to whoever reads them, a few ahead of the one that is being stored."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from sentirank.keeping import jobs
from sentirank.keeping.cluster import Submit, cluster_workers
from sentirank.keeping.jobs import Job
from sentirank.records.opinion import Analysis

Batch = TypeVar("Batch")


def workers(job: Job, cluster: str | None) -> AbstractContextManager[tuple[Submit, int]]:
    """A way to hand out batches, and how many may be out at once."""
    return _local_worker(job) if cluster is None else cluster_workers(job, cluster)


@contextmanager
def analysed_batches(
    batches: Iterable[Batch], texts_of: Callable[[Batch], list[str]], job: Job, cluster: str | None
) -> Iterator[Iterator[tuple[Batch, dict[str, Analysis]]]]:
    """Each batch, in order, with the analyses of its texts."""

    def in_order(submit: Submit, most: int) -> Iterator[tuple[Batch, dict[str, Analysis]]]:
        waiting: deque[tuple[Batch, list[str], Callable[[], list[Analysis]]]] = deque()

        def oldest() -> tuple[Batch, dict[str, Analysis]]:
            batch, texts, result = waiting.popleft()
            return batch, dict(zip(texts, result(), strict=True))

        for batch in batches:
            texts = texts_of(batch)
            waiting.append((batch, texts, submit(texts)))
            if len(waiting) > most:
                yield oldest()
        while waiting:
            yield oldest()

    with workers(job, cluster) as (submit, most):
        yield in_order(submit, most)


@contextmanager
def _local_worker(job: Job) -> Iterator[tuple[Submit, int]]:
    pool = ThreadPoolExecutor(1)  # the analyser spreads each batch over the cores itself
    try:
        yield (lambda texts: pool.submit(jobs.analyse_batch, job, texts).result), 1
    finally:
        pool.shutdown(cancel_futures=True)
