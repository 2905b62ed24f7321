"""A domain expert's ten minutes."""

import csv
import json
import os
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from helpers import ROOT, ids, make, write
from sentirank import SentiRankError
from sentirank.ingest.domains import find_domain
from sentirank.ingest.labelled import read_labelled
from sentirank.reading.analyser import Choice, load_analyser

SAID = {
    "battery": (
        ["The battery is excellent", "Battery is really good and lasts all day"],
        ["The battery is very weak", "The battery is so poor"],
    ),
    "keyboard": (
        ["The keyboard is very comfortable", "A lovely keyboard"],
        ["The keyboard is really mushy", "The keyboard is so cramped"],
    ),
    "screen": (
        ["The screen is very sharp", "The screen is so bright"],
        ["The screen is too dim", "The screen is really grainy"],
    ),
}
STRONG = {"Quillon 14": "keyboard", "Marrow Air": "battery", "Tessel Pro": "screen"}


def laptop_files():
    chance = random.Random(0)
    with Path("reviews.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [("laptop", "review")]
            + [
                (
                    name,
                    f"Day {day}. "
                    + ". ".join(chance.choice(SAID[aspect][aspect != best]) for aspect in chance.sample(list(SAID), 2))
                    + ".",
                )
                for name, best in STRONG.items()
                for day in range(25)
            ]
        )
    write(
        "items.csv",
        "Name,Cost (USD),Brand,RAM,Touchscreen\nQuillon 14,$900,Quill,16 GB,no\nMarrow Air,$700,Marrow,8 "
        'GB,yes\nTessel Pro,"$1,400",Quill,32 GB,yes\n',
    )


def test_sentirank_drafters_take_the_tutorial_from_an_installed_wheel_to_a_chat(tmp_path):
    def run(*command, **options):
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    pip = [sys.executable, "-m", "pip", "--quiet"]
    run(*pip, "wheel", "--no-deps", "--wheel-dir", "wheels", ROOT)
    (wheel,) = Path("wheels").iterdir()
    assert all(name.startswith("sentirank") for name in zipfile.ZipFile(wheel).namelist())
    run(*pip, "install", "--no-deps", "--target", "site", wheel)
    write("site/torch.py", "raise ImportError('torch is not in the core install')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "HF_HUB_OFFLINE": "1"}

    def command(line, **options):
        return run(sys.executable, "-m", "sentirank", *line.split(), env=environment, **options)

    laptop_files()
    command("domain new laptops --from reviews.csv --items items.csv")
    drafted = find_domain("laptops/")
    assert set(drafted.aspects) == {*SAID, "general"} and list(drafted.attributes) == [
        "price",
        "brand",
        "ram",
        "features",
    ]
    assert "keyboard is" in command("domain check laptops --reviews reviews.csv")
    command("import shop --domain ./laptops --items items.csv --reviews reviews.csv")
    lines = "keyboard matters most\nstart over\nunder 1000 with a touchscreen\nstart over\nat least 32 GB\n"
    replies = [json.loads(line) for line in command("chat shop --format jsonl", input=lines).splitlines()]
    assert [reply["ranking"][0]["name"] for reply in replies[::2]] == list(STRONG)
    run(*pip, "install", "--no-deps", "--target", "site", "./laptops")
    listed = command("doctor")
    assert "domain laptops" in listed and str(tmp_path / "site") in listed


def test_a_new_domain_works_as_it_is_and_is_never_overwritten(cli):
    cli("domain", "new", "camp sites")
    assert "camp_sites is valid" in cli("domain", "check", "camp sites")
    assert ids(make([{"id": "a", "cost": 30}, {"id": "b", "cost": 10}], domain="camp sites").rank("under 20")) == ["b"]
    assert "already there" in cli("domain", "new", "camp sites", fails=True)
    assert json.loads(cli("domain", "schema")) == json.loads(Path("camp sites/domain.schema.json").read_text())


BASE = 'name = "clothing"\n[aspects.fit]\ndescription = "size and fit"\nsynonyms = ["sizing"]\n'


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
    file = write("clothing/domain.toml", BASE + more)
    error = cli("domain", "check", "clothing", fails=True)
    assert error.startswith(str(file.resolve())) and message in error


def test_a_domains_python_parses_and_scores_and_is_missed_when_it_moves():
    write(
        "clothing/domain.toml",
        BASE + '[attributes.size]\nkind = "numeric"\nparser = "from_name"\nutility = "near_forty"',
    )
    write(
        "clothing/functions.py",
        "def from_name(cell, row): return row['name'][-2:]\ndef near_forty(size, wish): return -abs(size - 40)",
    )
    ranking = make([{"name": f"Coat {size}"} for size in (30, 41, 46)], domain="clothing").rank()
    assert [(item.name, item.criteria["size"]) for item in ranking] == [
        ("Coat 41", -1),
        ("Coat 46", -6),
        ("Coat 30", -10),
    ]
    Path("clothing").rename("moved")
    with pytest.raises(SentiRankError, match="sentirank import town --domain FOLDER"):
        make(domain=None)
    assert make(domain="moved").rank().ranking == ranking.ranking


def test_python_in_a_folder_that_was_not_named_is_never_run(shell):
    for file in ("hotels/functions.py", "functions.py", "sentirank_extra.py", "numba.py"):
        write(file, "open('ran', 'w')")
    write("hotels/domain.toml", BASE + '[attributes.size]\nkind = "numeric"\nparser = "any"')
    command = [
        Path(sys.executable).with_name("sentirank"),
        "import",
        "inns",
        "--domain",
        "hotels",
        "--items",
        write("i.csv", "name\nInn\n"),
    ]
    assert (
        subprocess.run(
            command, capture_output=True, env=os.environ | {"XDG_CACHE_HOME": str(Path("cache").resolve())}
        ).returncode
        == 0
    )
    assert not Path("ran").exists()


def test_examples_sharpen_an_aspect(cli):
    write("tents/domain.toml", 'name = "tents"\n[aspects.pitching]\ndescription = "pitching"\n')
    about = [
        "It goes up in five minutes.",
        "Putting it up took an hour.",
        "Easy to set up alone.",
        "Setting up was a struggle.",
        "Went up quickly in the dark.",
    ]
    other = [
        "The colour is lovely.",
        "It leaked all night.",
        "Far too heavy to carry.",
        "Good value.",
        "The zip broke.",
    ]
    rows = [{"text": text, "labels": {"pitching": "neutral"} if text in about else {}} for text in about + other]

    def margin():
        chances = load_analyser(find_domain("tents"), Choice())(["It was quick to put up.", "The fabric feels thin."])
        return chances[0, 0, 0] - chances[1, 0, 0]

    before = margin()
    assert "Added 10" in cli("domain", "teach", "tents", write("rows.json", json.dumps(rows)))
    assert margin() > max(before, 0.3)


def test_the_labelling_loop_saves_each_answer(cli):
    write("clothing/domain.toml", BASE)
    reviews = write("r.txt", "It runs very small.\nThe colour has faded.\nFits like a glove.\nThe parcel came late.\n")
    screen = cli("domain", "label", "clothing", reviews, typed="what\nfit+\ns\n0\nq\n")
    assert "Give each aspect a sign" in screen and "Saved 2 examples" in screen
    assert [row.labels for row in read_labelled(Path("clothing/examples.jsonl"), ["fit"])] == [{"fit": "positive"}, {}]
