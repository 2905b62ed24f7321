"""What history costs of an import, and what undoing and erasing take, in processor time.

python benchmarks/history.py DATA
"""

import csv
import sys
import tempfile
import time
from pathlib import Path

import sentirank
from common import use_home
from sentirank.store import imports, items, reviews

# All that is done for history's sake. `save` also writes the items, and `retire` stands in for a delete.
FOR_HISTORY = [(items, "save"), (reviews, "retire"), (imports, "history"), (imports, "close"), (imports, "forget")]
spent = []


def timed(function):
    def call(*arguments, **options):
        start = time.process_time()
        result = function(*arguments, **options)
        spent.append(time.process_time() - start)
        return result

    return call


def took(action):
    spent.clear()
    start = time.process_time()
    action()
    return time.process_time() - start


def main(data, home):
    use_home(home)
    for module, name in FOR_HISTORY:
        setattr(module, name, timed(getattr(module, name)))
    folder = data / "catalogues" / "hyderabad-restaurants"
    with (folder / "reviews.csv").open(encoding="utf-8") as file:
        rows = [row | {"review_id": number} for number, row in enumerate(list(csv.DictReader(file))[:2000])]

    def load(votes):
        given = [row | {"helpful votes": votes} for row in rows]
        sentirank.import_files("town", "restaurants", items=folder / "items.csv", reviews=given)

    def report(what, seconds):
        size = (home / "sentirank.db").stat().st_size / 1e6
        print(f"{what}: {seconds:.2f} s, of which history {sum(spent) / seconds:.1%}; the file has {size:.1f} MB")

    report(f"first import of {len(rows):,} reviews", took(lambda: load(0)))
    # The worst case: every review changes, and none has to be read again.
    for turn in range(1, 16):
        seconds = took(lambda turn=turn: load(turn))
        if turn in (1, 11, 15):
            report(f"import {turn} with new votes for every review", seconds)
    town = sentirank.open("town")
    report("undo", took(town.undo))
    report("erasing one review", took(lambda: town.delete_reviews([5])))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
