"""Questions in a chat that the reviews answer."""

import pytest

import sentirank

HOTEL = [
    "The lift was very slow.",
    "We waited ages for the slow lift.",
    "The wifi was slow.",
    "We found bed bugs in the mattress.",
    "Lovely fresh breakfast.",
    "Our room was tiny.",
]
MEALS = {
    "Anchor": ["The lobster roll was superb.", "The clam chowder was delicious.", "A great steak."],
    "Buoy": ["The lobster tostada was superb.", "I loved the lobster bisque.", "The steak was tough and dry."],
}


def opened(domain, texts):
    sentirank.import_files("town", domain, reviews=[{"item": item, "text": t} for item in texts for t in texts[item]])
    return sentirank.open("town")


def reply_to(line, catalogue):
    chat = catalogue.chat()
    chat.say("")
    wants = chat.state.get("wants")
    text = chat.say(line).text
    assert chat.state.get("wants") == wants
    return text


@pytest.mark.parametrize(
    ("line", "verdict", "quote"),
    [
        ("is the lift slow?", "Yes: all 2", "lift"),
        ("did anyone get bed bugs?", "Yes", "We found bed bugs"),
        ("how is the breakfast?", "Good news", "Lovely fresh breakfast."),
    ],
)
def test_a_question_is_put_whole_and_changes_no_wish(line, verdict, quote):
    _, headline, first, *_ = reply_to(line, opened("hotels", {"Inn": HOTEL})).splitlines()
    assert headline.startswith(verdict) and quote in first


def test_a_question_across_the_list_is_about_its_own_subject():
    hotels = opened("hotels", {"Inn": HOTEL, "Lodge": ["A huge, spacious room.", "The room was dirty and noisy."]})
    assert "Lodge does best on big rooms" in reply_to("which of these has the biggest rooms?", hotels)


def test_a_dish_is_asked_about_and_is_not_its_kin():
    town = opened("restaurants", MEALS)
    assert "Anchor does best on steak" in reply_to("do any of these do a good steak?", town)
    assert "chowder was delicious" in reply_to("is the chowder any good?", town)
    assert "Most praised" in reply_to("what should i get at the second one", town)
    assert [town.ask("how is the lobster roll?", item=item).reviews for item in MEALS] == [1, 0]


def test_what_no_review_answers_is_not_answered_by_a_neighbouring_subject():
    hotels = opened("hotels", {"Inn": HOTEL})
    assert reply_to("do the showers have decent pressure", hotels) == "No review of Inn speaks of that."


def test_the_least_of_a_quality_is_not_its_most():
    crowded = ["It was packed and very crowded.", "Far too crowded."]
    town = opened("restaurants", {"Anchor": crowded, "Buoy": ["It was nearly empty, and never crowded."]})
    assert "Buoy has the lowest" in reply_to("which of them is least crowded", town)


def test_a_wish_beside_a_question_to_the_reviewers_is_heard():
    chat = sentirank.open("restaurants").chat()
    chat.say("")
    assert "Wishes: Thai" in chat.say("do people like it? I want thai").text


@pytest.mark.parametrize(
    ("first", "second", "topics"),
    [("quiet", "actually noisy", ["noisy"]), ("peaceful", "forget quiet", []), ("romantic", "not romantic", [])],
)
def test_a_quality_takes_the_place_of_its_kin(first, second, topics):
    chat = sentirank.open("restaurants").chat()
    chat.say(first)
    profile = chat.say(second).to_json()["profile"]
    assert profile.get("topics", []) == topics and "reviews.ambience" not in profile.get("weights", {})


def test_the_price_of_parking_is_not_that_of_the_room():
    reviews = [{"item": "Inn", "text": "Parking was very expensive."}]
    sentirank.import_files("town", "hotels", items=[{"name": "Inn", "price": 90}], reviews=reviews)
    reply = reply_to("is parking expensive there?", sentirank.open("town"))
    assert "Parking was very expensive." in reply and "90" not in reply


def test_the_closest_to_a_landmark_is_the_one_that_is_called_near_it():
    hotels = opened("hotels", {"Inn": ["The cable car is right outside."], "Lodge": ["It is far from the cable car."]})
    assert reply_to("which one is closest to the cable car", hotels).startswith("Of these, Inn does best")


def test_any_good_with_children_asks_the_reviews_of_the_item_in_hand():
    town = opened("restaurants", {"Anchor": ["The staff were wonderful with our children.", "A great steak."]})
    assert "wonderful with our children" in reply_to("any good with children?", town)


@pytest.mark.parametrize(("whom", "feature"), [("children", "kid friendly"), ("dogs", "dog friendly")])
def test_a_wish_for_somewhere_good_with_someone_is_one_wish(whom, feature):
    profile = sentirank.open("restaurants").chat().say(f"somewhere good with {whom}").to_json()["profile"]
    assert profile["wishes"]["features"]["all"] == [feature] and not profile.get("topics")


def test_praise_of_a_noisy_place_does_not_make_it_quiet():
    noisy = ["The staff could not be more attentive and the ambiance is very nice but noisy."]
    town = opened("restaurants", {"Anchor": noisy, "Buoy": ["Quiet, low-lighting, great service."]})
    assert [town.ask("is it noisy?", item=item).verdict for item in ("Anchor", "Buoy")] == ["yes", "no"]
    assert "Buoy does best on quiet" in reply_to("which of these is quietest?", town)


def test_an_item_with_no_reviews_is_said_to_have_none():
    sentirank.import_files("town", "restaurants", items=[{"name": "Anchor"}])
    assert reply_to("what do people say about it?", sentirank.open("town")) == "Anchor has no reviews."
