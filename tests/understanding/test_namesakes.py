"""Items that are named after everyday things."""

import pytest

import sentirank
from sentirank.understanding.acts import Ask, Choose, Compare, Exclude, Refuse, Want
from sentirank.understanding.line import understand
from sentirank.understanding.situation import Situation

LODGE = ["The garden was lovely.", "The terrace was dirty.", "Great rooftop bar."]
NAMESAKES = ["The Garden", "Terrace", "Rooftop Bar", "The Anchor", "A Quiet Place"]


@pytest.fixture
def acts_beside_the_lodge():
    reviews = [{"item": "Elm Lodge", "text": text} for text in LODGE]
    reviews += [{"item": name, "text": "Rude staff."} for name in NAMESAKES]
    sentirank.import_files("town", "hotels", reviews=reviews)
    situation = Situation(sentirank.open("town").snapshot(), shown=["Elm Lodge"])
    return lambda line: understand(line, situation)


def test_the_thing_is_meant(acts_beside_the_lodge):
    meant = {
        "somewhere with a garden": [Want("topic.garden")],
        "i want a terrace": [Want("topic.terrace")],
        "somewhere with a rooftop bar": [Want("topic.rooftop bar")],
        "no terrace": [Refuse("topic.terrace", ())],
        "does it have a garden?": [Ask("topic.garden")],
        "is the garden nice?": [Ask("topic.garden")],
        "does the first one have a nice terrace?": [Ask("topic.terrace", item="Elm Lodge")],
    }
    assert {line: acts_beside_the_lodge(line) for line in meant} == meant


def test_the_item_is_meant(acts_beside_the_lodge):
    meant = {
        "is The Garden nice?": [Ask(item="The Garden")],
        "i'll take the garden": [Choose("The Garden")],
        "not the garden": [Exclude("The Garden")],
        "compare elm lodge and the garden": [Compare("Elm Lodge", "The Garden")],
        "how much is the anchor?": [Ask("price", item="The Anchor")],
        "tell me about a quiet place": [Ask(item="A Quiet Place")],
    }
    assert {line: acts_beside_the_lodge(line) for line in meant} == meant
    assert [act.item for act in acts_beside_the_lodge("is the anchor nice?")] == ["The Anchor"]
