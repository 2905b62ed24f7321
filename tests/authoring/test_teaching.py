from pathlib import Path

from helpers import write
from sentirank.ingest.labelled import read_labelled
from small_domain import CLOTHING


def test_the_labelling_loop_saves_each_answer(cli):
    write("clothing/domain.toml", CLOTHING)
    reviews = write("r.txt", "It runs very small.\nThe colour has faded.\nFits like a glove.\nThe parcel came late.\n")
    screen = cli("domain", "label", "clothing", reviews, typed="what\nfit+\ns\n0\nq\n")
    assert "give each aspect a sign" in screen and "Saved 2 examples" in screen
    assert [row.labels for row in read_labelled(Path("clothing/examples.jsonl"), ["fit"])] == [{"fit": "positive"}, {}]


def test_one_key_judges_one_aspect_and_the_gain_is_shown(cli):
    write("clothing/domain.toml", CLOTHING + '[aspects.colour]\ndescription = "the colour"\n')
    reviews = write("r.txt", "".join(f"Shirt number {n} runs very small.\n" for n in range(12)))
    screen = cli("domain", "label", "clothing", reviews, typed="-\nn\n" * 6)
    rows = read_labelled(Path("clothing/examples.jsonl"), ["fit", "colour"])
    assert [list(row.labels.values()) for row in rows] == [["negative"], []] * 6
    assert all(len(row.unjudged) == 1 for row in rows) and screen.count("By cross-validation") == 2


def test_saved_answers_say_nothing_of_an_aspect_that_is_added_later(cli):
    write("clothing/domain.toml", CLOTHING)
    cli("domain", "label", "clothing", write("r.txt", "The colour has faded.\n"), typed="0\n")
    (row,) = read_labelled(Path("clothing/examples.jsonl"), ["fit", "colour"])
    assert row.unjudged == {"colour"}
