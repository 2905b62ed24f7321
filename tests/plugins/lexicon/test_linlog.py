import numpy as np

from sentirank_lexicon.linlog import lay_out


def test_linlogs_energy_falls_and_it_recovers_planted_clusters():
    generator, planted = np.random.default_rng(0), np.repeat(np.arange(4), 12)
    weights = np.triu(generator.poisson(np.where(planted[:, None] == planted, 1.5, 0.05)), 1).astype(float)
    layout = lay_out(weights + weights.T)
    assert all(np.diff(layout.energies) <= 0) and layout.energies[-1] < layout.energies[0] - 0.2
    assert np.array_equal(layout.clusters[:, None] == layout.clusters, planted[:, None] == planted)
