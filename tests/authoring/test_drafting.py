"""A domain expert's ten minutes."""

import csv
import json
import os
import random
import subprocess
import sys
import zipfile
from pathlib import Path

from helpers import ROOT, ids, make, write
from sentirank.ingest.domains import find_domain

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
    assert wheel.stat().st_size < 100e6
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
        "touchscreen",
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


def test_a_draft_has_what_the_site_rates_and_notes_what_each_aspect_hears(cli):
    rows = [(f"Day {n}. {SAID['battery'][n % 2][0]}.\nScreen {n} is very sharp.", 1 + n % 5) for n in range(30)]
    with Path("reviews.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("review", "stars_hinge"), *rows])
    said = cli("domain", "new", "laptops", "--from", "reviews.csv")
    assert {"battery", "screen", "hinge"} <= set(find_domain("laptops/").aspects)
    assert "battery: in 100% of the reviews" in said and "belong to no aspect" in said
    assert "is very sharp.\n[aspects.screen]" in Path("laptops/domain.toml").read_text(encoding="utf-8")
