import pytest

from helpers import write
from labelled_rows import labelled, needs_parser


@pytest.mark.parametrize("name", ["svm", "lr", "clusters"])
def test_sentirank_analysers_are_trained_and_listed_side_by_side(cli, name):
    if name == "clusters":
        needs_parser()
    assert "--analyser " + name in cli(
        "analyse", "restaurants", write("r.txt", "Fine."), "--analyser", name, fails=True
    )
    labelled()
    test = labelled(
        "set.test.jsonl",
        [
            {"text": "Our staff was awful.", "labels": {"service": "negative"}},
            {"text": "Their food was lovely.", "labels": {"food": "positive"}},
        ],
    )
    table = cli("evaluate", "restaurants", test, "--analyser", name, "--analyser", "affect").splitlines()
    assert table[1].split() == [name, "affect"]
    assert table[3].split()[-2:] == table[6].split()[-2:] == ["100.0", "100.0"]
