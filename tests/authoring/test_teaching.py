from pathlib import Path

from helpers import write
from sentirank.ingest.labelled import read_labelled
from small_domain import CLOTHING


def test_the_labelling_loop_saves_each_answer(cli):
    write("clothing/domain.toml", CLOTHING)
    reviews = write("r.txt", "It runs very small.\nThe colour has faded.\nFits like a glove.\nThe parcel came late.\n")
    screen = cli("domain", "label", "clothing", reviews, typed="what\nfit+\ns\n0\nq\n")
    assert "Give each aspect a sign" in screen and "Saved 2 examples" in screen
    assert [row.labels for row in read_labelled(Path("clothing/examples.jsonl"), ["fit"])] == [{"fit": "positive"}, {}]
