"""Which SentiRank this is, down to the code that turns files into opinions."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

_PACKAGES = ("ingest", "reading", "records")
_DIGITS = 12


@cache
def edition() -> str:
    """Two checkouts may have one version number."""
    root = Path(__file__).parents[1]
    files = sorted(file for package in _PACKAGES for file in (root / package).rglob("*.py"))
    code = b"".join(file.read_bytes().replace(b"\r\n", b"\n") for file in files)
    return f"{version('sentirank')}+{sha256(code).hexdigest()[:_DIGITS]}"
