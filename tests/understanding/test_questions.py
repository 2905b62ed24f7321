"""Questions, choices and commands. None of them changes a wish."""

import pytest

from sentirank.understanding.acts import (
    Answer,
    Ask,
    Choose,
    Command,
    Compare,
    Limit,
    Locate,
    Quotes,
    Unknown,
    Want,
    Why,
)


@pytest.mark.parametrize(
    ("domain", "line", "expected"),
    [
        ("restaurants", "does the first one do takeaway?", Ask("features", ("takeaway",), item="r01")),
        ("restaurants", "is it open Sunday?", Ask("open", ("sunday",))),
        ("restaurants", "how much is it?", Ask("price")),
        ("restaurants", "is number 2 under 20?", Ask("price", limit=Limit("price", high=20), item="r02")),
        ("restaurants", "where is the last one", Ask("address", item="r05")),
        ("restaurants", "what's their phone number?", Ask("contact")),
        ("restaurants", "is the thai one noisy?", Ask("topic.noisy", item="r02")),
        ("restaurants", "which is cheapest?", Ask("price", across=True, extreme="lowest")),
        (
            "restaurants",
            "how far is it from 41.11, 1.25?",
            Ask("distance", origin=Locate("41.11, 1.25", (41.11, 1.25))),
        ),
        ("restaurants", "tell me about little galangal", Ask(item="r02")),
        ("restaurants", "tell me about the Purple Walrus", Unknown("the Purple Walrus", "item")),
        ("restaurants", "why?", Why()),
        ("restaurants", "why not Tramshed Tuk Tuk?", Why("r03")),
        ("restaurants", "compare 1 and 3", Compare("r01", "r03")),
        ("restaurants", "what do people say about the service at the gilded sprat?", Quotes("r01", "reviews.service")),
        ("restaurants", "what's bad about it?", Quotes(side="negative")),
        ("restaurants", "That works for me.", Choose()),
        ("restaurants", "yes, the first one", Choose("r01")),
        ("restaurants", "The Gilded Sprat", Choose("r01")),
        ("restaurants", "Can you recommend another place?", Command("more")),
        ("restaurants", "what if I ignore the reviews?", Command("without_reviews")),
        ("restaurants", "what do you know about me?", Command("wishes")),
        ("restaurants", "save as friday", Command("save", "friday")),
        ("restaurants", "load friday", Command("load", "friday")),
        ("hotels", "which of these have a pool?", Ask("amenities", ("pool",), across=True)),
        ("phones", "how big is the battery on the second one", Ask("battery_capacity", item="p02")),
        ("phones", "how good is its battery?", Ask("reviews.battery")),
    ],
)
def test_a_line(acts, domain, line, expected):
    assert acts(domain, line) == [expected]


def test_with_nothing_shown_a_question_asks_what_exists(acts):
    assert acts("hotels", "is there a pool?", shown=[]) == [Want("amenities", ("pool",))]


def test_a_number_is_the_one_on_the_screen(acts):
    assert acts("restaurants", "3") == [Choose("r03")]
    assert acts("restaurants", "7", offset=5) == [Choose("r02")]
    assert acts("restaurants", "7") == [Unknown("7", "item")]
    assert acts("restaurants", "40") == [Limit("price", high=40)]


def test_the_chats_question_settles_what_an_answer_means(acts):
    assert acts("hotels", "A", asking="tradeoff") == [Answer("first")]
    assert acts("hotels", "b I think", asking="tradeoff") == [Answer("second")]
    assert acts("hotels", "sounds good", asking="confirm") == [Answer("yes")]
    assert acts("hotels", "don't mind", asking="attribute", about=["area"]) == [Answer("any")]
    assert acts("restaurants", "the gilded sprat", asking="origin") == [Locate("The Gilded Sprat", (41.0962, 1.2531))]


def test_words_after_a_pointer_do_not_move_it(acts):
    asked = acts("restaurants", "is it safe to walk back to the third one after dark?")
    assert {act.item for act in asked} == {"r03"}
