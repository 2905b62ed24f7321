import random

import pytest

from labelled_rows import labelled
from sentirank.ingest.domains import find_domain
from sentirank.ingest.labelled import read_labelled
from sentirank.training import fit, loop
from sentirank.training.corpus import Source, epoch


def test_an_interrupted_run_resumes_where_it_stopped(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "SECONDS_BETWEEN_SAVES", 0)
    domain, seen = find_domain("restaurants"), []
    steps = epoch(
        [Source("restaurants/a", domain.aspects, read_labelled(labelled(), domain.aspects))], 150, random.Random(0)
    )

    def run(stop):
        learner = fit.Learner(tiny_encoder)

        def loss(step):
            if len(seen) == stop:
                raise KeyboardInterrupt
            seen.append(step)
            return learner.loss(step)

        fit.fit(learner, steps, loss, 1e-3, tmp_path / "state.safetensors")

    with pytest.raises(KeyboardInterrupt):
        run(stop=3)
    run(stop=None)
    assert seen == steps
