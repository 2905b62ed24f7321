import json

from helpers import write
from sentirank.ingest.domains import find_domain
from sentirank.reading.analyser import Choice, load_analyser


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
    assert "Added 10" in cli("domain", "teach", "tents", write("rows.json", json.dumps(rows)))
    assert margin() > max(before, 0.3)
