import json
from dataclasses import replace

import numpy as np

from helpers import write
from labelled_rows import ROWS
from sentirank.ingest.domains import find_domain
from sentirank.reading.analyser import Choice, load_analyser
from sentirank.reading.examples import Gain, Lesson
from sentirank.records.labelled import Labelled


def test_examples_sharpen_an_aspect(cli):
    write("tents/domain.toml", 'name = "tents"\n[aspects.pitching]\ndescription = "pitching"\n')
    about = [
        "It goes up in five minutes.",
        "Putting it up took an hour.",
        "Easy to set up alone.",
        "Setting up was a struggle.",
        "Went up quickly in the dark.",
    ]
    other = [
        "The colour is lovely.",
        "It leaked all night.",
        "Far too heavy to carry.",
        "Good value.",
        "The zip broke.",
    ]
    rows = [{"text": text, "labels": {"pitching": "neutral"} if text in about else {}} for text in about + other]

    def margin():
        chances = load_analyser(find_domain("tents"), Choice())(["It was quick to put up.", "The fabric feels thin."])
        return chances[0, 0, 0] - chances[1, 0, 0]

    before = margin()
    said = cli("domain", "teach", "tents", write("rows.json", json.dumps(rows)))
    assert "Added 10" in said and "By cross-validation on 10 examples" in said
    assert margin() > max(before, 0.3)


def test_examples_that_measure_worse_than_none_are_set_aside(monkeypatch):
    plain = find_domain("restaurants")
    taught = replace(plain, examples=[Labelled(row["text"], row["labels"]) for row in ROWS[::6]])

    def chances(domain):
        return load_analyser(domain, Choice())(["It was what it was."])

    as_taught = chances(taught)
    monkeypatch.setattr(Lesson, "gain", lambda *_: Gain(18, 90, 60, 90, 90))
    set_aside = chances(taught)
    assert np.abs(set_aside - chances(plain)).max() < np.abs(set_aside - as_taught).max()
