"""Spreadsheets."""

import re
import zipfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

from sentirank.ingest.datasets import Dataset
from sentirank.ingest.formats.headers import under_header
from sentirank.ingest.formats.streams import check_expansion, unpacked
from sentirank.ingest.vocabulary import say
from sentirank.support.errors import SentiRankError

MOST_CELLS = 20_000_000
_FILLED_CELL = re.compile(rb'c r="(?P<letters>[A-Z]+)(?P<row>\d+)"[^>]*(?<!/)>')


def worksheets(path: Path, familiar: Collection[str]) -> tuple[list[Dataset], list[str]]:
    """The sheets that are to be seen, and a note on any that are hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with unpacked(path) as copy, copy.open("rb") as file:
        try:
            if zipfile.is_zipfile(copy):
                with zipfile.ZipFile(copy) as archive:
                    _check_workbook(path, archive)
            book = CalamineWorkbook.from_filelike(file)
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            hidden = [sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible]
            grids = {
                sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python()
                for sheet in sheets
                if sheet.name not in hidden
            }
        except (CalamineError, zipfile.BadZipFile) as error:
            raise SentiRankError(say("file.not_workbook", path=path)) from error
    notes = [say("file.hidden_sheets", sheets=", ".join(map(repr, hidden)))] if hidden else []
    return [_dataset(name, grid, familiar) for name, grid in grids.items()], notes


def _dataset(name: str, grid: list[list[Any]], familiar: Collection[str]) -> Dataset:
    return Dataset(name, lambda: under_header(enumerate(grid, 1), familiar))


def _check_workbook(path: Path, archive: zipfile.ZipFile) -> None:
    """A sheet is read as a full grid, so one stray cell in a far corner could take all memory."""
    check_expansion(path, sum(part.file_size for part in archive.infolist()))
    for part in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
        rows = columns = 0
        for filled in _FILLED_CELL.finditer(archive.read(part)):
            rows, columns = max(rows, int(filled["row"])), max(columns, _about_the_column(filled["letters"]))
        if rows * columns > MOST_CELLS:
            raise SentiRankError(say("file.many_cells", path=path, limit=MOST_CELLS))


def _about_the_column(letters: bytes) -> int:
    """Its number, by the first of its letters alone."""
    return int(26 ** (len(letters) - 1) * (letters[0] - ord("A") + 1))
