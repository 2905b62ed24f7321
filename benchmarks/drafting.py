"""How many of a labelled set's common categories have an aspect in the draft from its sentences.

    python benchmarks/drafting.py DATA

A category is common if 3% of the rows have it. It has an aspect if the sentences that some aspect hears agree with its
own with an F1 of 30. The sets' categories are finer than aspects, so a good match is seldom past 70.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

from sentirank.authoring.aspects import draft_aspects
from sentirank.authoring.candidates import say
from sentirank.authoring.sampling import sample_texts
from sentirank.domain.domain import Domain
from sentirank.ingest.labelled import read_labelled
from sentirank.reading.analyser import Choice, load_analyser

SETS = {"laptop": "laptops/semeval16", "book": "other/books", "course": "other/courses", "grocery": "other/groceries"}
COMMON, LEAST_F1, MEASURED_ROWS = 0.03, 0.3, 1000


def main(data):
    for noun, name in SETS.items():
        rows = read_labelled(data / f"labelled/{name}.train.jsonl")
        draft = draft_aspects(sample_texts(row.text for row in rows), noun)
        aspects = {key: {"description": text, "synonyms": words} for key, (text, words) in draft.items()}
        aspects["general"] = {"description": say("draft.general", noun=noun)}
        domain = Domain.from_json({"definition": {"name": noun, "aspects": aspects}, "examples": []})
        rows = rows[:: 1 + len(rows) // MEASURED_ROWS]
        heard = load_analyser(domain, Choice())([row.text for row in rows])[..., 0] >= 0.5
        counts = Counter(category for row in rows for category in row.categories)
        found = {}
        for category in (each for each, count in counts.most_common() if count >= COMMON * len(rows)):
            gold = np.array([category in row.categories for row in rows])
            f1 = 2 * heard[gold].sum(axis=0) / (heard.sum(axis=0) + gold.sum())
            found[category] = list(aspects)[f1.argmax()], f1.max()
        print(f"{name}: {sum(f1 >= LEAST_F1 for _, f1 in found.values())} of {len(found)}, from {', '.join(aspects)}")
        print("  " + "; ".join(f"{category}: {aspect} {100 * f1:.0f}" for category, (aspect, f1) in found.items()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
