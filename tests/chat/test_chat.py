import json

import pytest

from helpers import ROOT, ids, make, votes

ITEMS = [
    {
        "id": "a",
        "name": "Alder House",
        "cuisine": "Thai",
        "price": 40,
        "address": "1 Mill Lane",
        "hours": "Daily 12:00-22:00",
        "link": "https://example.com/a",
    },
    {"id": "b", "name": "Birch Canteen", "cuisine": "Thai", "price": 15, "address": "2 Quay Street"},
    {"id": "c", "name": "Cedar Grill", "cuisine": "Greek", "price": 25, "address": "3 Quay Street"},
]
REVIEWS = [
    *votes("a", "food", 28, 2), *votes("a", "service", 27, 3),
    *votes("b", "food", 15, 15), *votes("b", "service", 18, 12),
    *votes("c", "food", 30, 0), *votes("c", "service", 5, 25),
]  # fmt: skip


@pytest.fixture
def town():
    return make(ITEMS, REVIEWS)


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
    assert chat.say("more").text == "That is all of them."
    assert chat.say("17").before[0].startswith(pages[-1].cards[1].item.name)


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
    assert f"({answer}) {ranking[0].id}," in question and ranking[1].rank == 2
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
    for command in (["chat"], ["rank", "hotels"], ["scores", "hotels"], ["trends", "phones"], ["catalogue", "list"]):
        assert "fictional" in cli(*command)


def test_too_many_items_are_refused_and_the_next_lines_narrow_them(town, monkeypatch):
    monkeypatch.setattr("sentirank.electre.outranking.MOST_ALTERNATIVES", 1)
    chat = town.chat()
    assert "2 items are too many to rank" in chat.say("Thai").text
    assert ids(chat.say("under 20").ranking) == ["b"]
