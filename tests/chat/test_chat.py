import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sentirank
from helpers import ROOT, ids, make, votes


def test_a_whole_transcript(town, cli):
    expected = (ROOT / "tests" / "chat" / "transcript.txt").read_text(encoding="utf-8")
    typed = "".join(f"{line[2:]}\n" for line in expected.splitlines() if line.startswith("> "))
    screen = cli("chat", "town", typed=typed)
    assert screen == expected
    assert max(map(len, screen.splitlines())) <= 80


def test_jsonl_gives_one_ranking_for_each_line(town, cli):
    replies = [
        json.loads(line)
        for line in cli("chat", "town", "--format", "jsonl", typed="Thai\n\nwhy?\nzorblax\nstart over\n").splitlines()
    ]
    assert [reply["considered"] for reply in replies] == [2, 2, 2, 2, 3]
    assert [reply["not_understood"] for reply in replies] == [[], [], [], ["zorblax"], []]
    assert replies[0].items() >= json.loads(cli("rank", "town", "--want", "Thai", "--format", "json")).items()
    assert all(reply["reply"] for reply in replies)


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("cheaper", {"b", "c"}),
        ("not that one", {"b", "c"}),
        ("not Birch Canteen", {"a", "c"}),
        ("not that one, Thai", {"b"}),
        ("like Birch Canteen but with better service", {"a"}),
    ],
)
def test_critiques_are_measured_from_what_was_shown(town, line, left):
    chat = town.chat()
    assert ids(chat.say("").ranking)[0] == "a"
    assert set(ids(chat.say(line).ranking)) == left
    assert chat.say("undo").ranking.considered == 3


def test_a_critique_that_nothing_meets_changes_nothing(town):
    chat = town.chat()
    chat.say("")
    reply = chat.say("better service")
    assert reply.text == "Nothing else that fits beats Alder House on service." and reply.ranking.considered == 3


def test_near_me_asks_once_and_a_street_matches_addresses(town):
    chat = town.chat()
    assert chat.say("near me").question.startswith("Where are you?")
    assert set(ids(chat.say("Quay Street").ranking)) == {"b", "c"}
    assert "Where are you" not in chat.say("somewhere nearby").text


def test_more_goes_on_down_the_list(sample):
    chat = sample("hotels").chat()
    pages = [chat.say(line) for line in ("", "more", "more", "more")]
    assert [card.item.id for page in pages for card in page.cards] == ids(sample("hotels").rank(top=None))
    assert f"The next best is {pages[-1].cards[1].item.name}." in chat.say("more").text
    assert chat.say("20").chosen == pages[-1].cards[4].item.id
    assert chat.say("more").text.startswith("That is all of them.")


@pytest.mark.parametrize("answer", ["A", "B"])
def test_a_trade_off_teaches_the_weights(answer):
    reviews = [
        *votes("tasty", "food", 38, 2),
        *votes("tasty", "service", 26, 14),
        *votes("kind", "food", 27, 13),
        *votes("kind", "service", 38, 2),
    ]
    chat = make(None, reviews).chat()
    question = chat.say("").question
    ranking = chat.say(answer).ranking
    assert f"({answer}) {ranking[0].id}," in question and not ranking[1].tied
    assert (
        max(ranking.profile.weights, key=ranking.profile.weights.get)
        == {"tasty": "reviews.food", "kind": "reviews.service"}[ranking[0].id]
    )


def test_no_question_when_no_answer_would_change_the_list(town):
    assert town.chat().say("Thai").question is None


def test_profiles_are_saved_and_reused_by_name(town, cli):
    cli("chat", "town", typed="Greek, food matters most\nsave as friday\n")
    saved = json.loads(cli("rank", "town", "--profile", "friday", "--format", "json"))
    assert [item["id"] for item in saved["ranking"]] == ["c"]
    assert "Loaded “friday”" in cli("chat", "town", typed="load friday\n")
    cli("chat", "restaurants", typed="service matters most\nsave as monday\n")
    assert "service matters most" in cli("chat", "restaurants", typed="load monday\n").rpartition("Wishes:")[2]
    assert "cannot be saved" in town.chat().say("save as sneaky").text


def test_text_is_never_markup_terminal_codes_or_a_formula(cli):
    name = "=SUM(A1) [bold red]Inn[/] :smile:\x1b[2J"
    make(
        [{"id": "x", "name": name}], [{"item": "x", "text": "The food was good [/oops] \x1b]0;title\x07\x9b2J really."}]
    )
    screen = cli("chat", "town", typed="\nfirst\n\x1b[31m\n") + cli("scores", "town")
    assert "[bold red]Inn[/] :smile:" in screen and "[/oops]" in screen
    assert not set(screen) & set("\x1b\x07\x9b")
    for command in ("rank", "scores"):
        assert ",'=SUM(A1)" in cli(command, "town", "--format", "csv")


def test_a_line_past_the_limit_is_refused_and_the_chat_goes_on(town):
    chat = town.chat()
    assert "over 2,000 characters" in chat.say("thai " * 500).text
    assert chat.say("Greek").ranking.considered == 1


def test_the_sample_is_labelled_fictional_wherever_it_is_shown(sample, cli):
    for command in (["chat"], ["rank", "hotels"], ["scores", "hotels"], ["trends", "phones"]):
        assert "fictional" in cli(*command)


def test_no_trade_off_is_offered_that_nobody_would_hesitate_over():
    reviews = [*votes("a", "food", 58, 2), *votes("a", "ambience", 36, 24)]
    reviews += [*votes("b", "food", 25, 35), *votes("b", "ambience", 44, 16)]
    assert make(None, reviews).chat().say("").question is None


def test_a_tie_is_said_once_and_there_is_still_one_pick():
    chat = make([{"name": "Ant"}, {"name": "Bee"}]).chat()
    first = chat.say("")
    assert first.after == ["Ant and Bee are level; either would do."] and [card.number for card in first.cards] == [
        1,
        2,
    ]
    assert chat.say("").after == []


def test_a_state_from_the_first_release_goes_on(town):
    state = {
        "wants": {"profile": {"wishes": {"reviews.food": {"min": 80.0, "must": True}}, "weights": {"reviews.food": 2}}},
        "history": [{}],
        "shown": ["a", "c"],
        "question": {"kind": "tradeoff", "about": ["a", "c"], "text": "Which would you rather have?"},
    }
    chat = town.chat(state=state)
    assert ids(chat.say("B").ranking) == ["c", "a"]
    assert [chat.say("undo").ranking.considered for _ in range(2)] == [2, 3]


WORDS = "thai cheap service price parking stars km 4 0 1e9 99:99 1,2 -91.0,500.5 $$$$ not under over ideally".split()
WORDS += "two gb sunday first it why compare like undo more is which how much near drop ok no top".split()


@pytest.mark.parametrize("domain", ["restaurants", "hotels", "phones"])
def test_no_line_gives_a_traceback(domain):
    catalogue = sentirank.open(domain)
    line = st.one_of(st.text(max_size=30), st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join))

    @settings(max_examples=60, derandomize=True, deadline=None, database=None)
    @given(st.lists(line, min_size=1, max_size=3))
    def check(lines):
        chat = catalogue.chat()
        for each in lines:
            assert chat.say(each).text
        assert catalogue.chat(state=chat.state).state == chat.state

    check()
