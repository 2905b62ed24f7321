"""Lines in, profiles out: understanding and applying together."""

import pytest

from helpers import ids, make


@pytest.mark.parametrize(
    ("domain", "line", "wishes"),
    [
        ("restaurants", "Greek would be nice", {"cuisine": {"any": ["greek"]}}),
        ("restaurants", "any area is fine", {}),
        ("restaurants", "ideally under 40", {"price": {"max": 40}}),
        ("restaurants", "no more than 1,200 for two", {"price": {"max": 1200}}),
        ("restaurants", "I don't want to spend more than 25", {"price": {"max": 25}}),
        ("restaurants", "open late", {"open": {"any": ["23:15"], "must": True}}),
        ("restaurants", "4 stars and up", {"rating": {"min": 4}}),
        ("hotels", "3 nights for 2 people, 150 max", {"price": {"max": 150}}),
        (
            "phones",
            "waterproof w/ wireles charging",
            {"features": {"all": ["water resistant", "wireless charging"], "must": True}},
        ),
    ],
)
def test_wishes(sample, domain, line, wishes):
    assert sample(domain).rank(line).profile.to_json()["wishes"] == wishes


@pytest.mark.parametrize(
    ("domain", "line", "heaviest"),
    [
        ("restaurants", "the most important thing is the food", {"reviews.food"}),
        ("restaurants", "great food and service matters most", {"reviews.service"}),
        ("phones", "battery and camera matter most", {"reviews.battery", "reviews.camera"}),
    ],
)
def test_what_matters_most(sample, domain, line, heaviest):
    weights = sample(domain).rank(line).profile.weights
    assert {name for name, weight in weights.items() if weight == max(weights.values()) > 3} == heaviest


def test_changes_of_mind(sample):
    def wishes(*lines):
        return sample("restaurants").rank(lines).profile.to_json()["wishes"]

    assert wishes("Thai under 30", "actually Greek", "drop the price limit") == wishes("Greek")
    assert wishes("Thai under 30", "drop price at most 30") == wishes("Thai")
    assert wishes("Thai", "or Greek") == wishes("Thai or Greek")
    assert wishes("under 20", "over 50") == wishes("over 50")
    assert wishes("Thai", "no Thai") == wishes("no Thai")


def test_topics_come_from_the_reviews():
    texts = {
        "has": "The rooftop pool was great, as are all the facilities.",
        "lacks": "Lovely grounds, though there is no pool.",
    }
    reviews = [{"review_id": f"{key}{n}", "item": key, "text": text} for key, text in texts.items() for n in range(4)]
    hotels = make(None, reviews, "hotels")
    assert ids(hotels.rank("a pool"))[0] == "has"
    assert hotels.rank("rooftop pool").profile.topics == ["rooftop pool"]
    assert hotels.rank("with a zorblax").not_understood == ["zorblax"]
