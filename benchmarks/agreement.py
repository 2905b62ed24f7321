"""How scores from text alone agree with the reviewers' own stars.

python benchmarks/agreement.py DATA HOME     (HOME keeps the imports for the next run)
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

import sentirank
from common import use_home
from sentirank.ingest.amounts import number
from sentirank.ingest.cells import repaired
from sentirank.ingest.formats import open_dataset

FEWEST_REVIEWS = 30
SETS = {
    "us-hotels": (
        "hotels",
        "hotel",
        {a: f"stars_{a}" for a in ("rooms", "cleanliness", "service", "location", "value")},
    ),
    "portland-restaurants": ("restaurants", "res_name", {a: a.title() for a in ("food", "service", "ambience")}),
}


def strengths(table):
    """Each aspect as z-scores, less the item's own mean."""
    z = (table - table.mean(0)) / table.std(0)
    return z - z.mean(1, keepdims=True)


def main(data):
    for name, (domain, owner, columns) in SETS.items():
        items, reviews = (next(data.glob(f"catalogues/{name}/{kind}.*")) for kind in ("items", "reviews"))
        sentirank.import_files(name, domain, items=items, reviews=reviews)
        stars = defaultdict(list)
        for _, row in open_dataset(reviews).rows():
            stars[repaired(row[owner])].append(
                [n if (n := number(row[c]) or 0) > 0 else np.nan for c in columns.values()]
            )
        for index in ("shrunk", "paper"):
            scored = [
                item
                for item in sentirank.open(name).scores({"index": index})
                if item.reviews >= FEWEST_REVIEWS and all(item.aspects[a].mentions for a in columns)
            ]
            ours = np.array([[item.aspects[aspect].score for aspect in columns] for item in scored])
            theirs = np.array([np.nanmean(stars[item.name], axis=0) for item in scored])
            each = [np.corrcoef(a, b)[0, 1] for a, b in zip(ours.T, theirs.T, strict=True)]
            relative = np.corrcoef(strengths(ours).ravel(), strengths(theirs).ravel())[0, 1]
            listed = ", ".join(f"{aspect} {r:.3f}" for aspect, r in zip(columns, each, strict=True))
            print(
                f"{name}, {len(scored)} items, {index}: mean r {np.mean(each):.3f} ({listed}); strengths {relative:.3f}"
            )


if __name__ == "__main__":
    use_home(sys.argv[2])
    main(Path(sys.argv[1]))
