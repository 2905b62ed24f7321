"""Where a user's catalogues, profiles and history are kept."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    given = os.environ.get("SENTIRANK_HOME")
    return Path(given).expanduser().absolute() if given else platformdirs.user_data_path("sentirank")
