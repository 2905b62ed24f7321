import pytest

from helpers import make
from sentirank.understanding.acts import Ask, Choose, Compare, Limit, Want, Why


@pytest.mark.parametrize(
    ("act", "answer"),
    [
        (Ask("price"), "Alder House costs 40."),
        (Ask("price", limit=Limit("price", high=30)), "No. Alder House costs 40."),
        (Ask("features", ("takeaway",)), "Yes, Alder House lists takeaway."),
        (Ask("features", ("takeaway",), item="b"), "No, Birch Canteen does not list takeaway."),
        (Ask("features", ("wifi",), item="c"), "The record of Cedar Grill does not say whether it has wifi."),
        (Ask("cuisine", ("greek",)), "No. Alder House: cuisine Thai."),
        (Ask("open", ("monday",)), "Yes, Alder House is open on Monday: 12:00–22:00 that day."),
        (
            Ask("open", ("sunday",)),
            "No, Alder House is not open on Sunday. It is open Mon–Sat 12:00–22:00; closed Sun.",
        ),
        (Ask("open", ("sunday",), item="b"), "I have no opening hours on record for Birch Canteen."),
        (Ask("address", item="c"), "Cedar Grill is at 3 Quay Street."),
        (Ask("link"), "Alder House is at https://example.com/a"),
        (Ask("features", ("wifi",), across=True), "Wifi: Birch Canteen.\nIt is not on record for Cedar Grill."),
        (Ask("price", across=True, extreme="best"), "Of these, Birch Canteen has the lowest price: 15."),
        (Ask("topic.karaoke"), "No review of Alder House speaks of karaoke."),
    ],
)
def test_a_question_is_answered_from_the_record_and_changes_no_wish(town, act, answer):
    chat = town.chat()
    before = chat.say("").ranking
    reply = chat.do(act)
    assert (reply.text, reply.ranking.profile, reply.cards) == (answer, before.profile, [])


def test_it_is_the_item_last_spoken_of(town):
    chat = town.chat()
    chat.say("")
    chat.do(Ask("price", item="c"))
    assert chat.do(Choose()).chosen == "c"
    chat.do(Want("cuisine", ("thai",)))
    assert chat.do(Choose()).chosen == "a"


def test_candidates_hold_for_all_that_a_turn_shows_or_does(town):
    earlier = town.chat()
    earlier.say("")
    chat = town.chat(state=earlier.state, candidates=[{"id": "a", "attributes": {"price": 19}}, "b"])
    for act in (Ask("price"), Ask(item="a"), Choose("a")):
        assert " 19" in chat.do(act).text and " 40" not in chat.do(act).text
    for act in (Choose("c"), Why("c"), Compare("a", "c")):
        reply = chat.do(act)
        assert (reply.text, reply.chosen) == ("Cedar Grill is not available.", None)


def test_an_item_keeps_its_number_after_the_page_has_turned(sample):
    chat = sample("restaurants").chat()
    second = chat.say("").ranking[1]
    chat.say("more")
    assert chat.say("2").chosen == second.id


def test_what_to_order_where_no_review_names_a_dish():
    chat = make([{"id": "a", "name": "Bare"}]).chat()
    chat.say("")
    assert chat.say("what should I order?").text == "The reviews of Bare single out nothing."
