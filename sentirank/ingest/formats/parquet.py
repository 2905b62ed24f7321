"""Parquet."""

import glob
from functools import partial
from itertools import chain
from pathlib import Path

from sentirank.ingest.datasets import Rows, flat
from sentirank.ingest.formats.streams import unpacked
from sentirank.support.errors import SentiRankError


def parquet_rows(path: Path) -> Rows:
    import duckdb

    with unpacked(path) as copy, duckdb.connect() as database:
        try:
            result = database.execute("SELECT * FROM read_parquet(?)", [glob.escape(str(copy.absolute()))])
            names = [column[0] for column in result.description or ()]
            batches = iter(partial(result.fetchmany, 2048), [])
            for number, cells in enumerate(chain.from_iterable(batches), 1):
                yield number, flat(dict(zip(names, cells, strict=True)), path)
        except duckdb.Error as error:
            raise SentiRankError(f"{path} is not readable Parquet. Export it again.") from error
