"""Drafting a domain's attributes from the columns of an items file."""

import re
import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any

from sentirank.domain.schema import RESERVED, Definition
from sentirank.domain.spelling import column_words, plain
from sentirank.ingest import columns
from sentirank.ingest.amounts import number
from sentirank.ingest.cells import as_list, as_text, missing, yes_or_no
from sentirank.ingest.formats import open_dataset
from sentirank.support.wording import Wording

say = Wording("authoring")

MOST_ATTRIBUTES = 20
_LONGEST_KEY = 60  # as the schema allows a name
_USUAL_SHARE = 0.8  # of a column's cells must be of a kind for the column to be
# A column is categorical if its values repeat, or are few, and none is as long as prose.
_MOST_DISTINCT_SHARE = 0.7
_FEW_VALUES = 3
_LONGEST_VALUE = 40
_TWO_SYLLABLES = re.compile(r"\b([a-z]i) ([a-z]i)\b")  # "WiFi" and "HiFi", which were split at their capitals
_MEASURE = re.compile(r"\W{0,3}\s*\d[\d.,' ]*\s*(?P<unit>[^\W\d]{1,7}|[\"%])?\.?")
_UNIT_IN_BRACKETS = re.compile(r"[(\[](?:in )?(?P<unit>[^\W\d]{1,7}|%)[)\]]")
_KNOWN_UNITS: dict[str, dict[str, float]] = {
    name.lower(): family for family in say["columns"]["units"] for name in family
}

Settings = dict[str, Any]
"""The keys of one aspect or attribute, to be written as TOML."""


def draft_attributes(items: Path, name: str, noun: str) -> dict[str, Settings]:
    bare = Definition.model_validate({"name": name, "nouns": [noun], "aspects": {"any": {"description": "any"}}})
    fields = columns.item_fields(bare)
    dataset = open_dataset(items, {*columns.familiar_names(fields), "price"})
    taken = columns.match(dataset, fields, {})
    found: dict[str, Settings] = {}
    if {"latitude", "longitude"} <= taken.keys():
        found["location"] = {"kind": "location"}
    others = [each for each in dataset.columns if each not in taken.values()]
    filled = {column: [row[column] for row in dataset.sample if not missing(row.get(column))] for column in others}
    price = min(others, key=lambda column: _unlikeness_to_price(column, filled[column]), default=None)
    for column, cells in filled.items():
        boolean = _boolean(cells)
        words, unit = _heading(column, may_have_unit=not boolean)  # "open all year"
        if not (cells and (drafted := boolean or _drafted(words, unit, cells))):
            continue
        key = "price" if drafted.get("money") and column == price else "_".join(words)[:_LONGEST_KEY]
        if key not in found and _names_an_attribute(key, drafted):
            found[key] = drafted | ({} if column_words(column) == column_words(key) else {"column": [column]})
    return dict(list(found.items())[:MOST_ATTRIBUTES])


def _heading(column: str, may_have_unit: bool = True) -> tuple[list[str], str | None]:
    """Its words, and any unit: "Weight (kg)" and "weight_kg" are alike, and so are "has wifi" and "WiFi?"."""
    words = _TWO_SYLLABLES.sub(r"\1\2", column_words(re.split(r"[(\[]", column)[0])).split()
    if len(words) > 1 and words[0] in say["columns"]["asking"]:
        words = words[1:]
    if may_have_unit and len(words) > 1 and words[-1] in _KNOWN_UNITS:
        return words[: -2 if len(words) > 2 and words[-2] == say("columns.before_unit") else -1], words[-1]
    bracketed = _UNIT_IN_BRACKETS.search(column)
    return words, bracketed and bracketed["unit"]


def _is_money(words: list[str]) -> bool:
    """A nightly rate is, and a refresh rate is not."""
    is_rate = words[-1:] == [say("columns.rate")] and set(words[:-1]) <= set(say["columns"]["rated_by"])
    return is_rate or not set(words).isdisjoint(say["columns"]["price"])


def _has_currency_signs(cells: list[Any]) -> bool:
    signed = sum(any(unicodedata.category(sign) == "Sc" for sign in as_text(cell)) for cell in cells if number(cell))
    return bool(cells) and signed >= _USUAL_SHARE * len(cells)


