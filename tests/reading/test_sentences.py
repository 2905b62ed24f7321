import pytest

from sentirank.reading.sentences import LONGEST_SENTENCE, split_sentences


@pytest.mark.parametrize("text", ["word " * 2000, "x" * 5000, "One.Two!three\nfour 📦. Five", "a, " * 900 + "end"])
def test_nothing_is_cut_off(text):
    spans = split_sentences(text)
    assert [c for a, b in spans for c in text[a:b] if c.isalnum()] == [c for c in text if c.isalnum()]
    assert max(b - a for a, b in spans) <= LONGEST_SENTENCE
