"""Spreadsheets."""

import re
import zipfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

from sentirank.ingest.formats.headers import HEADER_WITHIN, familiarity
from sentirank.ingest.formats.streams import check_expansion, unpacked
from sentirank.ingest.vocabulary import say
from sentirank.support.errors import SentiRankError

MOST_CELLS = 20_000_000


def best_worksheet(path: Path, familiar: Collection[str]) -> list[list[Any]]:
    """The workbook's sheet with the most familiar header."""
    from python_calamine import CalamineError, CalamineWorkbook

    with unpacked(path) as copy, copy.open("rb") as file:
        try:
            if zipfile.is_zipfile(copy):
                with zipfile.ZipFile(copy) as archive:
                    _check_workbook(path, archive)
            book = CalamineWorkbook.from_filelike(file)
            sheets = [book.get_sheet_by_name(name).to_python() for name in book.sheet_names]
        except (CalamineError, zipfile.BadZipFile) as error:
            raise SentiRankError(say("file.not_workbook", path=path)) from error

    def fit(cells: list[list[Any]]) -> tuple[int, int]:
        known = max((familiarity(row, familiar) for row in cells[:HEADER_WITHIN]), default=0)
        return known, len(cells)

    return max(sheets, key=fit, default=[])


def _check_workbook(path: Path, archive: zipfile.ZipFile) -> None:
    """A sheet is read as a full grid, so one stray cell in a far corner could take all memory."""
    check_expansion(path, sum(part.file_size for part in archive.infolist()))
    for part in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
        rows = columns = 0
        for filled in re.finditer(rb'c r="([A-Z]+)(\d+)"[^>]*(?<!/)>', archive.read(part)):
            rows, columns = max(rows, int(filled[2])), max(columns, 26 ** (len(filled[1]) - 1) * (filled[1][0] - 64))
        if rows * columns > MOST_CELLS:
            raise SentiRankError(say("file.many_cells", path=path, limit=MOST_CELLS))
