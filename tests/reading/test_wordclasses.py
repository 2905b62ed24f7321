from sentirank.reading.wordclasses import NOUN, OTHER, word_classes, words_of


def test_a_word_before_a_bare_be_is_no_noun():
    classes = word_classes(map(words_of, ["We will definitely be back.", "Soup is what they do best."]))
    assert (classes["definitely"], classes["soup"]) == (OTHER, NOUN)