def _unlikeness_to_price(column: str, cells: list[Any]) -> tuple[bool, bool, int, int]:
    words, known = _heading(column)[0], say["columns"]["price"]
    rank = min((known.index(word) for word in words if word in known), default=0)
    return not _is_money(words), not _is_paid(words, cells), rank, len(words)


def _is_paid(words: list[str], cells: list[Any]) -> bool:
    """An "adult day pass" of $79 is, and a "salary" or a "cover limit" is not."""
    if _is_money(words):
        return any(map(number, cells))
    return _has_currency_signs(cells) and not set(words).isdisjoint(say["columns"]["paid_for"])


def _names_an_attribute(key: str, drafted: Settings) -> bool:
    nameless = not key or key.startswith(tuple(say["columns"]["nameless"]))
    is_reference = key.rpartition("_")[2] in say["columns"]["no_facts"] and drafted["kind"] != "boolean"
    return not (nameless or key in RESERVED or is_reference)


def _drafted(words: list[str], unit: str | None, cells: list[Any]) -> Settings | None:
    if _is_paid(words, cells):
        return {"kind": "numeric", "goal": "min", "money": True}
    if drafted := _numeric(unit, cells) or _linguistic(cells):
        return drafted | ({"goal": goal} if (goal := _goal(words)) else {})
    return _categorical(words, cells)


def _goal(words: list[str]) -> str | None:
    if say("goals.weight") in words and not set(words).isdisjoint(say["goals"]["borne"].split()):
        return "max"
    goals = (goal for word in reversed(words) for goal in ("min", "max") if word in say["goals"][goal].split())
    return next(goals, "min" if set(words) & set(say["goals"]["min_failing_those"].split()) else None)


def _boolean(cells: list[Any]) -> Settings | None:
    answers = sum(yes_or_no(cell) is not None for cell in cells)
    words = {as_text(cell).lower() for cell in cells}
    # "Free" and "paid" both say that there is parking, but a column of nothing else tells them apart.
    only_yeses = (len(words) > 1 or words == {"1"}) and all(map(yes_or_no, cells))
    counts = any(number(cell) not in (None, 0, 1) for cell in cells)
    return {"kind": "boolean"} if answers >= _USUAL_SHARE * len(cells) and not (only_yeses or counts) else None


def _numeric(stated_unit: str | None, cells: list[Any]) -> Settings | None:
    measures = [found for cell in cells if (found := _MEASURE.fullmatch(as_text(cell).strip()))]
    if len(measures) < _USUAL_SHARE * len(cells):
        return None
    units = Counter(sorted(found["unit"] for found in measures if found["unit"]))
    usual = stated_unit or max(units, key=units.__getitem__, default=None)
    if not usual or usual == "%":  # with a unit, a zero would be taken for unknown
        return {"kind": "numeric"}
    family = _KNOWN_UNITS.get(usual.lower(), {usual: 1})
    own = next(name for name in family if name.lower() == usual.lower())
    sizes = {name: float(f"{size / family[own]:.6g}") for name, size in family.items()}
    return {"kind": "numeric", "units": {own: 1} | {name: size for name, size in sizes.items() if name != own}}


def _linguistic(cells: list[Any]) -> Settings | None:
    values = {plain(as_text(cell)) for cell in cells}
    for kind, direction in (("scales", {}), ("grades", {"goal": "max"})):
        for scale in (each.split(", ") for each in say["columns"][kind]):
            if len(values) > 1 and values <= set(scale):
                return {"kind": "linguistic", "terms": [term for term in scale if term in values]} | direction
    return None


def _categorical(words: list[str], cells: list[Any]) -> Settings | None:
    values = [value for cell in cells for value in as_list(cell)]
    repeating = len(set(values)) <= max(_MOST_DISTINCT_SHARE * len(values), _FEW_VALUES)
    is_link = any("://" in as_text(cell) for cell in cells)
    if not values or not repeating or is_link or max(map(len, values)) > _LONGEST_VALUE:
        return None
    return {"kind": "categorical"} | ({"tags": True, "ask_reviews": True} if " ".join(words) in columns.TAGS else {})
