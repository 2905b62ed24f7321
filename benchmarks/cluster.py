"""What a batch costs to send to a Dask worker and back, over reading it in this process.

python benchmarks/cluster.py
"""

import logging

from distributed import LocalCluster

from common import seconds
from sentirank import plugin
from sentirank.ingest.domains import find_domain
from sentirank.keeping.jobs import Job
from sentirank.keeping.workers import workers
from sentirank.reading.analyser import Choice, fingerprint
from sentirank.reading.opinions import in_batches


def main():
    domain = find_domain("hotels")
    job = Job(domain, Choice(), fingerprint(domain, Choice()))
    # A full batch of repeated texts, which the model reads once, so that the sending shows.
    texts = [text for _, text in plugin.read_texts(domain.sample / "reviews.csv")][:10]
    batch = next(in_batches((f"{text} " for text in texts * 1000), str))
    with LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, silence_logs=logging.ERROR
    ) as cluster:
        times = []
        for address in (None, cluster.scheduler_address):
            with workers(job, address) as (submit, _):
                submit(batch)()
                times.append(seconds(lambda submit=submit: submit(batch)(), 7))
    print(f"a batch of {len(batch):,} reviews: {1e3 * (times[1] - times[0]):.0f} ms more on a worker")


if __name__ == "__main__":
    main()
