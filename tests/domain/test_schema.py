import pytest

from helpers import write
from small_domain import CLOTHING


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ('synonym = ["cut"]', "aspects.fit.synonym: unknown key; rename it to 'synonyms'."),
        ("thresholds = { q = 9, p = 2 }", "aspects.fit.thresholds: thresholds are out of order; make q <= p <= v."),
        (
            '[aspects.cut]\ndescription = "cut"\nsynonyms = ["Sizing"]',
            "aspects.cut.synonyms: 'Sizing' also stands under aspects.fit; keep it under one of them.",
        ),
        ("[aspects.cut]", "aspects.cut.description: this key is missing; add it."),
        ('[attributes.size]\nkind = "linguistic"', "attributes.size: list two or more distinct terms"),
        ('[attributes.size]\nkind = "numeric"\nparser = "gone"', "attributes.size.parser: define gone() in"),
        ("[aspects", "is not valid TOML"),
    ],
)
def test_check_names_the_file_the_key_and_the_cure(cli, more, message):
    file = write("clothing/domain.toml", CLOTHING + more)
    error = cli("domain", "check", "clothing", fails=True)
    assert error.startswith(str(file.resolve())) and message in error
