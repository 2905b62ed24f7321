"""How many mined attribute words are gold terms, and how well LinLog and LDA recover planted clusters.

python benchmarks/lexicon.py DATA
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.metrics import adjusted_rand_score

from sentirank import plugin
from sentirank.ingest.labelled import read_labelled
from sentirank_lexicon.corpus import Corpus, distinct
from sentirank_lexicon.linlog import lay_out


def gold_terms(data):
    for domain in ("restaurants", "hotels", "phones"):
        rows = [row for file in sorted(data.glob(f"labelled/{domain}/*.train.jsonl")) for row in read_labelled(file)]
        gold = {plugin.singular(term.lower()) for row in rows for term in row.terms}
        texts = [rows[n].text for n in distinct([row.text for row in rows])]
        corpus = Corpus([[text[a:b] for a, b in plugin.split_sentences(text)] for text in texts])
        plain_nouns = [w for w, _ in corpus.spellings.most_common() if corpus.classes[w] == plugin.NOUN]
        plain_nouns = dict.fromkeys(map(plugin.singular, plain_nouns))
        mined, frequent = (
            sum(plugin.singular(word) in gold for word in list(words)[:100])
            for words in (corpus.attribute_words(), plain_nouns)
        )
        print(f"{domain}: {mined} of the top 100 are gold terms; by noun frequency, {frequent}")


def planted_clusters():
    attributes, opinions = np.repeat(np.arange(5), 6), np.repeat(np.arange(5), 10)
    scores = []
    for seed in range(10):
        block = np.random.default_rng(seed).poisson(np.where(attributes[:, None] == opinions, 1.5, 0.1))
        layout = lay_out(np.block([[np.zeros((30, 30)), block], [block.T, np.zeros((50, 50))]]))
        topics = LatentDirichletAllocation(5, random_state=seed).fit_transform(block).argmax(axis=1)
        assert layout.energies[-1] < layout.energies[0]
        scores.append([adjusted_rand_score(attributes, found) for found in (layout.clusters[:30], topics)])
    print("planted clusters, adjusted Rand index: LinLog {:.2f}, LDA {:.2f}".format(*np.mean(scores, axis=0)))


if __name__ == "__main__":
    gold_terms(Path(sys.argv[1]))
    planted_clusters()
