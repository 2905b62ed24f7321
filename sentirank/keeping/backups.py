"""A copy of the whole database in one file, safe to make during a write."""

import tempfile
from pathlib import Path

from sentirank.store.copying import copy_to
from sentirank.store.database import Database
from sentirank.support.errors import SentiRankError, writing
from sentirank.support.wording import Wording

say = Wording("keeping")

_OWNER_ONLY = 0o600


def backup(database: Database, file: Path) -> None:
    if file.exists():
        raise SentiRankError(say("backup.exists", file=file))
    if not database.exists():
        raise SentiRankError(say("backup.nothing", database=database.name))
    with writing(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=file.parent) as scratch:
            partial = Path(scratch, "backup.db")
            copy_to(database, partial)
            partial.chmod(_OWNER_ONLY)
            partial.rename(file)
