"""`analyse` and `import` on 3,000 us-hotels reviews, start-up included, beside BERT-base.

python benchmarks/reading.py DATA
"""

import csv
import gzip
import random
import sys
import tempfile
from itertools import islice
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

from common import command, seconds, use_home
from sentirank import plugin
from sentirank.ingest.domains import find_domain

BERT_SENTENCES = 80  # a random sample: all of them would take two hours


def bert_rate(sentences):
    """Sentences a second, each read once per aspect, in length-sorted batches."""
    name, aspects = "google-bert/bert-base-uncased", find_domain("hotels").aspects
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    sample = random.Random(0).sample(sentences, BERT_SENTENCES)
    pairs = sorted(
        ((text, aspect) for text in sample for aspect in aspects), key=lambda pair: len(tokenizer(*pair).input_ids)
    )

    def read(some):
        with torch.inference_mode():
            for start in range(0, len(some), 32):
                texts, names = zip(*some[start : start + 32], strict=True)
                model(**tokenizer(list(texts), list(names), padding=True, return_tensors="pt"))

    read(pairs[:32])
    length = sum(map(len, sample)) / len(sample) / (sum(map(len, sentences)) / len(sentences))
    return len(sample) * length / seconds(lambda: read(pairs))  # corrected to the file's mean length


def main(data, folder):
    use_home(folder)
    with (
        gzip.open(data / "catalogues/us-hotels/reviews.csv.gz", "rt", encoding="utf-8", newline="") as source,
        (file := folder / "r.csv").open("w", encoding="utf-8", newline="") as out,
    ):
        csv.writer(out).writerows(islice(csv.reader(source), 3001))
    english = [text for _, text in plugin.read_texts(file) if plugin.language_of(text) == "en"]
    sentences = [text[a:b] for text in english for a, b in plugin.split_sentences(text)]
    peer = bert_rate(sentences)
    analysing, peak = command("analyse", "hotels", file, "--format", "jsonl")
    importing, import_peak = command("import", "us", "--domain", "hotels", "--reviews", file)
    rate = len(sentences) / analysing
    print(f"{len(sentences):,} sentences; BERT-base reads {peer:.1f} a second")
    print(f"analyse: {analysing:.1f} s, {rate:,.0f} a second, {rate / peer:.0f}× BERT-base, {peak:.0f} MB")
    print(f"import: {importing:.1f} s, {analysing / importing:.0%} of that rate, {import_peak:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
