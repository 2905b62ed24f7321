"""Plugins as pip would leave them, for the tests that start a process."""

import os
from pathlib import Path

from helpers import write


def installed(name, source):
    """The environment of a process in which this plugin is installed."""
    write(f"site/{name}.py", source)
    write(f"site/{name}-1.dist-info/METADATA", f"Name: {name}\nVersion: 1\n")
    write(f"site/{name}-1.dist-info/entry_points.txt", f"[sentirank]\n{name} = {name}\n")
    return os.environ | {"PYTHONPATH": str(Path("site").resolve())}
