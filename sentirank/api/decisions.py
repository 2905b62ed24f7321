"""Decision problems in files: the JSON case format, or a plain table with a file of criteria."""

import re
from collections import Counter
from pathlib import Path
from typing import Any, Literal, NotRequired, TypedDict

from pydantic import BaseModel, ConfigDict

from sentirank.domain.spelling import column_words, plain
from sentirank.electre.kernel import Ints
from sentirank.electre.outranking import (
    DEFAULT_DISTILLATION,
    Linear,
    Outranking,
    check_size,
    electre3,
    from_credibility,
)
from sentirank.ingest import columns
from sentirank.ingest.amounts import decimal_mark, number
from sentirank.ingest.cells import as_id, as_text, missing
from sentirank.ingest.datasets import MALFORMED, Dataset, Row
from sentirank.ingest.formats import open_dataset
from sentirank.support.documents import read_document, validated
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("decisions")

MOST_FOR_MATRICES = 200
_DEFAULT_ALPHA, _DEFAULT_BETA = DEFAULT_DISTILLATION
_FIELDS: dict[str, list[str]] = say["criteria_columns"]


class CaseCriterion(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str
    direction: Literal["max", "min"] = "max"
    weight: float = 1
    q: float | Linear
    p: float | Linear
    v: float | Linear | None = None


class Distillation(BaseModel):
    alpha: float = _DEFAULT_ALPHA
    beta: float = _DEFAULT_BETA


class Case(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    alternatives: list[str]
    criteria: list[CaseCriterion] = []
    table: list[list[float | None]] | None = None
    credibility: list[list[float]] | None = None
    distillation: Distillation | None = None


class Solution(TypedDict):
    """As `sentirank electre --format json` prints it. A preorder is its classes of alternatives, best first."""

    descending: list[list[str]]
    ascending: list[list[str]]
    median: list[list[str]]
    ranks: dict[str, int]
    relations: NotRequired[list[list[str]]]  # these two only up to MOST_FOR_MATRICES alternatives
    credibility: NotRequired[list[list[float]]]


def read_case(path: Path, criteria: Path | None) -> Case:
    if criteria is not None:
        return validated(Case, _from_datasets(path, criteria), criteria)
    if not _is_document(path):
        raise SentiRankError(say("case.needs_criteria", path=path, fields=", ".join(_FIELDS)))
    return validated(Case, read_document(path), path)


def solve(case: Case) -> Solution:
    names = case.alternatives
    outranking = _outranking(case)

    def classes(numbers: Ints) -> list[list[str]]:
        grouped: list[list[str]] = [[] for _ in range(numbers.max())]
        for name, place in zip(names, numbers.tolist(), strict=True):
            grouped[place - 1].append(name)
        return grouped

    solution = Solution(
        descending=classes(outranking.descending),
        ascending=classes(outranking.ascending),
        median=classes(outranking.median),
        ranks=dict(zip(names, outranking.ranks.tolist(), strict=True)),
    )
    if len(names) <= MOST_FOR_MATRICES:
        solution["relations"] = [[outranking.relation(a, b) for b in range(len(names))] for a in range(len(names))]
        given = case.credibility if case.table is None else None
        solution["credibility"] = given or outranking.credibility().tolist()
    return solution


def _outranking(case: Case) -> Outranking:
    names = case.alternatives
    rows: Any = case.credibility if case.table is None else case.table
    check_size(len(names))
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise SentiRankError(say("case.repeated", name=repeated[0]))
    if not names or rows is None or len(rows) != len(names):
        raise SentiRankError(say("case.incomplete"))
    distillation = case.distillation or Distillation()
    if case.table is None:
        return from_credibility(rows, (distillation.alpha, distillation.beta))
    for name, row in zip(names, rows, strict=True):
        if len(row) != len(case.criteria):
            raise SentiRankError(say("case.short_row", name=name, count=len(case.criteria)))
    return electre3(
        rows,
        weights=[criterion.weight for criterion in case.criteria],
        q=[criterion.q for criterion in case.criteria],
        p=[criterion.p for criterion in case.criteria],
        v=[criterion.v for criterion in case.criteria],
        maximise=[criterion.direction == "max" for criterion in case.criteria],
        names=[criterion.name for criterion in case.criteria],
        distillation=(distillation.alpha, distillation.beta),
    )


def _is_document(path: Path) -> bool:
    return path.suffix.lower() in (".json", ".toml")


def _from_datasets(path: Path, criteria_path: Path) -> dict[str, Any]:
    """A case as its JSON would be, still to be validated."""
    criteria = _criteria(criteria_path)
    headings = [str(criterion.get("name", "")) for criterion in criteria]
    dataset = open_dataset(path, set(map(column_words, headings)))
    for heading in headings:
        columns.require_column([dataset], heading)
    measured = [columns.find_column(dataset, heading) or "" for heading in headings]
    name_column = _name_column(dataset, measured)
    rows = _data_rows(dataset, name_column)
    values = [_numbers(dataset, rows, column, required=True) for column in measured]
    names = [as_id(row.get(name_column)) or say("case.unnamed", line=line) for line, row in rows]
    return {"alternatives": names, "criteria": criteria, "table": [list(row) for row in zip(*values, strict=True)]}


def _name_column(dataset: Dataset, measured: list[str]) -> str:
    """The column that is called so, or else the first that is filled and is no criterion."""
    matched = columns.match(dataset, say["alternative_columns"], {}, measured)
    others = (column for column in dataset.columns if column not in measured and any(columns.cells(dataset, column)))
    return matched.get("name") or next(others, "")


def _criteria(path: Path) -> list[Any]:
    if _is_document(path):
        document = read_document(path)
        listed = document.get("criteria", document) if isinstance(document, dict) else document
        if isinstance(listed, dict) and all(isinstance(each, dict) for each in listed.values()):
            return [{"name": name, **each} for name, each in listed.items()]
        if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
            raise SentiRankError(say("case.not_criteria", path=path, fields=", ".join(_FIELDS)))
        return listed
    dataset = open_dataset(path, columns.familiar_names(_FIELDS))
    matched = columns.match(dataset, _FIELDS, {})
    rows = _data_rows(dataset, matched.get("name", ""))
    cells: dict[str, list[Any]] = {}
    for field, column in matched.items():
        if field == "name":
            cells[field] = [as_text(row.get(column)) for _, row in rows]
        elif field == "direction":  # "Maximise" is "max"
            cells[field] = [plain(as_text(row.get(column)))[: len("max")] for _, row in rows]
        else:
            cells[field] = _numbers(dataset, rows, column, required=field != "v")
    return [dict(zip(cells, values, strict=True)) for values in zip(*cells.values(), strict=True)]


def _data_rows(dataset: Dataset, name_column: str) -> list[tuple[int, Row]]:
    """Rows with their line numbers, but for empty ones and totals."""
    rows = [(line, row) for line, row in dataset.rows() if any(map(as_text, row.values()))]
    for line, row in rows:
        if MALFORMED in row:
            raise SentiRankError(say("case.long_row", file=dataset.name, line=line))
    return [(line, row) for line, row in rows if plain(as_text(row.get(name_column))) not in say["cells"]["total"]]


def _numbers(dataset: Dataset, rows: list[tuple[int, Row]], column: str, required: bool) -> list[float | None]:
    cells = [row.get(column) for _, row in rows]
    # A column of "1.500" alone is read as the rest of the table writes its numbers.
    mark = decimal_mark(
        [*cells, *(cell for _, row in rows for cell in row.values() if re.fullmatch(r"[-\d.,]+", str(cell)))]
    )
    values = [None if missing(cell) else number(cell, mark) for cell in cells]
    for (line, _), cell, value in zip(rows, cells, values, strict=True):
        if value is None and (required or not (missing(cell) or plain(as_text(cell)) in say["cells"]["no_veto"])):
            raise SentiRankError(
                say("case.not_a_number", file=dataset.name, line=line, column=column, cell=as_text(cell))
            )
    return values
