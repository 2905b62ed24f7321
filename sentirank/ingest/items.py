"""Items from their rows: attributes by their kind, tags, and the details shown on a choice."""

import json
import logging
import re
from collections.abc import Mapping, Sequence
from typing import Any

from sentirank.domain.domain import Domain
from sentirank.domain.schema import Attribute
from sentirank.domain.spelling import column_words, plain
from sentirank.ingest.amounts import decimal_mark, measures, number
from sentirank.ingest.cells import as_flag, as_id, as_list, as_text, missing, repaired
from sentirank.ingest.columns import TAGS
from sentirank.ingest.datasets import Row
from sentirank.ingest.hours import parse_hours
from sentirank.ingest.vocabulary import pattern, say
from sentirank.records.item_update import ItemUpdate
from sentirank.records.price import Band
from sentirank.support.text import storable

log = logging.getLogger(__name__)

_ABSENT = object()


def build_items(domain: Domain, numbered: Sequence[tuple[int, Row]], columns: Mapping[str, str]) -> list[ItemUpdate]:
    rows = [row for _, row in numbered]
    fields = [{f: row[c] for f, c in columns.items() if c in row} for row in rows]
    for named in fields:
        _join_pairs(named, domain)
    items = []
    for row, named in zip(rows, fields, strict=True):
        name = " ".join(repaired(as_text(named.get("name"))).split())
        rest = {c: v for c, v in row.items() if c not in columns.values() and not missing(v)}
        items.append(ItemUpdate(as_id(named.get("id")) or name, name or None, {}, _details(named), _as_json(rest)))
    for name, attribute in domain.attributes.items():
        cells = [named.get(name, _ABSENT) for named in fields]
        if attribute.parser:
            parse = domain.functions[attribute.parser]
            for index, (cell, row, named) in enumerate(zip(cells, rows, fields, strict=True)):
                parsed = parse(None if cell is _ABSENT or missing(cell) else cell, row | named)
                cells[index] = cell if parsed is None else parsed
        given = [None if cell is _ABSENT else cell for cell in cells]
        values = attribute_values(given, attribute, columns.get(name, ""))
        if attribute.kind != "categorical":
            _report_unread(name, columns, given, values)
        for item, cell, value in zip(items, cells, values, strict=True):
            if cell is not _ABSENT:
                item.attributes[name] = as_stored(value)
    for item, row, named in zip(items, rows, fields, strict=True):
        _add_tags(domain, item, row, named, columns)
        _add_spellings(domain, item, named)
    if "rating" in columns:
        _add_ratings(items, fields)
    for item, named in zip(items, fields, strict=True):
        item.nulls = {field for field, cell in named.items() if cell is None}
    return items


def as_stored(value: Any) -> Any:
    return value.to_json() if isinstance(value, Band) else value


def top_of_scale(highest: float) -> float:
    return 5.0 if highest <= 5 else 10.0 if highest <= 10 else 100.0


def _join_pairs(named: Row, domain: Domain) -> None:
    """Join what comes in several columns: a band's ends, and latitude with longitude."""
    for name, attribute in domain.attributes.items():
        low, high = named.get(f"{name}_min"), named.get(f"{name}_max")
        stated = named.get(name)
        if attribute.measured and number(stated) is None and not (missing(low) and missing(high)):
            named[name] = {"min": low, "max": high, "term": stated}
        if attribute.kind == "location" and "latitude" in named and "longitude" in named:
            named[name] = [named["latitude"], named["longitude"]]


def attribute_values(cells: list[Any], attribute: Attribute, column: str = "", levels: bool = True) -> Sequence[Any]:
    if attribute.measured:
        return measures(cells, attribute, column, levels)
    if attribute.kind == "location":
        return [coordinates(cell) for cell in cells]

    def category(text: str) -> str:
        if (known := attribute.lexicon.known(text)) is not None:
            return known
        return "" if attribute.tags and pattern("denied").match(text) else plain(text)

    return [sorted(set(map(category, as_list(cell))) - {""}) or None for cell in cells]


def coordinates(cell: Any) -> list[float] | None:
    parts = re.findall(r"[-−]?\d+\.\d+", cell) if isinstance(cell, str) else cell
    if not hasattr(parts, "__len__") or len(parts) != 2:
        return None
    north, east = (number(part.replace(",", ".") if isinstance(part, str) else part) for part in parts)
    if north is None or east is None or abs(north) > 90 or abs(east) > 180 or north == east == 0:
        return None
    return [north, east]


