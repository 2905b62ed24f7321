"""The shipped model, on the faults that users of other tools report."""

import pytest

from sentirank.ingest.domains import find_domain
from sentirank.reading.analyser import Choice, load_analyser
from sentirank.reading.opinions import analyse


def read(domain, *texts):
    found = find_domain(domain)
    return analyse(load_analyser(found, Choice()), found, texts)


@pytest.mark.parametrize(
    ("domain", "text", "labels"),
    [
        ("restaurants", "We drove over on Sunday. " * 150 + "The soup was cold.", {"food": "negative"}),
        ("restaurants", "we drove over on sunday and parked " * 45 + "the soup was cold", {"food": "negative"}),
        ("restaurants", "Lovely biryani, rude waiter.", {"food": "positive", "service": "negative"}),
        ("restaurants", "Bland biryani, lovely waiter.", {"food": "negative", "service": "positive"}),
        ("restaurants", "The pasta was superb. The dessert was stale.", {"food": "conflict"}),
        ("restaurants", "Tasty noodles, surly staff", {"food": "positive", "service": "negative"}),
        ("restaurants", "The place next door has much better pizza", {"food": "negative"}),
        ("hotels", "The breakfast wasn't good.", {"food": "negative"}),
        ("hotels", "The breakfast wasn’t good.", {"food": "negative"}),
        ("phones", "Battery health dropped to a dreadful 70% after a month.", {"battery": "negative"}),
        ("phones", "The screen scratches far too easily.", {"screen": "negative", "battery": None}),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_opinions(domain, text, labels):
    found = read(domain, text)[0].labels
    assert {aspect: found.get(aspect) for aspect in labels} == labels


def test_no_trouble_is_no_complaint():
    assert "negative" not in read("hotels", "No noise at night and no trouble with the staff.")[0].labels.values()


def test_faint_praise_is_no_praise():
    assert read("restaurants", "The food wasn't terrible")[0].labels == {"food": "neutral"}


def test_quotes_line_up_through_emoji():
    text = "Got it 3/4/24 📦 the 50MP camera is superb 🔥 battery dies in 4h 😤"
    found = read("phones", "Héllo 📦📦. " + text)[0].to_json("Héllo 📦📦. " + text)
    assert (found["labels"]["camera"], found["labels"]["battery"]) == ("positive", "negative")
    assert all(
        o["aspect"] in o["quote"] and o["quote"] in text
        for o in found["opinions"]
        if o["aspect"] in ("camera", "battery")
    )


@pytest.mark.parametrize(
    "text",
    [
        "The courier was rude and the parcel came two weeks late.",
        "Dreadful seller, he never replied to me.",
        "It turned up with scratches on the screen and a dented corner.",
        "Arrived in flawless condition, not a mark on it.",
        "The battery health was only 82% when I got it.",
        "It came with a battery at just 79%.",
        "Maximum capacity is a poor 80%.",
    ],
)
def test_the_courier_the_seller_and_condition_on_arrival_do_not_count(text):
    assert read("phones", text)[0].labels == {}
    assert read("phones", text + " The camera is superb.")[0].labels == {"camera": "positive"}


def test_languages():
    found = read(
        "hotels", "Kamarnya kotor, tapi sarapannya enak.", "Nice pics", "Good biryani", "Muy buen precio", "👍"
    )
    assert [each.language == "en" for each in found] == [False, True, True, False, True]
    assert found[0].labels["food"] == "positive"
