import pytest

from sentirank.reading.outright import side_said_outright


@pytest.mark.parametrize(
    ("question", "sentence", "side"),
    [
        ("are the bathrooms tiny?", "The bathroom is tiny but very nice.", 1),
        ("are the rooms big?", "Our room was clean and small, with a big wardrobe.", -1),
        ("how big are the rooms", "We had a spacious room.", 1),
        ("is the lift slow?", "The lifts weren't very slow.", -1),
        ("is the pool heated?", "I wish the pool was heated.", 0),
        ("is the water hot?", "We didn't have any hot water.", 0),
        ("is the water hot?", "Hot water was nowhere to be found.", 0),
        ("are the rooms quiet?", "We asked for a quiet room and got one over the bar.", 0),
        ("are the bathrooms tiny at number 3", "The bathroom was modern, albeit a bit small, but very clean.", 1),
        ("are the rooms big?", "The room was not what I would call spacious.", -1),
        ("are the rooms big?", "The room was fine but the lobby was huge.", 0),
        ("are the rooms clean?", "The room was anything but clean.", -1),
        ("is the food good?", "Good location, awful food.", 0),
        ("is the food hot?", "The excellent food was hot.", 1),
        ("is the apartment big?", "The apartment was huge.", 1),
        ("are the rooms big?", "The room wasnt big.", -1),
        ("is it noisy at night?", "The ambiance is very nice but noisy.", 1),
        ("is it noisy?", "The restaurant is very loud.", 1),
        ("how quiet is it?", "It’s a little noisy, but we loved it.", -1),
        ("quiet", "Quiet, candlelit, great service.", 1),
        ("quiet", "Not too noisy.", 1),
        ("quiet", "Quiet, it is not.", 0),
        ("quiet", "We couldn't talk it was so loud.", 0),
        ("quiet", "Our waiter was quiet.", 0),
    ],
)
def test_a_sentence_in_the_questions_own_words_takes_its_side_from_them(question, sentence, side):
    assert side_said_outright(question)(sentence) == side


@pytest.mark.parametrize("question", ["is it near the beach?", "is it big?", "Sunday roast"])
def test_other_questions_are_left_to_the_model(question):
    assert side_said_outright(question) is None
