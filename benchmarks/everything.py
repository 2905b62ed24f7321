"""Every feature through every interface, on the sample, a real catalogue, and ten times that.

    python benchmarks/everything.py DATA HOME [--skip-ten]

Cells are seconds. For commands they are a whole process, with its peak memory in MB.
"""

import csv
import os
import shutil
import sys
import tempfile
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

import sentirank
from common import command, process, seconds, use_home
from sentirank import plugin
from sentirank.ingest.domains import find_domain
from service import connect, service

WANT = "under 900, service matters most"
QUESTION = "is it noisy?"


def ten_times(source, target):
    """Each restaurant ten times under new names, with its reviews."""
    target.mkdir(exist_ok=True)
    for name in ("items.csv", "reviews.csv"):
        with (
            (source / name).open(encoding="utf-8", newline="") as file,
            (target / name).open("w", encoding="utf-8", newline="") as out,
        ):
            header, *rows = csv.reader(file)
            csv.writer(out).writerows([header, *([f"{row[0]} {n}", *row[1:]] for row in rows for n in range(10))])
    return target


def commands(name, files, home):
    importing = [
        "import",
        name,
        "--domain",
        "restaurants",
        "--items",
        files / "items.csv",
        "--reviews",
        files / "reviews.csv",
    ]
    yield "import", command(*importing)
    yield "import again", command(*importing)
    yield "rank", command("rank", name, "--want", WANT)
    yield "chat, one line", command("chat", name, typed=WANT)
    yield "explain", command("explain", name, "--want", WANT)
    item = sentirank.open(name).rank(top=1)[0].id
    yield "ask", command("ask", name, QUESTION, "--item", item)
    yield "summary", command("summary", name, "--item", item)
    for words in (["scores"], ["trends"], ["emotions", "show"], ["lexicon", "mine"]):
        yield " ".join(words), command(*words, name)
    yield "report", command("report", name, "--out", home / "report.html")
    shutil.rmtree(home / "export", ignore_errors=True)
    yield "export", command("export", name, "--out", home / "export")


def calls(name, call):
    catalogue = sentirank.open(name)
    ranking, chat, path = catalogue.rank(WANT), catalogue.chat(), f"/v1/catalogues/{name}"
    review = {"id": "timed", "item": ranking[0].id, "text": "The soup was good."}
    yield "Python: first topic", seconds(lambda: catalogue.rank("biryani, good for a birthday"))
    jobs = {
        "Python: open": lambda: sentirank.open(name),
        "Python: rank": lambda: catalogue.rank(WANT),
        "Python: explain": lambda: catalogue.explain(ranking),
        "Python: scores": catalogue.scores,
        "Python: ask": lambda: catalogue.ask(QUESTION, item=ranking[0].id),
        "Python: summary": lambda: catalogue.summary(ranking[0].id),
        "chat: a question": lambda: chat.say(QUESTION),
        "chat: two turns": lambda: (chat.say(WANT), chat.say("start over")),
        "REST: rank": lambda: call(f"{path}/rank", {"want": WANT}),
        "REST: chat": lambda: call(f"{path}/chat", {"message": WANT}),
        "REST: explain": lambda: call(f"{path}/explain", {"want": WANT}),
        "REST: ask": lambda: call(f"{path}/ask", {"question": QUESTION, "item": ranking[0].id}),
        "REST: scores": lambda: call(f"{path}/scores"),
        "Python: add and delete a review": lambda: (
            catalogue.add_reviews([review]),
            catalogue.delete_reviews(["timed"]),
        ),
    }
    yield from ((title, seconds(job, 5)) for title, job in jobs.items())


def main(data, home):
    home.mkdir(parents=True, exist_ok=True)
    use_home(home)
    real = data / "catalogues" / "hyderabad-restaurants"
    sources = {"small": find_domain("restaurants").sample, "real": real}
    sources |= {} if "--skip-ten" in sys.argv else {"ten": ten_times(real, home / "ten")}
    table = {}
    for name, files in sources.items():
        if name in [each["name"] for each in sentirank.catalogues()]:
            sentirank.remove(name)
        for title, (took, peak) in commands(name, files, home):
            table.setdefault(title, []).append(f"{took:.1f} ({peak:.0f})")
        with service() as (port, _):
            for title, took in calls(name, connect(port)):
                table.setdefault(title, []).append(f"{took:.3f}")
    plugin.print_table(["", *sources], ([title, *cells] for title, cells in table.items()))
    start_up()


def start_up():
    libraries = "typer, rich, sqlmodel, numpy"
    ranking = ["-m", "sentirank", "rank", "restaurants", "--want", "cheap Thai"]
    took, bare = (min(process(*each)[0] for _ in range(7)) for each in (ranking, ["-c", f"import {libraries}"]))
    print(f"rank: {took:.2f} s, {took / bare:.2f}× importing {libraries}")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        chat = [sys.executable, "-u", "-m", "sentirank", "chat", "restaurants"]
        with Popen(chat, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as running:
            first = seconds(running.stdout.readline)
            running.communicate()
    print(f"a first chat, with empty caches, greets after {first:.2f} s, {first / took:.2f}× that rank")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).resolve())
