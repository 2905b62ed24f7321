"""The limits on a file."""

import gzip
from pathlib import Path

import pytest

from helpers import make
from sentirank import SentiRankError


@pytest.mark.parametrize(
    ("content", "message"), [(b"a,Fine food\n", "expands to over 200 times"), (b"x" * 12, "16 MB a line")]
)
def test_a_decompression_bomb_is_refused(content, message):
    Path("r.csv.gz").write_bytes(
        gzip.compress(
            b"item,text\n"
            + (content if b"x" in content else content.replace(b"Fine", b"x" * 9000))
            * (6_000_000 if b"x" in content else 9000),
            6,
        )
    )
    with pytest.raises(SentiRankError, match=message):
        make(None, "r.csv.gz")
