import json

import sentirank
from helpers import make, votes


def diner(texts, domain="restaurants"):
    reviews = [{"review_id": n, "item": "Diner", "text": text} for n, text in enumerate(texts)]
    sentirank.import_files("diner", domain, reviews=reviews)
    return sentirank.open("diner")


DISHES = [
    "The chicken biryani was delicious.",
    "We loved the chicken biriyani.",
    "Excellent Chicken Biryani!",
    "The lasagne was cold and bland.",
    "I ordered the lasagne and it was awful.",
]


def test_points_have_counts_and_a_typical_quote():
    friendly = ["The staff were very friendly.", "Friendly, welcoming staff.", "Such friendly and helpful staff."]
    prices = ["The prices are too high.", "The prices are very fair.", "Prices are high.", "Prices are reasonable."]
    summary = diner([*friendly, *prices, "The music was far too loud.", "Very loud music."]).summary("Diner")
    assert [(point.aspect, point.positive) for point in summary.praised] == [("service", 3)]
    assert summary.praised[0].quotes[0].text in friendly
    assert [(point.aspect, point.negative) for point in summary.faulted] == [("ambience", 2)]
    assert [(point.aspect, point.positive, point.negative) for point in summary.disputed] == [("price", 2, 2)]


def test_what_to_order_merges_spellings(cli):
    catalogue = diner(DISHES)
    things = [(thing.name, thing.positive, thing.negative) for thing in catalogue.summary("Diner").things]
    assert things == [("chicken biryani", 3, 0), ("lasagne", 0, 2)]
    advice = "Most praised: chicken biryani (3).\nTo avoid: lasagne (2)."
    assert catalogue.ask("what should I order?", item="Diner").text == advice
    chat = catalogue.chat()
    chat.say("")
    assert advice in chat.say("what should I order there?").text
    assert advice in cli("summary", "diner", "--item", "Diner")
    printed = json.loads(cli("summary", "diner", "--item", "Diner", "--format", "json"))
    assert printed == catalogue.summary("Diner").to_json()


def test_a_hotels_things_are_its_features():
    catalogue = diner(
        ["The pool was wonderful.", "Great pool.", "The hotel was fine.", "The wifi was awful."], "hotels"
    )
    assert [(thing.name, thing.reviews) for thing in catalogue.summary("Diner").things] == [("pool", 2), ("wifi", 1)]


def test_only_a_large_change_is_told():
    early, late = {"date": "2022-05-01"}, {"date": "2025-05-01"}
    reviews = votes("a", "service", 18, 2, **early) + votes("a", "service", 4, 16, **late)
    reviews += votes("a", "food", 18, 2, **early) + votes("a", "food", 15, 5, **late)
    summary = make(reviews=reviews).summary("a")
    assert [(change.aspect, change.before, change.lately) for change in summary.changed] == [("service", 0.9, 0.2)]
    assert "service has got worse: 20% of 20 praise it, and 90% did before" in summary.text


def test_an_item_without_reviews():
    catalogue = make([{"id": "a", "name": "Bare"}, {"id": "b", "name": "Told"}], votes("b", "food", 1))
    assert catalogue.summary("a").text == "Bare has no reviews."
    assert catalogue.ask("is it quiet?", item="a").verdict == "silent"


def test_dishes_that_only_share_a_word_stay_apart():
    names = ["chocolate cake", "chocolate shake", "chicken salad", "chicken masala"]
    things = diner([f"The {name} was delicious." for name in names]).summary("Diner").things
    assert {thing.name for thing in things} == set(names)


def test_only_a_question_for_advice_is_answered_with_dishes():
    catalogue = diner(DISHES)
    for question in ("what can vegans eat?", "what time can we eat?", "is their signature dish spicy?"):
        assert "Most praised" not in catalogue.ask(question, item="Diner").text
    for question in ("what do people recommend to eat?", "what's the best dish?", "what to avoid?"):
        assert "Most praised" in catalogue.ask(question, item="Diner").text
