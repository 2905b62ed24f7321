"""How well real people's lines are understood, and how long a line takes.

    python benchmarks/utterances.py DATA [--misses]

The figures are on lines held out of training. --misses runs the training lines instead, and lists those that fail.
"""

import re
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np

import sentirank
from common import made_up, use_home
from sentirank.training.understanding.corpora import requests, turns
from sentirank.understanding import acts
from sentirank.understanding.line import understand, warm_up
from sentirank.understanding.situation import Situation

LEVELS = {"very low": "cheap", "low": "cheap", "moderate": "moderate", "high": "expensive", "very high": "expensive"}
AREAS = ["centre", "north", "south", "east", "west"]
# What an answer to each of the corpus's questions may be about.
ASKED = {
    "street_address": "address|area",
    "phone_number": "contact",
    "price": "price",
    "price_range": "price",
    "price_per_night": "price",
    "has_live_music": "music|band",
    "serves_alcohol": "alcohol|bar|drink|cocktail|liquor|beer|wine",
    "pets_welcome": "pet|dog",
    "has_wifi": "wifi",
}


def catalogue(domain, rows, size):
    """One made of the requests' own values, with no reviews."""
    cuisines = sorted({row["slots"].get("cuisine", "thai") for row in rows} - {"dontcare"})
    items = [
        {"id": n, "name": f"Item {n}", "price": 10 + n, "area": AREAS[n % 5], "cuisine": cuisines[n % len(cuisines)]}
        | {"stars": n % 6, "amenities": "wifi, parking", "city": "Cambridge"}
        for n in range(size)
    ]
    sentirank.import_files(name := f"{domain}-{size}", domain, items=items)
    return sentirank.open(name)


def slots_of(found):
    """Acts in the corpus's terms. A wish that it has no slot for stands under its own name, and so counts as wrong."""
    slots = {}
    for act in found:
        match act:
            case acts.Weigh(criterion, "none") | acts.Drop(criterion, ()) if "." not in criterion:
                slots[criterion] = "dontcare"
            case acts.Want("city", ("cambridge",)):  # where all of the corpus's places are
                pass
            case acts.Want("amenities", values):
                slots |= dict.fromkeys(values, "yes")
            case acts.Want("price", (term,)):
                slots["price"] = LEVELS[term]
            case acts.Refuse("price", ("high",)):  # "not too expensive", which the corpus calls moderate
                slots.setdefault("price", "moderate")
            case acts.Want("cuisine" | "diets", values):
                slots["cuisine"] = " or ".join(values)
            case acts.Want(criterion, values):
                slots[criterion] = " or ".join(values)
            case acts.Limit("stars", low, high):
                slots["stars"] = f"{high if low is None else low:g}"
            case acts.Refuse(criterion) | acts.Limit(criterion) | acts.Critique(criterion) if criterion != "amenities":
                slots[criterion] = "other"
    return slots


def expected(slots, domain):
    """With an amenity, "no" and "dontcare" both mean that it is not needed, which is no wish."""
    wanted = {slot: value for slot, value in slots.items() if slot not in ("wifi", "parking") or value == "yes"}
    if wanted.get("cuisine", "dontcare") != "dontcare":
        wanted["cuisine"] = domain.attributes["cuisine"].lexicon.canonical(wanted["cuisine"])
    return wanted


def judged_requests(folder, held_out):
    for domain in ("restaurants", "hotels"):
        every = requests(folder, domain, held_out=True) + requests(folder, domain, held_out=False)
        situation = Situation(catalogue(domain, every, 90).snapshot())
        for row in requests(folder, domain, held_out):
            found = understand(row["text"], situation)
            right = slots_of(found) == expected(row["slots"], situation.snapshot.domain)
            yield "requests, all slots", right, f"{row['text']} {row['slots']}", found


def follow_up(row, found):
    """Its kind, and whether it was understood; None for a turn that is no plain follow-up."""
    said = {act["act"] for act in row["acts"]}
    unchanged = not any(isinstance(act, acts.Change) for act in found)
    if said == {"request"}:
        asks = " ".join(f"{act.about} {act.values}" for act in found if isinstance(act, acts.Ask))
        return "a question", unchanged and all(re.search(ASKED[act["slot"]], asks) for act in row["acts"])
    if said == {"request_alts"}:
        return "something else", acts.Command("more") in found or found == [acts.Exclude()]
    if said - {"goodbye"} == {"select"}:
        return "a choice", unchanged and any(isinstance(act, acts.Choose) or act == acts.Answer("yes") for act in found)
    return None


def judged_follow_ups(folder, held_out):
    snapshots = {domain: sentirank.open(domain).snapshot() for domain in ("restaurants", "hotels")}
    for row in turns(folder, held_out):
        snapshot = snapshots[row["domain"]]
        found = understand(row["text"], Situation(snapshot, shown=[item.id for item in snapshot.items[:5]]))
        if judged := follow_up(row, found):
            yield *judged, row["text"], found


def cpu_times(job, lines):
    times = []
    for line in lines:
        start = time.process_time()
        job(line)
        times.append(time.process_time() - start)
    return np.array(times) * 1000


def timings(folder):
    rows = requests(folder, "hotels", held_out=True)
    lines = [row["text"] for row in rows[:100]]
    reviewed, _ = made_up("reviewed", items=2000, reviews=20_000)
    for kind, large in (("with reviews", reviewed), ("without", catalogue("hotels", rows, 2000))):
        situation = Situation(large.snapshot())
        warm_up(situation.snapshot)
        alone = cpu_times(partial(understand, situation=situation), lines)
        whole = cpu_times(lambda line, large=large: large.chat().say(line), lines)
        print(
            f"a line: {np.median(alone):.1f} ms of CPU (95% within {np.percentile(alone, 95):.1f}), "
            f"{np.median(alone) / np.median(whole):.2f} of a turn on 2,000 items {kind}"
        )


def main(data, misses):
    folder, tallies = data / "utterances", defaultdict(list)
    [loading] = cpu_times(lambda _: warm_up(), [None])
    print(f"loading the model: {loading:.0f} ms of CPU")
    with tempfile.TemporaryDirectory() as home:
        use_home(home)
        for judged in (judged_requests, judged_follow_ups):
            for kind, right, text, found in judged(folder, held_out=not misses):
                tallies[kind].append(right)
                if misses and not right:
                    print(f"  {text} → {found}")
        for kind, verdicts in tallies.items():
            print(f"{kind}: {np.mean(verdicts):.1%} of {len(verdicts)}")
        timings(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--misses" in sys.argv)
