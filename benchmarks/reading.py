"""`analyse` and `import` on 3,000 us-hotels reviews, start-up included, beside BERT-base.

    python benchmarks/reading.py DATA [CHECKOUT]

CHECKOUT is the folder of another version, whose `analyse` is then timed too.
"""

import csv
import gzip
import random
import sys
import tempfile
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from common import command, process, seconds, use_home
from sentirank import plugin
from sentirank.ingest.domains import find_domain
from sentirank.reading.descriptions import full_descriptions
from sentirank.reading.folders import SHIPPED
from sentirank.reading.model import shipped_model
from sentirank.reading.opinions import analyse
from sentirank.training.accelerated import predictor
from sentirank.training.recipe.foreign import by_language, read_translations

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


def other_version_seconds(checkout, *arguments):
    folders = [checkout, *(checkout / part for part in ("domains", "plugins", "prompts"))]
    code = f"import sys; sys.path[:0] = {list(map(str, folders))}; from sentirank.cli import main; main()"
    return process("-c", code, *arguments)[0]


def other_languages(data, checkout):
    """The same sentences in English and in the 20 other languages, with no start-up."""
    rows = by_language(read_translations(data / "multilingual/hotels.parallel.train.jsonl.gz")[:150])
    hotels = find_domain("hotels")
    analyser = plugin.load_analyser(hotels, plugin.Choice())
    english = [row.text for row in rows.pop("en")]
    others = [row.text for code, own in rows.items() if analyser.reader_of(code) for row in own]
    rate = len(others) / seconds(lambda: analyse(analyser, hotels, others))
    print(f"other languages: {rate:,.0f} sentences a second")
    if checkout:
        older = plugin.load_analyser(hotels, plugin.Choice(model=str(next(checkout.rglob("model.onnx")).parent)))
        peer = 10 * len(english) / seconds(lambda: older(english * 10))
        print(f"  {rate / peer:.2f}× the other version's model on their English")


def agreement_with_torch(sentences):
    descriptions = full_descriptions(find_domain("hotels"))
    model = shipped_model()
    both = [model.predict(sentences, model.describe(descriptions)), predictor(SHIPPED, descriptions, "cpu")(sentences)]
    ours, theirs = (np.where(each.logits[..., 0] > 0, each.logits[..., 1:].argmax(-1), -1) for each in both)
    labelled = (ours >= 0) | (theirs >= 0)
    print(
        f"int8 agrees with torch on {(ours == theirs).mean():.2%} of sentences and aspects, "
        f"and on {(ours == theirs)[labelled].mean():.2%} of those that either labels"
    )


def main(data, folder, checkout):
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
    if checkout:
        before = other_version_seconds(checkout, "analyse", "hotels", file, "--format", "jsonl")
        print(f"the other version: {before:.1f} s, so this one is {before / analysing:.2f}× as fast")
    other_languages(data, checkout)
    agreement_with_torch(sentences[:1000])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch), Path(sys.argv[2]).resolve() if len(sys.argv) > 2 else None)