def _add_tags(domain: Domain, item: ItemUpdate, row: Row, named: Row, columns: Mapping[str, str]) -> None:
    """Diets and features stand in any list of tags, or as a column of their own that says yes."""
    categorical = {n: a for n, a in domain.attributes.items() if a.kind == "categorical"}
    tagged = {name: attribute for name, attribute in categorical.items() if attribute.tags}
    loose, flags = [], []
    for column, cell in row.items():
        words = column_words(column)
        if column in columns.values() and column != columns.get("types"):
            continue
        if words.rstrip("0123456789 ") in TAGS:
            loose += as_list(cell)
        elif as_flag(cell):
            flags.append(words)
    listed = [tag for name, a in categorical.items() if a.values or a.children for tag in as_list(named.get(name))]
    for name, attribute in categorical.items():
        own = item.attributes.get(name) or []
        if attribute.tags:
            tags = [tag for tag in (*loose, *flags, *listed) if not pattern("denied").match(tag)]
            found = {value for tag in tags for value in attribute.lexicon.within(tag)}
        elif not own and attribute.children:
            found = {value for tag in loose if (value := attribute.lexicon.known(tag))}
        else:
            found = set()
        elsewhere = [other.lexicon for key, other in tagged.items() if key != name]
        # "Vegetarian Friendly" among the cuisines is a diet, not a cuisine.
        found |= {v for v in own if attribute.lexicon.within(v) or not any(x.within(v) for x in elsewhere)}
        if found or own:
            item.attributes[name] = sorted(found) or None


def _add_spellings(domain: Domain, item: ItemUpdate, named: Row) -> None:
    """Values are stored in lower case, but "HTC" should still be shown as its file wrote it."""
    names = (n for n, a in domain.attributes.items() if a.kind == "categorical" and not a.tags)
    written = {text for name in names for text in as_list(named.get(name))}
    if unusual := sorted(text for text in written if text not in (plain(text), plain(text).title())):
        item.details["spellings"] = unusual


def _details(named: Row) -> dict[str, Any]:
    details: dict[str, Any] = {}
    for key in ("address", "link", "hours"):
        if key in named:
            cell = "; ".join(map(str, named[key])) if isinstance(named[key], list) else named[key]
            details[key] = None if missing(cell) else repaired(as_text(cell))
    if details.get("link") and not re.match(r"(?i)https?://|www\.", details["link"]):
        details["link"] = None
    if "hours" in details:
        details["schedule"] = parse_hours(details["hours"] or "") or None
    if "closed" in named:
        details["closed"] = as_flag(named["closed"]) or None
    if not missing(named.get("is_open")):
        details["closed"] = not as_flag(named["is_open"]) or None
    return details


def _add_ratings(items: list[ItemUpdate], fields: list[Row]) -> None:
    cells = [named.get("rating") for named in fields]
    mark = decimal_mark(cells)
    ratings = [number(cell, mark) or 0.0 for cell in cells]
    scale = 5 / top_of_scale(max(ratings, default=0))
    for item, named, rating in zip(items, fields, ratings, strict=True):
        if "rating" in named:
            item.details["rating"] = rating * scale if 0 < rating <= 100 else None
        if "rating_count" in named:
            item.details["rating_count"] = max(number(named["rating_count"], None) or 0, 0) or None


def _report_unread(name: str, columns: Mapping[str, str], cells: list[Any], values: Sequence[Any]) -> None:
    unread = [
        cell
        for cell, value in zip(cells, values, strict=True)
        if value is None and isinstance(cell, str) and not missing(cell) and number(cell) != 0
    ]
    if unread and name in columns:
        log.warning(say("rows.unread", field=name, count=len(unread), column=columns[name], cell=unread[0][:40]))


def _as_json(rest: Row) -> Row:
    def plain_cell(cell: Any) -> Any:
        if isinstance(cell, bool | int | float):
            return cell
        return storable(cell if isinstance(cell, str) else json.dumps(cell, default=str))

    return {storable(column): plain_cell(cell) for column, cell in rest.items()}
