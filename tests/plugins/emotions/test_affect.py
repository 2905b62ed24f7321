from labelled_rows import TrainedConformance
from sentirank_emotions import affect


class TestAffect(TrainedConformance):
    name = "affect"


def test_the_affective_papers_two_sentences():
    vectors = affect.spread(
        ["The pasta was disgusting.", "Disgusting pasta again.", "A great variety.", "Great variety of sweets."] * 3
    )
    pleased = affect.affect("Food was excellent and a great variety, especially if you are fond of sweets.", vectors)
    upset = affect.affect("Beware of the dangerous on the bad beach and disgusting and terrible pasta.", vectors)
    assert (affect.polarity(pleased), affect.polarity(upset)) == ("positive", "negative")
    assert affect.affect("pasta", vectors)["disgust"] >= 9 and affect.affect("variety", vectors)["joy"] >= 9
