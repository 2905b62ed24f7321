import datetime
import json
from types import SimpleNamespace

import pytest

import sentirank
from helpers import make
from sentirank.explaining.verdicts import without_name

QUIET = ["The room was very quiet at night.", "We slept well, with no noise at all.", "Silent and peaceful all night."]
LOUD = ["Traffic noise kept us awake all night.", "The walls are thin and we heard everything."]
OTHER = ["Breakfast had lovely fresh fruit.", "The receptionist was rude.", "Parking costs twenty a day."]
ITEMS = [{"id": "calm", "name": "Tern House", "price": 90}, {"id": "loud", "name": "The Old Mill", "price": 60}]


def reviews_of(item, texts):
    return [
        {"review_id": f"{item}{n}", "item": item, "text": text, "date": f"2025-03-{n + 10}"}
        for n, text in enumerate(texts)
    ]


REVIEWS = reviews_of("calm", QUIET + OTHER) + reviews_of("loud", LOUD + OTHER + ["We found The Old Mill easily."])


@pytest.fixture
def inns():
    sentirank.import_files("inns", "hotels", items=ITEMS, reviews=REVIEWS)
    return sentirank.open("inns")


def texts(answer, polarity=None):
    return {quote.text for quote in answer.evidence if polarity in (None, quote.polarity)}


def test_evidence_is_found_by_meaning_and_dated(either_database, inns):
    answer = inns.ask("is it quiet at night?", item="loud")
    assert texts(answer) == texts(answer, "negative") == set(LOUD)
    assert (answer.verdict, answer.reviews, answer.positive, answer.negative) == ("no", 2, 0, 2)
    assert answer.text.startswith("No: all 2 reviewers") and "(Mar 2025)" in answer.text
    assert {(quote.date, quote.review) for quote in answer.evidence} == {
        (datetime.date(2025, 3, 10), "loud0"),
        (datetime.date(2025, 3, 11), "loud1"),
    }


def test_the_side_follows_the_question_and_not_the_sentiment(inns):
    assert inns.ask("is it noisy at night?", item="loud").verdict == "yes"
    assert inns.ask("is it noisy at night?", item="calm").verdict == "no"
    assert inns.ask("is it quiet at night?", item="calm").verdict == "yes"


def test_silence_is_said(inns):
    answer = inns.ask("are dogs allowed?", item="Tern House")
    assert (answer.verdict, answer.evidence) == ("silent", [])
    assert answer.text == "No review of Tern House speaks of that."


def test_one_review_counts_once_and_all_its_sentences_are_evidence(inns):
    inns.add_reviews([{"review_id": "long", "item": "calm", "text": " ".join(LOUD)}])
    answer = inns.ask("is it quiet at night?", item="calm")
    assert (answer.reviews, answer.positive, answer.negative, len(answer.evidence)) == (4, 3, 1, 5)
    assert answer.text.startswith("Mostly yes: of 4 reviewers who mention it, 3 for and 1 against.")


def test_the_items_name_is_no_part_of_the_question(inns):
    assert texts(inns.ask("is there parking at The Old Mill?", item="loud")) == {"Parking costs twenty a day."}


def test_the_record_speaks_first(inns):
    assert "90" in inns.ask("how much does it cost?", item="calm").text.split("\n")[0]


@pytest.mark.parametrize("question", ["", "  ?", "why " * 2000])
def test_no_question_or_an_endless_one_is_refused(inns, question):
    with pytest.raises(sentirank.SentiRankError):
        inns.ask(question, item="calm")


@pytest.mark.parametrize(
    ("domain", "phrase", "meets", "fails"),
    [
        ("restaurants", "quiet", "Calm and peaceful, so we could talk.", "Great band, wonderfully loud."),
        ("phones", "doesn't overheat", "It stays cool even when gaming.", "It overheats within minutes."),
        ("restaurants", "gluten free", "Plenty of choice for coeliacs.", "They had nothing without gluten."),
    ],
)
def test_a_topic_ranks_by_this_evidence(domain, phrase, meets, fails):
    sentirank.import_files("two", domain, reviews=reviews_of("a", [fails]) + reviews_of("b", [meets]))
    first, second = sentirank.open("two").rank(profile={"topics": [phrase]}, top=2)
    (name,) = (name for name in first.criteria if name.startswith("topic."))
    assert {item.id: item.criteria[name] > 50 for item in (first, second)} == {"a": False, "b": True}


def test_vectors_follow_deletions_and_undo(either_database, inns):
    inns.ask("is it quiet?", item="calm")
    inns.delete_reviews(["calm0"])
    inns.add_reviews([{"review_id": "calm1", "item": "calm", "text": LOUD[0]}])
    assert texts(inns.ask("is it quiet at night?", item="calm")) == {LOUD[0], QUIET[2]}
    inns.undo()
    assert texts(inns.ask("is it quiet at night?", item="calm")) == set(QUIET[1:])


