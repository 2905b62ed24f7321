"""Items from their rows. A cell that is empty, or cannot be read, gives None and is counted."""

import json
import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from sentirank.domain.domain import Domain
from sentirank.domain.schema import Attribute
from sentirank.domain.spelling import plain
from sentirank.ingest.account import Account
from sentirank.ingest.amounts import number
from sentirank.ingest.categories import Tagger, categories
from sentirank.ingest.cells import Unread, as_id, as_list, as_text, is_placeholder, missing, repaired, yes_or_no
from sentirank.ingest.datasets import Row
from sentirank.ingest.details import DetailReader
from sentirank.ingest.locations import coordinates
from sentirank.ingest.measures import MeasureColumn
from sentirank.ingest.vocabulary import say
from sentirank.records.hours import Hours
from sentirank.records.item_update import ItemUpdate
from sentirank.records.price import Band
from sentirank.records.profile import GREATEST_NUMBER
from sentirank.support.errors import SentiRankError
from sentirank.support.text import storable

_AS_THEY_STAND = ("id", "name", "types", "longitude")
_FIRST_PARTS = {"hours": ["opens"]}


class ItemReader:
    def __init__(self, domain: Domain, columns: Mapping[str, str], account: Account, currency: str | None) -> None:
        self._domain, self._columns, self._account, self._currency = domain, columns, account, currency

    def read(self, numbered: Sequence[tuple[int, Row]]) -> list[ItemUpdate]:
        lines, rows = [line for line, _ in numbered], [row for _, row in numbered]
        by_field = [self._by_field(row) for row in rows]
        items = [self._bare_item(row, cells) for row, cells in zip(rows, by_field, strict=True)]
        for name in self._domain.attributes:
            for place, value in self._values(name, rows, by_field).items():
                items[place].attributes[name] = self._counted(lines[place], name, by_field[place], value)
        tagger, details = Tagger(self._domain.definition, self._columns), DetailReader(by_field, self._columns)
        for line, item, row, cells in zip(lines, items, rows, by_field, strict=True):
            tagger.complete(item.attributes, row, cells)
            for detail in details.details(cells):
                item.details[detail.key] = self._counted(line, detail.field, cells, detail.value)
            self._add_spellings(item, cells)
            for field in _AS_THEY_STAND:
                if not missing(cells.get(field)):
                    self._counted(line, field, cells, cells[field])
        self._account.consulted |= tagger.consulted
        return items

    def _by_field(self, row: Row) -> Row:
        """With what comes in several columns joined: a band's ends, and latitude with longitude."""
        cells = {field: row[column] for field, column in self._columns.items() if column in row}
        cells |= {field: "" for field, cell in cells.items() if field not in _AS_THEY_STAND and is_placeholder(cell)}
        if "opens" in cells and "closes" in cells and missing(cells.get("hours")):
            times = [as_text(cells["opens"]), as_text(cells["closes"])]
            cells["hours"] = "" if any(map(missing, times)) else " - ".join(times)
        for name, attribute in self._domain.attributes.items():
            low, high, stated = cells.get(f"{name}_min"), cells.get(f"{name}_max"), cells.get(name)
            if attribute.measured and not (missing(low) and missing(high)) and number(stated) is None:
                cells[name] = {"min": low, "max": high, "term": stated}
            if attribute.kind == "location" and "latitude" in cells and "longitude" in cells:
                pair = [cells["latitude"], cells["longitude"]]
                cells[name] = pair if any(map(number, pair)) else cells.get(name, "")
        return cells

    def _bare_item(self, row: Row, cells: Row) -> ItemUpdate:
        name = "" if missing(cells.get("name")) else " ".join(repaired(as_text(cells["name"])).split())
        used = set(self._columns.values())
        rest = {
            _key_for(column): _as_json(cell) for column, cell in row.items() if column not in used and not missing(cell)
        }
        nulls = {field for field, cell in cells.items() if cell is None}
        return ItemUpdate(as_id(cells.get("id")) or name, name or None, rest=rest, nulls=nulls)

    def _values(self, name: str, rows: list[Row], by_field: list[Row]) -> dict[int, Any]:
        """An attribute's value, by the place of each row that says anything of it."""
        attribute = self._domain.attributes[name]
        given = {place: cells[name] for place, cells in enumerate(by_field) if name in cells}
        if attribute.parser:
            parse = self._domain.functions[attribute.parser]
            for place, (row, cells) in enumerate(zip(rows, by_field, strict=True)):
                parsed = parse(None if missing(cells.get(name)) else cells[name], row | cells)
                if parsed is not None:
                    given[place] = parsed
        if not attribute.measured:
            return {place: _unmeasured(cell, attribute) for place, cell in given.items()}
        labels = [by_field[place].get("currency") for place in given]
        column = MeasureColumn(attribute, list(given.values()), self._column_of(name) or "", self._currency, labels)
        self._account.currencies += column.currencies
        self._account.currency = self._account.currency or column.currency
        return dict(zip(given, column.read(), strict=True))

    def _column_of(self, field: str) -> str | None:
        return self._columns.get(self._part_of(field))

    def _part_of(self, field: str) -> str:
        """The field itself or, if it came in several columns, the first of them."""
        attribute = self._domain.attributes.get(field)
        parts = (
            ["latitude", field]
            if attribute and attribute.kind == "location"
            else [field, f"{field}_min", f"{field}_max", *_FIRST_PARTS.get(field, ())]
        )
        return next((part for part in parts if part in self._columns), field)

    def _counted(self, line: int, field: str, cells: Row, value: Any) -> Any:
        """The value as it is stored."""
        if column := self._column_of(field):
            is_boolean = isinstance(value, bool) and field in self._domain.attributes  # any other is open or closed
            shown = json.dumps(value) if is_boolean else value
            self._account.record(line, self._part_of(field), column, cells.get(field), shown)
        return None if isinstance(value, Unread) else as_stored(value)

    def _add_spellings(self, item: ItemUpdate, cells: Row) -> None:
        """Values are stored in lower case, but "HTC" should still be shown as its file wrote it."""
        names = (name for name, each in self._domain.attributes.items() if each.kind == "categorical" and not each.tags)
        written = {text for name in names if name in cells for text in as_list(cells[name])}
        if unusual := sorted(text for text in written if text not in (plain(text), plain(text).title())):
            item.details["spellings"] = unusual


