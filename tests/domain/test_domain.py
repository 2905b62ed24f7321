import os
import subprocess
import sys
from pathlib import Path

import pytest

import sentirank
from helpers import make, write
from sentirank import SentiRankError
from small_domain import CLOTHING


def test_a_domains_python_parses_and_scores_and_is_missed_when_it_moves():
    write(
        "clothing/domain.toml",
        CLOTHING + '[attributes.size]\nkind = "numeric"\nparser = "from_name"\nutility = "near_forty"',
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
    assert {item.criteria.get("size") for item in sentirank.open("town").rank()} == {None}
    with pytest.raises(SentiRankError, match="--domain FOLDER"):
        make([{"name": "Coat 50"}], domain=None)
    assert make(domain="moved").rank().ranking == ranking.ranking


def test_python_in_a_folder_that_was_not_named_is_never_run(shell):
    for file in ("hotels/functions.py", "functions.py", "sentirank_extra.py", "numba.py"):
        write(file, "open('ran', 'w')")
    write("hotels/domain.toml", CLOTHING + '[attributes.size]\nkind = "numeric"\nparser = "any"')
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