def test_without_vectors_words_answer_until_a_refresh(either_database, cli):
    inns = make(ITEMS, REVIEWS, "hotels", "inns")
    assert texts(inns.ask("is there parking?", item="loud")) == {"Parking costs twenty a day."}
    assert not texts(inns.ask("is it quiet at night?", item="loud")) & {LOUD[1]}
    cli("catalogue", "refresh", "inns", "--analyser", "transformer")
    assert texts(inns.ask("is it quiet at night?", item="loud")) == set(LOUD)


def test_the_command_and_the_chat_give_the_same_answer(inns, cli):
    answer = inns.ask("is Tern House noisy at night?", item="calm")
    assert (
        json.loads(cli("ask", "inns", answer.question, "--item", "Tern House", "--format", "json")) == answer.to_json()
    )
    chat = inns.chat()
    chat.say("")
    assert answer.text in chat.say(answer.question).text


def test_a_fear_that_is_borne_out_is_not_good_news(inns):
    assert "Good news" not in inns.ask("how bad is the noise at night?", item="loud").text
    assert inns.ask("how is the breakfast?", item="loud").text.startswith("Good news")


def test_a_review_that_takes_both_sides_is_quoted_on_both(inns):
    inns.add_reviews([{"item": "new", "item_name": "Both", "text": f"{QUIET[0]} {LOUD[0]}"}])
    answer = inns.ask("is it quiet at night?", item="Both")
    assert answer.verdict == "mixed" and QUIET[0] in answer.text and LOUD[0] in answer.text


@pytest.mark.parametrize(
    ("name", "question", "searched"),
    [
        ("Roast", "Does Roast do a Sunday roast?", "Does this inn do a Sunday roast?"),
        ("The Quiet Man", "is quiet man good for children?", "is this inn good for children?"),
        ("The Grill", "is the grill open?", "is this inn open?"),
    ],
)
def test_only_the_name_is_taken_out_of_a_question(name, question, searched):
    assert without_name(question, SimpleNamespace(name=name), "inn") == searched


def test_by_words_too_a_complaint_affirms_a_fault_and_a_noodle_is_no_denial():
    said = ["The noodle soup was good food.", "Terribly noisy, a bad ambience.", "Good, but it doesn't have a terrace."]
    town = make(None, reviews_of("a", said))
    asked = ("is the soup good?", "is it noisy?", "is there a terrace?")
    assert [town.ask(question, item="a").verdict for question in asked] == ["yes", "yes", "no"]


def test_by_words_a_restaurant_is_no_negation():
    town = make(None, reviews_of("a", ["The staff of this restaurant serve good soup."]))
    assert town.ask("is the soup good?", item="a").verdict == "yes"


def test_a_bar_that_is_loved_for_its_band_is_not_quiet():
    loved = ["Great band, wonderfully loud.", "Fantastic atmosphere, loud and lively.", "Beautiful decor."] * 3
    plain = ["Quiet enough to talk.", "Calm and peaceful, though the decor is drab.", "The chairs are ugly."] * 3
    sentirank.import_files("two", "restaurants", reviews=reviews_of("Bar", loved) + reviews_of("Cafe", plain))
    town = sentirank.open("two")
    assert [town.rank(wish)[0].name for wish in ("somewhere quiet", "not too noisy")] == ["Cafe", "Cafe"]
    chat = town.chat()
    chat.say("")
    quietest, loudest = (chat.say(f"which of these is {most}?").text for most in ("quietest", "loudest"))
    assert "Of these, Cafe" in quietest and "“" in quietest and "Of these, Bar" in loudest
    chat.say("somewhere quiet")
    chat.say("it doesn't have to be quiet")
    assert "quiet" not in chat.say("").wishes


def test_a_sentence_that_praises_one_thing_and_faults_another_takes_its_side_from_the_one_asked_about(cli):
    texts = [
        "Lovely breakfast, but the staff were rude, slow and unhelpful.",
        "The breakfast was tasty, although our room was filthy and smelled terrible.",
        "Friendly, wonderful staff and a great location, but the breakfast was poor.",
        "A very good breakfast.",
    ]
    sentirank.import_files("inn", "hotels", reviews=[{"item": "Inn", "text": text} for text in texts])
    evidence = sentirank.open("inn").ask("is the breakfast good?", item="Inn").evidence
    sides = ["positive", "positive", "negative", "positive"]
    assert {quote.text: quote.polarity for quote in evidence} == dict(zip(texts, sides, strict=True))


@pytest.mark.parametrize("phrase", ["doesn't overheat", "doesnt overheat", "doesn’t overheat"])
def test_a_topic_is_shown_with_its_apostrophe(phrase):
    reviews = reviews_of("a", ["It overheats within minutes."]) + reviews_of("b", ["It stays cool when gaming."])
    sentirank.import_files("two", "phones", reviews=reviews)
    phones = sentirank.open("two")
    assert "doesn't overheat" in phones.explain(phones.rank(profile={"topics": [phrase]})).text
