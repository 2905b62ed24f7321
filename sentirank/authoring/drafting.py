"""Write a new domain folder: commented, working as it is, and installable with pip."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template
from typing import Any

from sentirank.domain.domain import DEFINITION, Domain
from sentirank.domain.schema import RESERVED, Definition
from sentirank.domain.spelling import column_words, plain, singular
from sentirank.ingest import columns
from sentirank.ingest.amounts import number
from sentirank.ingest.cells import as_list, missing
from sentirank.ingest.formats import open_dataset
from sentirank.support.errors import SentiRankError

TEMPLATES = Path(__file__).with_name("templates")
MOST_ATTRIBUTES = 12
_STARTER_ASPECTS = {
    "quality": ("how good and how well made it is: excellent, faulty, poor", ["build"]),
    "service": ("the staff and service: helpful, friendly or rude", ["staff", "support"]),
    "price": ("prices and value for money: cheap, expensive, worth it", ["value", "cost"]),
}
_PRICE = {"kind": "numeric", "goal": "min", "column": ["cost"]}
_MEASURE = re.compile(r"\W{0,3}\s*\d[\d.,' ]*\s*([^\W\d]{1,6})?\.?")


def write_domain(
    folder: Path, aspects: Mapping[str, tuple[str, Sequence[str]]] | None = None, items: Path | None = None
) -> Domain:
    """`aspects` gives each one's description and synonyms; attributes are drafted from `items`."""
    check_vacant(folder)
    name = plain(folder.resolve().name).replace(" ", "_") or "things"
    noun = singular(name.replace("_", " "))
    attributes = _attributes(items, name, noun) if items else {"price": _PRICE}
    described = {
        key: {"description": text, "synonyms": list(words)}
        for key, (text, words) in (aspects or _STARTER_ASPECTS).items()
    }
    values = {
        "name": name,
        "noun": noun,
        "package": "sentirank_" + (re.sub(r"[^a-z0-9]+", "_", name).strip("_") or "domain"),
        "aspects": _tables("aspects", described),
        "attributes": _tables("attributes", attributes),
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for template in TEMPLATES.glob("*.template"):
            text = Template(template.read_text(encoding="utf-8")).substitute(values)
            (folder / template.stem).write_text(text, encoding="utf-8")
        (folder / "domain.schema.json").write_text(json.dumps(json_schema(), indent=1), encoding="utf-8")
    except OSError as error:
        raise SentiRankError(f"Cannot write in {folder}: {error.strerror}.") from error
    return Domain.load(folder)


def check_vacant(folder: Path) -> None:
    for name in (DEFINITION, *(template.stem for template in TEMPLATES.glob("*.template"))):
        if (folder / name).exists():
            raise SentiRankError(f"{folder / name} is already there, and was left as it is. Name a new folder.")


def json_schema() -> dict[str, Any]:
    return Definition.model_json_schema()


def _tables(section: str, tables: Mapping[str, Mapping[str, Any]]) -> str:
    def key(name: str) -> str:
        return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)

    def value(given: Any) -> str:
        if isinstance(given, dict):
            return "{ " + ", ".join(f"{key(k)} = {value(v)}" for k, v in given.items()) + " }"
        return json.dumps(given, ensure_ascii=False)

    return "\n\n".join(
        "\n".join([f"[{section}.{key(name)}]", *(f"{k} = {value(v)}" for k, v in table.items())])
        for name, table in tables.items()
    )


def _attributes(items: Path, name: str, noun: str) -> dict[str, dict[str, Any]]:
    bare = Definition.model_validate({"name": name, "nouns": [noun], "aspects": {"any": {"description": "any"}}})
    fields = columns.item_fields(bare)
    table = open_dataset(items, {*columns.familiar_names(fields), "price"})
    taken = columns.match(table, fields, {})
    found: dict[str, dict[str, Any]] = {}
    if {"latitude", "longitude"} <= taken.keys():
        found["location"] = {"kind": "location"}
    flags = []
    for column in (each for each in table.columns if each not in taken.values()):
        key = "_".join(column_words(column.partition("(")[0]).split())[:60]
        cells = [row[column] for row in table.sample if not missing(row.get(column))]
        if not cells or key in (*RESERVED, *found, "") or key.startswith(("column_", "unnamed")) or key.endswith("_id"):
            continue
        if {str(cell).lower() for cell in cells} <= {"yes", "no", "true", "false", "y", "n"}:
            flags.append(column_words(column))
        elif drafted := _attribute(key, cells):
            called = "price" if drafted.pop("price", False) and "price" not in found else key
            found[called] = drafted | ({"column": [column]} if column_words(column) != column_words(called) else {})
    if flags:
        found["features"] = found.get("features", {}) | {
            "kind": "categorical",
            "tags": True,
            "ask_reviews": True,
            "values": {flag: [] for flag in flags},
        }
    return dict(list(found.items())[:MOST_ATTRIBUTES])


def _attribute(key: str, cells: list[Any]) -> dict[str, Any] | None:
    if re.fullmatch(r"(?:\w+_)?(?:price|cost|fee|rate)(?:_\w+)?", key) and any(number(cell) for cell in cells):
        return {"kind": "numeric", "goal": "min", "price": True}
    measures = [found for cell in cells if (found := _MEASURE.fullmatch(str(cell).strip()))]
    if len(measures) >= 0.8 * len(cells):
        units = [found[1] for found in measures if found[1]]
        usual = max(sorted(set(units)), key=units.count, default=None)
        sizes = {"GB": 1, "TB": 1024} if (usual or "").upper() in ("GB", "TB") else {usual: 1}
        return {"kind": "numeric"} | ({"units": sizes} if usual else {})
    lists = [as_list(cell) for cell in cells]
    values = [value for each in lists for value in each]
    if len(set(values)) <= max(0.7 * len(values), 3) and max(map(len, values), default=99) <= 40:
        return {"kind": "categorical"} | (
            {"tags": True, "ask_reviews": True} if key.replace("_", " ") in columns.TAGS else {}
        )
    return None
