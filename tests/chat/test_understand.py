"""Lines in, profiles out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sentirank
from helpers import ids, make
from sentirank.support.wording import prompts

MUST = {"must": True}


@pytest.mark.parametrize(
    ("domain", "line", "wishes"),
    [
        ("restaurants", "Thai or Vietnamese", {"cuisine": {"any": ["thai", "vietnamese"], **MUST}}),
        ("restaurants", "cheep thia food", {"price": {"near": "low", **MUST}, "cuisine": {"any": ["thai"], **MUST}}),
        ("restaurants", "ideally with a terrace", {"features": {"all": ["outdoor seating"]}}),
        ("restaurants", "Greek would be nice", {"cuisine": {"any": ["greek"]}}),
        (
            "restaurants",
            "must have parking, ideally wifi",
            {"features": {"all": ["parking"], "prefer": ["wifi"], **MUST}},
        ),
        ("restaurants", "no sushi, pizza or burgers", {"cuisine": {"not": ["sushi", "pizza", "burger"]}}),
        ("restaurants", "no sushi, Thai please", {"cuisine": {"any": ["thai"], "not": ["sushi"], **MUST}}),
        ("restaurants", "Are there no Greek places?", {"cuisine": {"any": ["greek"], **MUST}}),
        ("restaurants", "not too expensive", {"price": {"not": ["high"]}}),
        ("restaurants", "any area is fine", {}),
        ("restaurants", "good food under $40", {"price": {"max": 40}}),
        ("restaurants", "no more than 1,200 for two", {"price": {"max": 1200}}),
        ("restaurants", "I don't want to spend more than 25", {"price": {"max": 25}}),
        ("restaurants", "Thai. Actually no, Greek", {"cuisine": {"any": ["greek"], **MUST}}),
        ("restaurants", "4+ stars, budget 30", {"rating": {"min": 4}, "price": {"max": 30}}),
        ("restaurants", "For 4 people at 8", {"open": {"any": ["20:00"], **MUST}}),
        ("restaurants", "open late", {"open": {"any": ["23:15"], **MUST}}),
        (
            "restaurants",
            "Sunday lunch",
            {"open": {"any": ["sunday 13:00"], **MUST}, "meals": {"all": ["lunch"], **MUST}},
        ),
        ("restaurants", "on Harbour Road", {"address": {"any": ["harbour road"], **MUST}}),
        ("restaurants", "4 stars and up", {"rating": {"min": 4}}),
        ("hotels", "4 stars and up", {"stars": {"min": 4}}),
        ("hotels", "a 3-star guesthouse", {"stars": {"min": 3, "max": 3}}),
        ("hotels", "between 100 and 150 a night", {"price": {"min": 100, "max": 150}}),
        ("hotels", "3 nights for 2 people, 150 max", {"price": {"max": 150}}),
        ("hotels", "I don't need parking but free wifi", {"amenities": {"all": ["wifi"], **MUST}}),
        ("phones", "at least 128 GB", {"storage": {"min": 128}}),
        (
            "phones",
            "1TB and 5G under 1k",
            {"storage": {"min": 1024}, "features": {"all": ["5g"], **MUST}, "price": {"max": 1000}},
        ),
        (
            "phones",
            "screen under 6.2 inches, no Veltrana",
            {"screen_size": {"max": 6.2}, "brand": {"not": ["veltrana"]}},
        ),
    ],
)
def test_wishes(sample, domain, line, wishes):
    ranking = sample(domain).rank(line)
    assert (ranking.profile.to_json()["wishes"], ranking.not_understood) == (wishes, [])


@pytest.mark.parametrize(
    ("domain", "line", "weights"),
    [
        ("restaurants", "servise matters most", {"reviews.service": 5}),
        ("restaurants", "the most important thing is the food", {"reviews.food": 5}),
        ("restaurants", "I don't care about the decor", {"reviews.ambience": 0}),
        ("restaurants", "Thai, it doesn't matter where", {"area": 0}),
        ("restaurants", "somewhere quiet", {"reviews.ambience": 3}),
        ("restaurants", "great food and service matters most", {"reviews.food": 3, "reviews.service": 7}),
        ("hotels", "somewhere quiet with a good breakfast", {"reviews.rooms": 3, "reviews.food": 3}),
        ("hotels", "I care more about location than price", {"reviews.location": 3, "price": 1}),
        ("phones", "camera over battery", {"reviews.camera": 3, "reviews.battery": 1}),
        ("phones", "battery and camera matter most", {"reviews.battery": 13, "reviews.camera": 13}),
    ],
)
def test_priorities(sample, domain, line, weights):
    assert sample(domain).rank(line).profile.weights == weights


@pytest.mark.parametrize(("place", "origin"), [("41.11, 1.25", (41.11, 1.25)), ("the gilded sprat", (41.0962, 1.2531))])
def test_distance_from_coordinates_or_an_item(sample, place, origin):
    ranking = sample("restaurants").rank(f"within a mile of {place}", top=None)
    assert ranking.profile.origin == origin
    assert 0 < len(ranking) < 20 and all(item.criteria["distance"] <= 1.609 for item in ranking)


def test_changes_of_mind(sample):
    def wishes(*lines):
        return sample("restaurants").rank(lines).profile.to_json()["wishes"]

    assert wishes("Thai under 30", "actually Greek", "drop the price limit") == wishes("Greek")
    assert wishes("Thai", "or Greek") == wishes("Thai or Greek")
    assert wishes("under 20", "over 50") == wishes("over 50")
    assert wishes("Thai", "no Thai") == wishes("no Thai")


@pytest.mark.usefixtures("either_database")
def test_topics_come_from_the_reviews_and_lacking_one_counts_against():
    texts = {
        "has": ["The rooftop pool was great, as are all the facilities."] * 4,
        "lacks": ["Lovely grounds, though there is no pool."] * 4,
        "silent": ["The room was great."] * 9,
    }
    reviews = [
        {"review_id": f"{key}{n}", "item": key, "text": text} for key in texts for n, text in enumerate(texts[key])
    ]
    hotels = make(None, reviews, "hotels")
    ranking = hotels.rank("a pool")
    pool = {item.id: item.criteria["topic.pool"] for item in ranking}
    assert ids(ranking) == ["has", "silent", "lacks"] and pool["lacks"] < 50 < pool["has"] and pool["silent"] is None
    assert "reviewers say" in ranking.notes[0]
    assert hotels.rank("rooftop pool").profile.topics == ["rooftop pool"]
    assert hotels.rank("with a zorblax").not_understood == ["zorblax"]
    assert (
        hotels.rank(
            profile={"topics": ['pool" OR room*', "NEAR(a b)", "'; DROP TABLE review; --", "x:y & !z"]}
        ).considered
        == 3
    )


WORDS = [word for listed in prompts("phrases")["tags"].values() if isinstance(listed, list) for word in listed[:4]]
WORDS += "thai cheap service price parking stars km 4 0 1e9 99:99 1,2 -91.0,500.5 $$$$".split()
WORDS += "two gb sunday first it why compare like undo more".split()


@pytest.mark.parametrize("domain", ["restaurants", "hotels", "phones"])
def test_no_line_gives_a_traceback(samples, domain):
    catalogue = sentirank.open(domain, db=samples)
    line = st.one_of(st.text(max_size=30), st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join))

    @settings(max_examples=120, derandomize=True, deadline=None, database=None)
    @given(st.lists(line, min_size=1, max_size=3))
    def check(lines):
        chat = catalogue.chat()
        for each in lines:
            assert chat.say(each).text
        assert catalogue.chat(state=chat.state).state == chat.state

    check()
