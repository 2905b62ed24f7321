"""How often screening gives the exact winner and top five, on tables shaped like real hotels.

    python benchmarks/screening.py DATA [TABLES]

Scores are drawn around the mean stars of the US hotels, beside their prices, so the columns have real spreads and
correlations. Weights, and a column or two of wished values, differ from table to table.
"""

import csv
import gzip
import sys
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

from sentirank.electre.outranking import exploit, problem_of, promise, screened, warm_up
from sentirank.ranking.standings import KEPT

ASPECTS = ["overall", "value", "rooms", "location", "cleanliness", "checkin", "service", "business"]
SIZES = [5000, 5000, 5000, 7500, 7500, 10_000, 10_000, 5000, 7500, 20_000]


def real_hotels(data):
    """A row for each hotel: its scores from 0 to 100, and the log of its price."""
    folder, stars = data / "catalogues/us-hotels", defaultdict(list)
    with gzip.open(folder / "reviews.csv.gz", "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            stars[row["hotel"]].append([float(row[f"stars_{aspect}"] or "nan") for aspect in ASPECTS])
    with (folder / "items.csv").open(encoding="utf-8", newline="") as file:
        prices = {row["name"]: float(row["price"]) for row in csv.DictReader(file) if row["price"].isdigit()}
    rated = [name for name in prices if np.isfinite(stars[name]).any(axis=0).all() and stars[name]]
    return np.array([[*25 * (np.nanmean(stars[name], axis=0) - 1), np.log(prices[name])] for name in rated])


def table_like(hotels, size, chance):
    """With the default thresholds."""
    centre = hotels.mean(axis=0)
    noise = chance.multivariate_normal(0 * centre, np.cov(hotels.T), size)
    drawn = centre + 0.8 * (chance.choice(hotels, size) - centre) + 0.6 * noise
    scores, price = drawn[:, :-1].clip(0, 100), np.exp(drawn[:, -1:]).round()
    wished = chance.random((size, chance.integers(3))) < 0.3
    p = np.array([*1.5 * scores.std(axis=0), 0.5 * np.median(price), *[1] * wished.shape[1]])
    q = np.where(p > 1, p / 12, 0)
    v = [max(40, 2.5 * each) if column < len(ASPECTS) else None for column, each in enumerate(p)]
    weights = chance.choice([1.0, 1.0, 1.0, 1.0, 0.5, 2.0, 3.0], len(p))
    if chance.random() < 0.5:  # something matters most
        weights[chance.integers(len(p))] = weights.sum()
    return problem_of(np.hstack([scores, -price, wished]), weights, q, p, v)


def best_five(outranking):
    """Ties are parted as in a ranking."""
    median = outranking.median
    leaders = np.flatnonzero(median <= 5)
    return leaders[np.lexsort((-outranking.net_credibility(leaders), median[leaders]))][:5].tolist()


def main(data, count):
    hotels, winners, fives, orders, ratios = real_hotels(data), 0, 0, 0, []
    warm_up()
    for seed in range(count):
        problem = table_like(hotels, SIZES[seed % len(SIZES)], np.random.default_rng(seed))
        start = time.perf_counter()
        exact = best_five(exploit(problem))
        between = time.perf_counter()
        found = best_five(screened(problem, np.argsort(-promise(problem)), KEPT))
        ratios.append((between - start) / (time.perf_counter() - between))
        winners += found[0] == exact[0]
        fives += set(found) == set(exact)
        orders += found == exact
    print(f"of {count} tables: the same winner in {winners}, the same five in {fives}, in the same order in {orders}")
    print(f"screening is {min(ratios):.0f} to {max(ratios):.0f} times as fast")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 40)
