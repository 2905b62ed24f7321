"""Trade-off questions needed to put a person's best item first: the chat's choice, against a fixed order.

    python benchmarks/questions.py CATALOGUE...

A person is a hidden vector of weights, and answers by the ranking that those give. Both arms learn
from the answers in the same way. The fixed order takes each pair of criteria in turn, and asks about the
two leading items that differ most on them. People whose best item leads from the start need no
question in either arm, and are left out. Whoever is not served within the limit counts as the limit.
"""

import sys
from dataclasses import replace
from itertools import combinations

import numpy as np

import sentirank
from sentirank.chat.beliefs import Beliefs, key_of
from sentirank.chat.state import Wants

PEOPLE, LIMIT = 20, 15


def chosen(beliefs, asked, _):
    found = beliefs.tradeoff(asked)
    if found:
        asked.append(key_of(found[1]))
    return found and found[1].about


def fixed_order(start):
    rows = start.order(10)
    z = standardised(start)[rows]
    contrasts = [
        z[:, j] - z[:, k] for j, k in sorted(combinations(range(z.shape[1]), 2), key=lambda pair: pair[1] - pair[0])
    ]
    pairs = [[start.item(rows[n]).id for n in (c.argmax(), c.argmin())] for c in contrasts]
    return lambda beliefs, asked, number: pairs[number % len(pairs)]


def standardised(standings):
    gains = np.array([c.gains for c in standings.columns]).T
    return (gains - gains.mean(0)) / np.maximum(gains.std(0), 1e-9)


def questions_needed(catalogue, utility, ask):
    wants, asked, best = Wants(), [], max(utility, key=utility.get)
    for number in range(LIMIT):
        ranking = catalogue.rank(profile=wants.profile, top=1)
        if ranking[0].id == best:
            return number
        if not (pair := ask(Beliefs(ranking.standings, wants), asked, number)):
            break
        wants.choices.append(tuple(sorted(pair, key=utility.get, reverse=True)))
        wants.profile.weights = Beliefs(ranking.standings, wants).learned_weights()
        wants.learned = list(wants.profile.weights)
    return LIMIT


def main(names):
    totals = []
    for name in names:
        catalogue, random, counts = sentirank.open(name), np.random.default_rng(1), []
        start = catalogue.rank().standings
        for _ in range(20 * PEOPLE):
            weights = random.dirichlet(np.full(len(start.columns), 0.7))
            own = replace(start, columns=[replace(c, weight=w) for c, w in zip(start.columns, weights, strict=True)])
            if own.order(1) != start.order(1) and len(counts) < PEOPLE:
                utility = {own.item(row).id: -place for place, row in enumerate(own.order())}
                counts.append([questions_needed(catalogue, utility, ask) for ask in (chosen, fixed_order(start))])
        if not counts:
            print(f"{name}: one item leads for everyone")
            continue
        totals += counts
        ours, fixed = np.mean(counts, axis=0)
        print(
            f"{name}: {ours:.1f} questions against {fixed:.1f}; served "
            f"{np.mean(np.array(counts) < LIMIT, axis=0).round(2)}"
        )
    ours, fixed = np.mean(totals, axis=0)
    print(f"all {len(totals)} people: {ours:.1f} against {fixed:.1f}, a ratio of {ours / fixed:.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
