"""Reviews in other languages, from their sentences to their scores and quotes."""

import pytest
from rich.cells import cell_len

import sentirank
from helpers import write
from sentirank.ingest.domains import find_domain
from sentirank.reading.analyser import Choice, load_analyser
from sentirank.reading.language import language_of
from sentirank.reading.opinions import analyse
from sentirank.reading.sentences import split_sentences

RUDE_STAFF_GOOD_BREAKFAST = {
    "de": "Das Frühstück war sehr lecker, aber das Personal war unfreundlich.",
    "fr": "Le petit-déjeuner était délicieux, mais le personnel était impoli.",
    "it": "La colazione era ottima, ma il personale è stato scortese.",
    "ru": "Завтрак был очень вкусный, но персонал грубый.",
    "ja": "朝食はとても美味しかったですが、スタッフの態度が悪かったです。",
    "zh": "早餐很好吃，但是前台服务态度很差。",
}
SWAHILI = "Chumba kilikuwa kisafi sana na wafanyakazi walikuwa wazuri."


def read(*texts):
    hotels = find_domain("hotels")
    return analyse(load_analyser(hotels, Choice()), hotels, texts)


def test_each_language_is_read_and_gives_the_same_in_any_company():
    together = read(*RUDE_STAFF_GOOD_BREAKFAST.values(), "A lovely stay.")
    for language, analysis in zip(RUDE_STAFF_GOOD_BREAKFAST, together, strict=False):
        assert (analysis.language, analysis.labels) == (language, {"food": "positive", "service": "negative"})
    assert read(RUDE_STAFF_GOOD_BREAKFAST["de"]) == together[:1]


def test_a_foreign_sentence_in_an_english_review_is_read_too():
    (analysis,) = read("We loved the location and it was a great stay. 部屋が汚くて不潔でした。")
    assert (analysis.language, analysis.labels["cleanliness"]) == ("en", "negative")


@pytest.mark.parametrize(
    "text",
    [
        "Muy bueno",
        "Ottimo",
        "Sehr gut",
        "好",
        "Très bien",
        "Bad sehr sauber",
        "房间很干净，nice",
        "Møkkete bad",
        "Helt okej",
    ],
)
def test_the_shortest_reviews_are_not_taken_for_english(text):
    assert language_of(text) != "en"


@pytest.mark.parametrize("text", ["Hidden gem", "Nice décor", "Great café latte", "The jalapeño dip was great"])
def test_short_english_reviews_are_not_taken_for_foreign(text):
    assert language_of(text) == "en"


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("ja", ["部屋は3.5畳でした。", "朝食も美味しい！", "また行きます♪", "駅から近いです"]),
        ("zh", ["房间很干净。", "服务态度差！", "下次还来～", "位置不错"]),
        ("hi", ["कमरा साफ था।", "खाना खराब था।"]),
        ("ar", ["هل الفطور جيد؟", "الموقع ممتاز"]),
    ],
)
def test_sentences_end_without_spaces_or_capitals(language, sentences):
    text = "".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text, language)] == sentences


def test_a_thai_run_on_is_cut_at_its_spaces():
    clauses = ["ห้องพักสะอาดมากและกว้างขวาง", "ราคา 1,200 บาทถือว่าคุ้มค่า"] * 6
    pieces = [" ".join(clauses)[start:end] for start, end in split_sentences(" ".join(clauses), "th")]
    assert len(pieces) > 2 and " ".join(pieces) == " ".join(clauses)


def test_they_count_and_answer_english_questions_and_english_quotes_come_first(cli):
    texts = [*RUDE_STAFF_GOOD_BREAKFAST.values(), "We thought that the breakfast was pretty good.", SWAHILI]
    result = sentirank.import_files("inn", "hotels", reviews=[{"item": "Inn", "text": text} for text in texts])
    assert (result.not_english, result.unread) == (7, 1)
    inn = sentirank.open("inn")
    (scores,) = inn.scores()
    assert (scores.reviews, scores.unread, scores.aspects["food"].positive) == (8, 1, 7)
    first, *others = inn.quotes("Inn", "food", "positive")
    assert first.language == "en" and all(quote.text == RUDE_STAFF_GOOD_BREAKFAST[quote.language] for quote in others)
    assert inn.ask("are the staff friendly?", item="Inn").negative >= 4
    answer = inn.ask("is the breakfast good?", item="Inn")
    assert answer.positive >= 5
    lines = answer.text.splitlines()
    assert "pretty good" in next(line for line in lines if line.lstrip().startswith("+"))


def test_a_long_quote_with_no_spaces_is_shown_and_fits_the_screen(cli):
    text = "朝食は" + "焼きたてのパンと地元の野菜と新鮮な魚があって" * 5 + "とても美味しかったです"
    assert "朝食は焼きたて" in cli("analyse", "hotels", write("r.txt", text))
    sentirank.import_files("inn", "hotels", reviews=[{"item": "Inn", "text": text}])
    screen = cli("chat", "inn", typed="food matters most\n")
    assert "朝食は焼きたて" in screen and max(map(cell_len, screen.splitlines())) <= 80
