"""What the benchmarks share: timing, peers, and large made-up catalogues."""

import importlib.util
import os
import random
import subprocess
import sys
import time
from zlib import crc32

import numpy as np

import sentirank
from sentirank import plugin
from sentirank.ingest.domains import find_domain


def seconds(job, repeats=1):
    """The median time of some runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def process(*arguments, typed=""):
    """Seconds and peak megabytes of a whole Python process."""
    # A small go-between starts it, since a child's peak memory includes its parent's at the fork.
    measure = (
        "import resource, subprocess, sys, time; start = time.perf_counter()\n"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    command = [sys.executable, "-c", measure, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, input=typed, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return tuple(map(float, done.stdout.split()))


def command(*arguments, typed=""):
    return process("-m", "sentirank", *arguments, typed=typed)


def pydecision_seconds(items):
    """Needs `pip install --no-deps pyDecision==5.1.8`. Only its ELECTRE-III module is loaded."""
    folder = importlib.util.find_spec("pyDecision").submodule_search_locations[0]
    spec = importlib.util.spec_from_file_location("e_iii", f"{folder}/algorithm/e_iii.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    table = np.random.default_rng(0).random((items, 11))
    return seconds(
        lambda: module.electre_iii(table, P=[0.2] * 11, Q=[0.05] * 11, V=[0.8] * 11, W=[1] * 11, graph=False)
    )


def use_home(folder):
    os.environ["SENTIRANK_HOME"] = str(folder)


def made_up(name, items, reviews):
    """A catalogue of hotels whose reviews are drawn from the sample's sentences. Made once.

    Returns it and the rate of its import, in which the model has read each sentence only once.
    """
    if name in [each["name"] for each in sentirank.catalogues()]:
        return sentirank.open(name), None
    from sentirank.keeping import jobs

    domain, chance = find_domain("hotels"), random.Random(crc32(name.encode()))
    sentences = [
        text[a:b]
        for _, text in plugin.read_texts(domain.sample / "reviews.csv")
        for a, b in plugin.split_sentences(text)
    ]
    analyser, rows_of = plugin.load_analyser(domain, plugin.Choice()), {text: n for n, text in enumerate(sentences)}
    read = analyser.reader_of("en")(sentences)
    analyser.reader_of = lambda _: looked_up

    def looked_up(some):
        return tuple(part if part is None else part[[rows_of.get(text, 0) for text in some]] for part in read)

    sentences = [text for text in sentences if text.endswith(".") and text[0].isupper()]
    listed = [
        {"id": f"h{n}", "name": f"Hotel {n}", "price": chance.randint(50, 400), "stars": chance.randint(1, 5)}
        | {"city": f"Town {chr(65 + n % 8)}", "amenities": chance.sample(["wifi", "pool", "gym", "parking"], 2)}
        for n in range(items)
    ]
    rows = (
        f"{n},h{chance.randrange(items)},{chance.randint(2018, 2026)}-{chance.randint(1, 12):02}-15,"
        f'"{chance.choice(sentences).replace(chr(34), "")}"\n'
        for n in range(reviews)
    )
    file = f"{os.environ['SENTIRANK_HOME']}/{name}.csv"
    with open(file, "w", encoding="utf-8") as out:  # noqa: PTH123
        out.write("id,item,date,text\n")
        out.writelines(rows)
    real, jobs._analyser = jobs._analyser, lambda _: analyser
    try:
        took = seconds(lambda: sentirank.import_files(name, "hotels", items=listed, reviews=file))
    finally:
        jobs._analyser = real
    return sentirank.open(name), reviews / took
