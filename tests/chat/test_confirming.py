import pytest

from helpers import ids
from sentirank.understanding.acts import Limit, Unsure, Want

DOUBT = Unsure("30", (Limit("price", high=30), Limit("price", low=30)))


@pytest.mark.parametrize(
    ("answer", "left"), [("A", ["b"]), ("under", ["b"]), ("B", ["a"]), ("over", ["a"]), ("neither", ["a", "b"])]
)
def test_when_unsure_it_asks_and_changes_nothing_until_it_is_told(town, answer, left):
    chat = town.chat()
    asked = chat.do(Want("cuisine", ("thai",)), DOUBT)
    assert asked.text == "Do you mean (A) price at most 30, or (B) price at least 30?"
    assert (asked.wishes, asked.ranking.considered) == ([], 3)
    assert ids(town.chat(state=chat.state).say(answer).ranking) == left


def test_a_question_that_is_passed_over_lapses(town):
    chat = town.chat()
    chat.do(DOUBT)
    assert chat.say("Greek").wishes == chat.say("ok").wishes == ["Greek"]


def test_an_offer_to_stretch_is_accepted_with_ok(town):
    chat = town.chat()
    assert chat.do(Want("cuisine", ("greek",)), Limit("price", high=22)).question == "Shall I stretch it to 25?"
    reply = chat.say("ok")
    assert (ids(reply.ranking), reply.wishes) == (["c"], ["Greek", "price at most 25"])


def test_a_diet_is_never_offered_up(town):
    reply = town.chat().do(Want("diets", ("kosher",)))
    assert (reply.question, reply.cards) == (None, [])
