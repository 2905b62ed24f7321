"""Detection F1 in an unseen domain, from descriptions alone and after 50 labelled sentences.

    python benchmarks/teaching.py DATA [--dev]

With --dev it scores on the rest of the training file, and leaves the test file alone.
"""

import random
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import mean

from sentirank.ingest.labelled import read_labelled
from sentirank.reading.analyser import Choice, load_analyser
from sentirank.reading.evaluation import evaluate
from sentirank.training.recipe.cards import unseen_domain


def main(folder, dev):
    domain = unseen_domain("laptops")
    pool, test = (read_labelled(folder / f"semeval16.{part}.jsonl", domain.aspects) for part in ("train", "test"))
    pool, test = (pool[::2], pool[1::2]) if dev else (pool, test)
    results = []
    for seed in range(-1, 5):
        taught = replace(domain, examples=random.Random(seed).sample(pool, 50) if seed >= 0 else [])
        start = time.perf_counter()
        analyser = load_analyser(taught, Choice())
        seconds, result = time.perf_counter() - start, evaluate(analyser, taught, test)
        results.append(result["detection_f1"])
        print(
            f"{len(taught.examples)} examples: F1 {results[-1]}, polarity {result['polarity_accuracy']}, ready in "
            f"{seconds:.1f} s"
        )
    print(f"mean gain: {mean(results[1:]) - results[0]:.1f} points")


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "labelled" / "laptops", "--dev" in sys.argv)
