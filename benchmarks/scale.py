"""A turn and trends on large made-up catalogues, each beside its yardstick.

python benchmarks/scale.py HOME     (HOME keeps the catalogues for the next run; SENTIRANK_DB may name PostgreSQL)
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np
from sqlmodel import Session, select

from common import command, made_up, pydecision_seconds, seconds, use_home
from sentirank.store.database import database
from sentirank.store.rows import OpinionRow as Opinion
from sentirank_trends.series import over_time

LINES = [
    "service matters most",
    "under 300, must be clean",
    "why?",
    "cheaper",
    "start over",
    "compare 1 and 3",
    "location over value",
    "start over",
]
TOPICS = ["sea view", "quiet at night", "good for children", "comfortable beds", "friendly staff", "late checkout"]
QUESTIONS = [f"is it {each}?" for each in ("clean", "quiet at night", "good for dogs", "near the sea", "overpriced")]
SIZES = {
    "popular": (20, 100_000),
    "tenth": (2000, 100_000),
    "million": (2000, 1_000_000),
    "wide": (10_000, 50_000),
    "country": (100_000, 200_000),
}


def chat_on(catalogue):
    chat = catalogue.chat()
    chat.warm_up()
    chat.say("")
    return chat


def turns(catalogues):
    peer = pydecision_seconds(150)
    for name in ("tenth", "million", "country"):
        chat = chat_on(catalogues[name])
        times = [seconds(lambda line=line, chat=chat: chat.say(line)) for line in LINES * 2]
        print(
            f"turn, {SIZES[name][0]:,} items, {SIZES[name][1]:,} reviews: "
            f"median {np.median(times) * 1e3:.0f} ms, slowest "
            f"{max(times) * 1e3:.0f} ms; pyDecision on 150 items {peer * 1e3:.0f} ms"
        )
    took, peak = command("chat", "country", typed="\n".join(LINES))
    print(f"  those {len(LINES)} lines as a command: {took:.1f} s, {peak:.0f} MB")


def topics(catalogue):
    first, *later = (seconds(lambda each=each: catalogue.rank(profile={"topics": [each]}, top=5)) for each in TOPICS)
    plain = seconds(lambda: catalogue.rank(profile={"weights": {"price": 2}}, top=5))
    print(
        f"a new topic on a million reviews: the first {first:.2f} s, later ones {np.median(later):.2f} s (median) "
        f"and {max(later):.2f} s (slowest); a ranking without one {plain:.2f} s"
    )
    print(f"  as a command, it peaks at {command('rank', catalogue.name, '--want', TOPICS[0])[1]:.0f} MB")


def questions(catalogue):
    item, chat = catalogue.rank(top=1)[0].id, chat_on(catalogue)
    turn = np.median([seconds(lambda line=line: chat.say(line)) for line in LINES])
    first, *later = (seconds(lambda each=each: catalogue.ask(each, item=item)) for each in QUESTIONS)
    print(
        f"ask, on an item with 5,000 reviews: the first {first * 1e3:.0f} ms, later ones {np.median(later) * 1e3:.0f} "
        f"ms (median) and {max(later) * 1e3:.0f} ms (slowest); a turn {turn * 1e3:.0f} ms"
    )


def trends(catalogue):
    snapshot = catalogue.snapshot()
    times = {every: seconds(partial(over_time, snapshot, "city", every), 3) for every in ("quarter", "7d")}
    with Session(database().engine) as session:  # last, or its garbage would be collected in their time
        peer = seconds(lambda: session.exec(select(Opinion).limit(1_000_000)).all())
    for every, took in times.items():
        print(
            f"trends by city, every {every}: {took:.2f} s, {took / peer:.2f} of reading a million opinions as "
            f"objects ({peer:.1f} s)"
        )


def main(home):
    home.mkdir(parents=True, exist_ok=True)
    use_home(home)
    catalogues = {}
    for name, size in SIZES.items():
        catalogues[name], rate = made_up(name, *size)
        if rate:
            print(
                f"stored {size[1]:,} one-sentence reviews at {rate:,.0f} a second, with no model to wait for",
                flush=True,
            )
    if "--only-make" not in sys.argv:
        turns(catalogues)
        questions(catalogues["popular"])
        topics(catalogues["million"])
        trends(catalogues["million"])


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
