"""How well `ask` and `summary` do on what the head was not trained on, through the Python API.

    python benchmarks/evidence.py DATA HOME [--choosing] [--subjects]

`--choosing` measures on the fold that settings are chosen by, and not on the one that is kept for the figures.
`--subjects` measures on the project's own subjects, with their written sentences and the real ones that were judged.
It needs a head made with `leave_out_subjects` in its recipe.
"""

import sys
from itertools import chain
from pathlib import Path

import numpy as np

import sentirank
from common import use_home
from sentirank.domain.spelling import stems
from sentirank.training.evidence.examples import (
    DOMAINS,
    FOR_CHOOSING,
    FOR_MEASURING,
    folds_of_places,
    is_gold,
    own_blocks,
    rows_in,
)
from sentirank.training.recipe.material import Material

FOLD = FOR_CHOOSING if "--choosing" in sys.argv else FOR_MEASURING
BLOCKS_PER_ITEM = 2  # which gives about as many sentences as a real place has
EVERY_QUESTION = 3


def catalogue_of(name, domain, reviews):
    if name in [each["name"] for each in sentirank.catalogues()]:
        sentirank.remove(name)
    sentirank.import_files(name, domain, reviews=reviews)
    return sentirank.open(name)


def f1(right, given, found, wanted):
    precision, recall = right / max(given, 1), found / wanted
    return f"F1 {200 * precision * recall / max(precision + recall, 1e-9):.1f} (P {precision:.0%}, R {recall:.0%})"


def report(title, answers):
    """Each is the sentences given, best first, and the gold ones."""
    right = sum(is_gold(text, gold) for given, gold in answers for text in given)
    found = sum(is_gold(text, given) for given, gold in answers for text in gold)
    given, wanted = (sum(map(len, side)) for side in zip(*answers, strict=True))
    first = np.mean([bool(given) and is_gold(given[0], gold) for given, gold in answers])
    print(f"{title}, {len(answers)} questions: {f1(right, given, found, wanted)}; the first is gold in {first:.1%}")


def real_places(data):
    answers, folds = [], folds_of_places(data)
    for domain in DOMAINS:
        place = domain.removesuffix("s")
        rows = [row for row in rows_in(data / f"questions/{domain}.reviews.jsonl") if folds[row[place]] == FOLD]
        catalogue = catalogue_of(f"asked-{domain}", domain, [{"item": row[place], "text": row["text"]} for row in rows])
        for row in rows_in(data / f"questions/{domain}.questions.jsonl"):
            if folds[row["item"]] == FOLD:
                evidence = catalogue.ask(row["question"], item=row["item"]).evidence
                answers.append(([quote.text for quote in evidence], row["evidence"]))
    report("places left out", answers)
    dishes(catalogue, rows)


def dishes(catalogue, rows):
    """Two names agree where one has all the other's words."""

    def among(name, others):
        return any(name <= other or other <= name for other in others)

    counts = np.zeros(4, int)
    for place in {row["restaurant"] for row in rows}:
        own = [row for row in rows if row["restaurant"] == place]
        listed = {frozenset(stems(name)) for row in own for name in row["dishes"] + row["drinks"]}
        named = {frozenset(stems(thing.name)) for thing in catalogue.summary(place).things}
        right, found = sum(among(name, listed) for name in named), sum(among(name, named) for name in listed)
        counts += (right, len(named), found, len(listed))
    print(f"dishes and drinks, {counts[-1]} listed: {f1(*counts)}")


def own_subjects(data, work):
    pool = chain(*Material(data, work).pools.values())
    blocks = [block for block in own_blocks(pool) if block.fold == FOLD]
    count = len(blocks) // BLOCKS_PER_ITEM
    reviews = [
        {"item": f"Place {n % count}", "text": text} for n, block in enumerate(blocks) for text in block.sentences
    ]
    catalogue = catalogue_of("asked-subjects", "hotels", reviews)
    answers, sides = [], []
    for number, block in enumerate(blocks):
        for question, bears, own_sides in [*zip(block.questions, block.bears, block.sides, strict=True)][
            ::EVERY_QUESTION
        ]:
            evidence = catalogue.ask(question, item=f"Place {number % count}").evidence
            answers.append(([quote.text for quote in evidence], list(np.array(block.sentences)[bears])))
            side_of = dict(zip(block.sentences, np.array(["", "positive", "negative"])[own_sides], strict=True))
            sides += [quote.polarity == side_of[quote.text] for quote in evidence if side_of.get(quote.text)]
    report("the project's own subjects left out", answers)
    print(f"  affirms or denies, of {len(sides)} found: {np.mean(sides):.1%}")


if __name__ == "__main__":
    use_home(sys.argv[2])
    if "--subjects" in sys.argv:
        own_subjects(Path(sys.argv[1]), Path(sys.argv[2]))
    else:
        real_places(Path(sys.argv[1]))
