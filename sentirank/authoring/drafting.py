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
from sentirank.support.wording import Wording

say = Wording("authoring")

TEMPLATES = Path(__file__).with_name("templates")
MOST_ATTRIBUTES = 12
_LONGEST_KEY = 60  # as the schema allows a name
_NUMERIC_SHARE = 0.8  # of a column's cells must be measures for it to be numeric
# A column is categorical if its values repeat, or are few, and none is as long as prose.
_MOST_DISTINCT_SHARE = 0.7
_FEW_VALUES = 3
_LONGEST_VALUE = 40
_STORAGE_UNITS = {"GB": 1, "TB": 1024}
_TAGS = {"tags": True, "ask_reviews": True}
_MEASURE = re.compile(r"\W{0,3}\s*\d[\d.,' ]*\s*(?P<unit>[^\W\d]{1,6})?\.?")

Settings = dict[str, Any]
"""The keys of one aspect or attribute, to be written as TOML."""


def write_domain(
    folder: Path, aspects: Mapping[str, tuple[str, Sequence[str]]] | None = None, items: Path | None = None
) -> Domain:
    """`aspects` gives each one's description and synonyms; attributes are drafted from `items`."""
    check_vacant(folder)
    name = plain(folder.resolve().name).replace(" ", "_") or say("draft.default_name")
    noun = singular(name.replace("_", " "))
    attributes = _attributes(items, name, noun) if items else say["starter_attributes"]
    described = {
        key: {"description": description, "synonyms": list(synonyms)}
        for key, (description, synonyms) in (aspects or {}).items()
    }
    values = {
        "name": name,
        "noun": noun,
        "package": "sentirank_" + (re.sub(r"[^a-z0-9]+", "_", name).strip("_") or "domain"),
        "aspects": _as_toml("aspects", described or say["starter_aspects"]),
        "attributes": _as_toml("attributes", attributes),
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for template in TEMPLATES.glob("*.template"):
            text = Template(template.read_text(encoding="utf-8")).substitute(values)
            (folder / template.stem).write_text(text, encoding="utf-8")
        (folder / "domain.schema.json").write_text(json.dumps(json_schema(), indent=1), encoding="utf-8")
    except OSError as error:
        raise SentiRankError(say("draft.cannot_write", folder=folder, cause=error.strerror)) from error
    return Domain.load(folder)


def check_vacant(folder: Path) -> None:
    for name in (DEFINITION, *(template.stem for template in TEMPLATES.glob("*.template"))):
        if (folder / name).exists():
            raise SentiRankError(say("draft.occupied", path=folder / name))


def json_schema() -> dict[str, Any]:
    return Definition.model_json_schema()


def _as_toml(section: str, entries: Mapping[str, Settings]) -> str:
    def key(name: str) -> str:
        return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)

    def value(given: Any) -> str:
        if isinstance(given, dict):
            return "{ " + ", ".join(f"{key(k)} = {value(v)}" for k, v in given.items()) + " }"
        return json.dumps(given, ensure_ascii=False)

    return "\n\n".join(
        "\n".join([f"[{section}.{key(name)}]", *(f"{k} = {value(v)}" for k, v in settings.items())])
        for name, settings in entries.items()
    )


def _attributes(items: Path, name: str, noun: str) -> dict[str, Settings]:
    bare = Definition.model_validate({"name": name, "nouns": [noun], "aspects": {"any": {"description": "any"}}})
    fields = columns.item_fields(bare)
    dataset = open_dataset(items, {*columns.familiar_names(fields), "price"})
    taken = columns.match(dataset, fields, {})
    found: dict[str, Settings] = {}
    if {"latitude", "longitude"} <= taken.keys():
        found["location"] = {"kind": "location"}
    flags = []
    for column in (each for each in dataset.columns if each not in taken.values()):
        key = _key_for(column)
        cells = [row[column] for row in dataset.sample if not missing(row.get(column))]
        if not cells or key in found or not _names_an_attribute(key):
            continue
        if all(str(cell).lower() in say["columns"]["yes_or_no"] for cell in cells):
            flags.append(column_words(column))
            continue
        drafted: Settings | None
        if _is_price(key, cells):
            drafted = {"kind": "numeric", "goal": "min"}
            if "price" not in found:
                key = "price"
        else:
            drafted = _numeric(cells) or _categorical(key, cells)
        if drafted:
            if column_words(column) != column_words(key):
                drafted["column"] = [column]
            found[key] = drafted
    if flags:
        features = found.setdefault("features", {})
        features |= {"kind": "categorical", **_TAGS, "values": {flag: [] for flag in flags}}
    return dict(list(found.items())[:MOST_ATTRIBUTES])


def _key_for(column: str) -> str:
    """For "Screen size (in)", screen_size."""
    without_unit, _, _ = column.partition("(")
    return "_".join(column_words(without_unit).split())[:_LONGEST_KEY]


def _names_an_attribute(key: str) -> bool:
    nameless = not key or key.startswith(tuple(say["columns"]["nameless"]))
    return not (nameless or key in RESERVED or key.endswith("_id"))


def _is_price(key: str, cells: list[Any]) -> bool:
    return any(word in say["columns"]["price"] for word in key.split("_")) and any(number(cell) for cell in cells)


def _numeric(cells: list[Any]) -> Settings | None:
    measures = [found for cell in cells if (found := _MEASURE.fullmatch(str(cell).strip()))]
    if len(measures) < _NUMERIC_SHARE * len(cells):
        return None
    units = [found["unit"] for found in measures if found["unit"]]
    if not units:
        return {"kind": "numeric"}
    usual = max(sorted(set(units)), key=units.count)
    return {"kind": "numeric", "units": _STORAGE_UNITS if usual.upper() in _STORAGE_UNITS else {usual: 1}}


def _categorical(key: str, cells: list[Any]) -> Settings | None:
    values = [value for cell in cells for value in as_list(cell)]
    repeating = len(set(values)) <= max(_MOST_DISTINCT_SHARE * len(values), _FEW_VALUES)
    if not values or not repeating or max(map(len, values)) > _LONGEST_VALUE:
        return None
    if key.replace("_", " ") in columns.TAGS:
        return {"kind": "categorical", **_TAGS}
    return {"kind": "categorical"}