def candidate_value(cell: Any, name: str, attribute: Attribute, currency: str | None = None) -> Any:
    """One cell, read alone. None if it is empty; an error if it cannot be read, or is in another currency."""
    if attribute.money and type(cell) in (int, float) and 0 < cell < GREATEST_NUMBER:
        return float(cell)  # what most sites send, hundreds at a time
    if attribute.measured:
        (value,) = MeasureColumn(attribute, [cell], currency=currency).read(levels=False)
    else:
        value = _unmeasured(cell, attribute)
    if isinstance(value, Unread):
        raise SentiRankError(say("rows.bad_candidate", field=name, cell=as_text(cell)[:60], reason=value.reason))
    return value


def as_stored(value: Any) -> Any:
    if isinstance(value, Hours):
        return [list(opening) for opening in value.openings]
    return value.to_json() if isinstance(value, Band) else value


def _unmeasured(cell: Any, attribute: Attribute) -> Any:
    if attribute.kind == "categorical":
        return categories(cell, attribute)
    if attribute.kind == "boolean":
        answer = yes_or_no(cell)
        return Unread() if answer is None and not missing(cell) else answer
    return coordinates(cell) or (None if missing(cell) else Unread())


_key_for = lru_cache(maxsize=10_000)(storable)  # one string for a column, and not one for each item


def _as_json(cell: Any) -> Any:
    if isinstance(cell, bool | int | float):
        return cell
    return sys.intern(storable(cell if isinstance(cell, str) else json.dumps(cell, default=as_text)))  # most repeat
