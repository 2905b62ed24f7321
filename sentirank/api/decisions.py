"""Decision problems in files: the JSON case format, or a plain table with a file of criteria."""

import re
from collections import Counter
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from sentirank.domain.spelling import column_words, plain
from sentirank.electre.kernel import Ints
from sentirank.electre.outranking import DEFAULT_DISTILLATION, Linear, check_size, electre3, from_credibility
from sentirank.ingest import columns
from sentirank.ingest.amounts import decimal_mark, number
from sentirank.ingest.cells import as_id, as_text, missing
from sentirank.ingest.datasets import MALFORMED, Dataset, Row
from sentirank.ingest.formats import open_dataset
from sentirank.support.documents import read_document, validated
from sentirank.support.errors import SentiRankError

MOST_FOR_MATRICES = 200
_FIELDS = {
    "name": ["name", "criterion", "criteria"],
    "direction": ["direction", "goal", "sense"],
    "weight": ["weight", "w", "weights"],
    "q": ["q", "indifference"],
    "p": ["p", "preference"],
    "v": ["v", "veto"],
}


class CaseCriterion(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str
    direction: Literal["max", "min"] = "max"
    weight: float = 1
    q: float | Linear
    p: float | Linear
    v: float | Linear | None = None


class Distillation(BaseModel):
    alpha: float = DEFAULT_DISTILLATION[0]
    beta: float = DEFAULT_DISTILLATION[1]


class Case(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    alternatives: list[str]
    criteria: list[CaseCriterion] = []
    table: list[list[float | None]] | None = None
    credibility: list[list[float]] | None = None
    distillation: Distillation | None = None


def read_case(path: Path, criteria: Path | None) -> Case:
    if criteria is None and path.suffix.lower() not in (".json", ".toml"):
        raise SentiRankError(f"{path} needs its criteria. Add --criteria FILE, with the columns {', '.join(_FIELDS)}.")
    return validated(Case, read_document(path) if criteria is None else _from_tables(path, criteria), criteria or path)


def solve(case: Case) -> dict[str, Any]:
    names = case.alternatives
    rows: Any = case.credibility if case.table is None else case.table
    check_size(len(names))
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise SentiRankError(f"The alternative {repeated[0]!r} appears twice. Give each its own name.")
    if not names or rows is None or len(rows) != len(names):
        raise SentiRankError('A case needs "alternatives", and a "table" or "credibility" with a row for each.')
    given, criteria = case.distillation or Distillation(), case.criteria
    if case.table is None:
        result = from_credibility(rows, (given.alpha, given.beta))
    elif odd := [name for name, row in zip(names, rows, strict=True) if len(row) != len(criteria)]:
        raise SentiRankError(f"The row of {odd[0]!r} needs one value for each of the {len(criteria)} criteria.")
    else:
        result = electre3(
            rows,
            *([getattr(c, key) for c in criteria] for key in ("weight", "q", "p", "v")),
            maximise=[c.direction == "max" for c in criteria],
            names=[c.name for c in criteria],
            distillation=(given.alpha, given.beta),
        )

    def classes(numbers: Ints) -> list[list[str]]:
        grouped: list[list[str]] = [[] for _ in range(numbers.max())]
        for name, place in zip(names, numbers.tolist(), strict=True):
            grouped[place - 1].append(name)
        return grouped

    solved: dict[str, Any] = {key: classes(getattr(result, key)) for key in ("descending", "ascending", "median")}
    solved["ranks"] = dict(zip(names, result.ranks.tolist(), strict=True))
    if len(names) <= MOST_FOR_MATRICES:
        solved["relations"] = [[result.relation(a, b) for b in range(len(names))] for a in range(len(names))]
        solved["credibility"] = result.credibility().tolist() if case.table is not None else rows
    return solved


def _from_tables(path: Path, criteria_path: Path) -> dict[str, Any]:
    criteria = _criteria(criteria_path)
    table = open_dataset(path, {column_words(str(each.get("name", ""))) for each in criteria})
    for each in criteria:
        columns.require_column([table], str(each.get("name", "")))
    measured = [columns.find_column(table, str(each["name"])) or "" for each in criteria]
    others = [column for column in table.columns if column not in measured and any(columns.cells(table, column))]
    named = columns.match(table, {"name": ["name", "alternative", "option", "item", "id"]}, {}, measured).get(
        "name"
    ) or next(iter(others), "")
    rows = [
        (line, row) for line, row in _filled(table) if plain(as_text(row.get(named))) not in ("total", "grand total")
    ]
    values = [_numbers(table, rows, column, required=True) for column in measured]
    names = [as_id(row.get(named)) or f"line {line}" for line, row in rows]
    return {"alternatives": names, "criteria": criteria, "table": [list(row) for row in zip(*values, strict=True)]}


def _criteria(path: Path) -> list[Any]:
    if path.suffix.lower() in (".json", ".toml"):
        document = read_document(path)
        listed = document.get("criteria", document) if isinstance(document, dict) else document
        if isinstance(listed, dict) and all(isinstance(each, dict) for each in listed.values()):
            return [{"name": name, **each} for name, each in listed.items()]
        if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
            raise SentiRankError(f"{path} should hold a list of criteria, each with {', '.join(_FIELDS)}.")
        return listed
    table = open_dataset(path, columns.familiar_names(_FIELDS))
    named = columns.match(table, _FIELDS, {})
    rows = [(line, row) for line, row in _filled(table) if plain(as_text(row.get(named.get("name", "")))) != "total"]
    cells: dict[str, list[Any]] = {
        field: [as_text(row.get(column)) for _, row in rows]
        if field in ("name", "direction")
        else _numbers(table, rows, column, field != "v")
        for field, column in named.items()
    }
    cells |= {"direction": [plain(cell)[:3] for cell in cells["direction"]]} if "direction" in cells else {}
    return [dict(zip(cells, values, strict=True)) for values in zip(*cells.values(), strict=True)]


def _filled(table: Dataset) -> list[tuple[int, Row]]:
    rows = [(line, row) for line, row in table.rows() if any(map(as_text, row.values()))]
    for line, row in rows:
        if MALFORMED in row:
            raise SentiRankError(
                f"{table.name}, line {line}: the row has more cells than the header. Correct it there."
            )
    return rows


def _numbers(table: Dataset, rows: list[tuple[int, Row]], column: str, required: bool) -> list[float | None]:
    cells = [row.get(column) for _, row in rows]
    # A column of "1.500" alone is read as the rest of the table writes its numbers.
    mark = decimal_mark(
        [*cells, *(cell for _, row in rows for cell in row.values() if re.fullmatch(r"[-\d.,]+", str(cell)))]
    )
    values = [None if missing(cell) else number(cell, mark) for cell in cells]
    for (line, _), cell, value in zip(rows, cells, values, strict=True):
        if value is None and (required or not (missing(cell) or plain(as_text(cell)) == "no veto")):
            raise SentiRankError(
                f"{table.name}, line {line}: {column} is {as_text(cell)!r}, which is no number. Correct it there."
            )
    return values
