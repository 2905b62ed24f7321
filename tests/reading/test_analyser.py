from dataclasses import replace

import pytest

from sentirank.ingest.domains import find_domain
from sentirank.reading import analyser
from sentirank.reading.analyser import Choice, fingerprint
from sentirank.reading.folders import read_config
from sentirank.records.labelled import Labelled


def fingerprints_with_two_leans(domain, monkeypatch):
    before = fingerprint(domain, Choice())
    monkeypatch.setattr(analyser, "read_config", lambda folder: read_config(folder) | {"lean": 1.7})
    return before, fingerprint(domain, Choice())


def test_a_domain_that_the_model_knows_has_no_lean(monkeypatch):
    assert len(set(fingerprints_with_two_leans(find_domain("restaurants"), monkeypatch))) == 1


@pytest.mark.parametrize("kind", ["unseen", "taught"])
def test_the_lean_is_in_the_fingerprint_where_it_applies(kind, monkeypatch):
    known = find_domain("restaurants")
    domains = {
        "unseen": replace(known, definition=known.definition.model_copy(update={"name": "canteens"})),
        "taught": replace(known, examples=[Labelled("Good soup.", {"food": "positive"})]),
    }
    before, after = fingerprints_with_two_leans(domains[kind], monkeypatch)
    assert before != after
