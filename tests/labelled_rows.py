"""Fictional labelled sentences, for the tests that train something."""

import importlib.util
import json
from itertools import product
from pathlib import Path

import pytest

from helpers import require, write
from sentirank.testing import AnalyserConformance

THINGS = {
    "food": ["soup", "food", "dessert"],
    "service": ["waiter", "staff", "service"],
    "price": ["bill", "cost", "price"],
}


WORDS = {"positive": ["great", "lovely", "excellent"], "negative": ["awful", "terrible", "poor"]}


ROWS = [
    {"text": f"The {thing} was {word}{end}", "labels": {aspect: polarity}}
    for aspect, polarity in product(THINGS, WORDS)
    for thing, word, end in product(THINGS[aspect], WORDS[polarity], [".", " today."])
]


def labelled(name="set.train.jsonl", rows=ROWS):
    return write(name, "".join(json.dumps(row) + "\n" for row in rows))


def needs_parser():
    require(importlib.util.find_spec("en_core_web_sm"), "needs spaCy's en_core_web_sm")


class TrainedConformance(AnalyserConformance):
    @pytest.fixture
    def model(self, cli):
        if self.name == "clusters":
            needs_parser()
        cli(
            "train",
            "restaurants",
            labelled(),
            "--analyser",
            self.name,
            "--out",
            "model",
            "--unlabelled",
            write("u.txt", "The soup was great. Poor staff.\n" * 5),
        )
        return Path("model")
