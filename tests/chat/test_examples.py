"""Every line that the README, the chat's page or its help offers must be understood, and find something."""

import re

from helpers import ROOT

SAMPLES = ("restaurants", "hotels", "phones")
PLACEHOLDER = re.compile(r"[*<…]")


def works(catalogue, line):
    """After a first wish, so that there is a list to speak of and a change to undo."""
    chat = catalogue.chat()
    chat.do({"act": "weigh", "criterion": "price", "level": "less"})
    reply = chat.say(line)
    doubted = chat.state.get("question", {}).get("kind") == "confirm"
    return bool(reply.ranking.considered and not reply.ranking.not_understood and not doubted)


def examples_in(cells):
    return [line.strip() for cell in cells for line in cell.split(" · ") if not PLACEHOLDER.search(line)]


def test_the_readmes_lines(sample):
    lines = re.findall(r"^> (.+)", (ROOT / "README.md").read_text(encoding="utf-8"), re.M)
    assert lines and [line for line in lines if not any(works(sample(name), line) for name in SAMPLES)] == []


def test_the_table_of_what_you_can_say(sample):
    page = (ROOT / "docs" / "chat.md").read_text(encoding="utf-8")
    table = page.partition("| Kind | Examples | Effect |")[2].partition("\n\n")[0]
    lines = examples_in(re.findall(r"^\| [^|-]+ \| ([^|]+) \|", table, re.M))
    catalogues = list(map(sample, SAMPLES))
    assert len(lines) > 40
    assert [line for line in lines if not any(works(catalogue, line) for catalogue in catalogues)] == []


def test_each_samples_own_help(sample):
    for catalogue in map(sample, SAMPLES):
        _, *rows = catalogue.chat().do({"act": "command", "name": "help"}).before
        lines = examples_in(re.split(r"\s{2,}", row)[-1] for row in rows)
        assert len(lines) > 10 and [line for line in lines if not works(catalogue, line)] == []
