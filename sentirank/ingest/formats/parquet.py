"""Parquet, read a batch at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sentirank.ingest.datasets import Rows, flat
from sentirank.ingest.formats.streams import unpacked
from sentirank.ingest.vocabulary import say
from sentirank.support.errors import SentiRankError


def parquet_rows(path: Path) -> Rows:
    for number, record in enumerate(_records(path), 1):
        yield number, flat(record, path)


def _records(path: Path) -> Iterator[dict[str, Any]]:
    from arro3.io import read_parquet

    with unpacked(path) as copy:
        try:
            for batch in read_parquet(copy):
                for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                    yield dict(zip(batch.schema.names, cells, strict=True))
        except Exception as error:  # the library raises nothing narrower
            raise SentiRankError(say("file.not_parquet", path=path)) from error
