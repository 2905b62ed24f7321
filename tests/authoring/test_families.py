import pytest

from sentirank.authoring.families import COMMON, common_aspects, families_of
from sentirank.reading.wordclasses import words_of
from sentirank.support.wording import Wording


@pytest.mark.parametrize(
    ("noun", "text", "family"),
    [
        ("golf course", "Lovely.", "places"),
        ("online course", "Lovely.", "learning"),
        ("thing", "They gave a quote, the crew arrived on time, and the job was tidy.", "trades"),
        ("thing", "The story drags, but the author writes a good ending.", "stories"),
    ],
)
def test_a_family_is_known_by_the_name_or_else_by_the_reviews(noun, text, family):
    assert families_of(noun, [words_of(text)]) == [family]


def test_every_common_aspect_has_a_family_and_none_suits_all():
    assert set(common_aspects(list(Wording("aspects")["families"]))) == set(COMMON)
    assert "texture" not in common_aspects(["places"])
