"""A chat as a site holds it: candidates, sliders and buttons."""

import re

import pytest

from helpers import make, votes
from sentirank import SentiRankError

TONIGHT = [{"id": "h0", "attributes": {"price": "$1,200"}}, {"id": "h1", "attributes": {"price": "89.50"}}]


@pytest.fixture
def coast():
    items = [{"id": f"h{n}", "name": f"Hotel {n}", "price": 700 + n, "city": "AB"[n % 2]} for n in range(8)]
    return make(items, votes("h0", "staff", 5, 2), "hotels", currency="USD")


@pytest.mark.parametrize("item", ["h0", "h2"])
@pytest.mark.parametrize("act", [{"act": "ask"}, {"act": "ask", "about": "price"}, {"act": "why"}, {"act": "choose"}])
def test_no_stored_price_is_shown_when_tonights_are_given(coast, item, act):
    reply = coast.chat(candidates=TONIGHT).do(act | {"item": item})
    assert not re.search(r"\$70\d", reply.text)
    assert ("not available" in reply.text) == (item == "h2")


def test_each_candidates_price_is_read_alone_or_refused(coast):
    assert {item.id: item.price_text for item in coast.rank(candidates=TONIGHT)} == {"h0": "$1,200", "h1": "$89.50"}
    for price in ("89,50 €", "ask us"):
        with pytest.raises(SentiRankError, match="price"):
            coast.rank(candidates=[{"id": "h0", "attributes": {"price": price}}])


def test_a_later_page_gives_way_when_the_candidates_no_longer_reach_it(coast):
    chat = coast.chat()
    chat.say("")
    withdrawn = chat.do({"act": "command", "name": "more"}).cards[0].item.id
    later = coast.chat(state=chat.state, candidates=TONIGHT)
    assert later.do({"act": "choose", "item": withdrawn}).chosen is None
    assert [card.number for card in later.say("").cards] == [1, 2]


def test_a_slider_leaves_the_question_open(coast):
    chat = coast.chat()
    asked = chat.say("").question
    assert asked and chat.say("", {"reviews.service": 8}).question == asked


def test_one_turn_answers_only_a_few_questions(coast):
    assert "a lot at once" in coast.chat().do(*[{"act": "why", "item": f"h{n}"} for n in range(6)]).text
