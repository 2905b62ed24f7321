"""Lines that change what a person wants."""

import pytest

from helpers import make, votes
from sentirank.records.profile import Profile
from sentirank.understanding.acts import (
    Critique,
    Drop,
    Exclude,
    Like,
    Limit,
    Locate,
    Recency,
    Refuse,
    Top,
    Unknown,
    Want,
    Weigh,
)
from sentirank.understanding.line import understand
from sentirank.understanding.situation import Situation

THAI, GREEK = Want("cuisine", ("thai",)), Want("cuisine", ("greek",))
ACCESS = Want("features", ("wheelchair accessible",))


def refused(*cuisines):
    return [Refuse("cuisine", (cuisine,)) for cuisine in cuisines]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Thai or Vietnamese", [Want("cuisine", ("thai", "vietnamese"))]),
        ("cheep thia food", [Want("price", ("low",)), THAI]),
        ("ideally with a terrace", [Want("features", ("outdoor seating",), soft=True)]),
        ("must have parking, ideally wifi", [Want("features", ("parking",)), Want("features", ("wifi",), soft=True)]),
        ("parking or delivery", [Want("features", ("parking", "delivery"))]),
        ("or Thai", [Want("cuisine", ("thai",), widens=True)]),
        ("no sushi, pizza or burgers", refused("sushi", "pizza", "burger")),
        ("no sushi, Thai please", [*refused("sushi"), THAI]),
        ("sushi is a hard pass; we had Indian last night so something else", refused("sushi", "indian")),
        ("Are there no Greek places?", [GREEK]),
        ("Thai. Actually no, Greek", [GREEK]),
        ("can't go anywhere that doesn't have wheelchair access", [ACCESS]),
        ("grandad can't manage stairs", [ACCESS]),
        ("no meat", [Want("diets", ("vegetarian",))]),
        ("no gluten please", [Want("diets", ("gluten free",))]),
        ("not too expensive", [Refuse("price", ("high",))]),
        ("$$", [Want("price", ("moderate",))]),
        ("I won't pay a penny over 120", [Limit("price", high=120)]),
        ("good food under $40", [Weigh("reviews.food", "more"), Limit("price", high=40)]),
        ("4+ stars, budget 30", [Limit("rating", low=4), Limit("price", high=30)]),
        ("at 7.30; twenty to thirty five per person", [Want("open", ("19:30",)), Limit("price", 20, 35)]),
        ("For 4 people at 8", [Unknown("4 people", "booking"), Want("open", ("20:00",))]),
        ("Sunday lunch", [Want("open", ("sunday 13:00",)), Want("meals", ("lunch",))]),
        ("drop the price limit", [Drop("price")]),
        ("servise matters most", [Weigh("reviews.service", "most")]),
        ("I don't care about the decor", [Weigh("reviews.ambience", "none")]),
        ("Thai, it doesn't matter where", [THAI, Weigh("area", "none")]),
        ("somewhere cosy", [Weigh("reviews.ambience", "more")]),
        ("somewhere quiet", [Want("topic.quiet")]),
        ("nothing too loud", [Want("topic.quiet")]),
        ("I hate loud places", [Want("topic.quiet")]),
        ("nothing expensive or loud", [Refuse("price", ("high",)), Want("topic.quiet")]),
        ("I can't hear well so somewhere quiet", [Want("topic.quiet")]),
        ("quiet matters most", [Want("topic.quiet"), Weigh("topic.quiet", "most")]),
        ("loud places give me a headache", [Weigh("reviews.ambience", "more")]),
        ("no disgust", [Weigh("emotion.disgust", "more")]),
        ("good for a first date", [Want("topic.first date")]),
        ("best biryani", [Want("cuisine", ("biryani",)), Want("topic.biryani")]),
        ("on Harbour Rd", [Want("address", ("harbour road",))]),
        ("in Paris", [Unknown("Paris", "place")]),
        ("near me", [Locate()]),
        ("within a mile of 41.11, 1.25", [Limit("distance", high=1.609), Locate("41.11, 1.25", (41.11, 1.25))]),
        ("near the gilded sprat", [Locate("The Gilded Sprat", (41.0962, 1.2531))]),
        ("recent reviews only", [Recency(12)]),
        ("in the last 6 months", [Recency(6)]),
        ("recent reviews matter more", [Recency(fading=True)]),
        ("cheaper", [Critique("price", "lower")]),
        ("like the second one but with better food", [Like("r02"), Critique("reviews.food", "better", "r02")]),
        ("not that one", [Exclude()]),
        ("not Tramshed Tuk Tuk", [Exclude("r03")]),
        ("top 3", [Top(3)]),
    ],
)
def test_restaurants(acts, line, expected):
    assert acts("restaurants", line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("4 stars and up", [Limit("stars", low=4)]),
        ("a 3-star guesthouse", [Limit("stars", 3, 3)]),
        ("with a star rating of 2", [Limit("stars", 2, 2)]),
        ("between 100 and 150 a night", [Limit("price", 100, 150)]),
        ("around 100", [Limit("price", 80, 120)]),
        ("I don't need parking but free wifi", [Drop("amenities", ("parking",)), Want("amenities", ("wifi",))]),
        ("got any with a pool?", [Want("amenities", ("pool",))]),
        ("bringing our labrador", [Want("amenities", ("pet friendly",))]),
        ("must be clean", [Want("reviews.cleanliness")]),
        ("somewhere quiet with a good breakfast", [Want("topic.quiet"), Weigh("reviews.food", "more")]),
        ("I care more about location than price", [Weigh("reviews.location", "more"), Weigh("price", "less")]),
        ("with a zorblax", [Unknown("zorblax")]),
    ],
)
def test_hotels(acts, line, expected):
    assert acts("hotels", line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("at least 128 GB", [Limit("storage", low=128)]),
        ("1TB and 5G under 1k", [Limit("storage", low=1024), Want("features", ("5g",)), Limit("price", high=1000)]),
        ("screen under 6.2 inches, no Veltrana", [Limit("screen_size", high=6.2), Refuse("brand", ("veltrana",))]),
        ("camera over battery", [Weigh("reviews.camera", "more"), Weigh("reviews.battery", "less")]),
        ("a small screen", [Critique("screen_size", "lower", relative=False)]),
        ("a bigger battery", [Critique("battery_capacity", "higher")]),
    ],
)
def test_phones(acts, line, expected):
    assert acts("phones", line) == expected


def test_the_wishes_so_far_settle_what_a_line_leaves_open(acts):
    profile = Profile.model_validate({"wishes": {"storage": {"min": 64}}, "topics": ["night photos"]})
    assert acts("phones", "drop the night photos", profile=profile) == [Drop("topic.night photos")]
    near = Profile.model_validate({"wishes": {"distance": {"max": 2}}})
    assert acts("restaurants", "make it 3", profile=near) == [Limit("distance", high=3)]


def test_dropping_an_old_time_keeps_the_new_one(acts):
    assert acts("restaurants", "make it 9.30 rather than 8")[-1] == Want("open", ("21:30",))


def test_a_longer_phrase_beats_a_shorter_one():
    reviews = [{"item": "a", "text": "They have good fast wifi."}, *votes("b", "room", good=1)]
    hotels = make([{"id": key, "amenities": "wifi"} for key in "ab"], reviews, "hotels")
    assert understand("fast wifi", Situation(hotels.snapshot())) == [Want("topic.fast wifi")]
    assert understand("wifi", Situation(hotels.snapshot())) == [Want("amenities", ("wifi",))]
