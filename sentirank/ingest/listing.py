"""The items of a file of items: which rows are wanted, and which of them are one item."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from sentirank.domain.spelling import plain
from sentirank.ingest.cells import as_text, missing
from sentirank.ingest.datasets import MALFORMED, Row
from sentirank.ingest.exported import ITEM_MARK, exported_item
from sentirank.ingest.items import build_items
from sentirank.ingest.sheets import Sheet
from sentirank.ingest.vocabulary import say, word_set
from sentirank.records.item_update import ItemUpdate
from sentirank.support.errors import SentiRankError


@dataclass
class Listing:
    items: list[ItemUpdate] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    """Why a row was skipped, by its id and by its name."""
    filtered: bool = False
    """Whether `--where` chose among the rows."""


def read_listing(sheet: Sheet, columns: Mapping[str, str]) -> Listing:
    listing = Listing(filtered=bool(sheet.conditions))
    belongs = sheet.belonging(columns.get("types"))
    wanted = []
    for line, row in sheet.dataset.rows():
        labels = [as_text(row.get(columns[key])) for key in ("id", "name") if key in columns]
        reason = _fault(sheet, row, labels) or ("" if belongs(row) else "outside domain")
        if reason:
            listing.left_out |= dict.fromkeys(filter(None, labels), reason)
            sheet.skip(line, reason)
        else:
            wanted.append((line, row))
    if ITEM_MARK in sheet.dataset.columns:
        built = [exported_item(sheet.domain, row, sheet.account) for _, row in wanted]
    else:
        built = build_items(sheet.domain, wanted, columns)
    lines = [line for line, _ in wanted]
    listing.items = _distinct(sheet, list(zip(lines, built, strict=True)), has_ids="id" in columns)
    return listing


def _fault(sheet: Sheet, row: Row, labels: list[str]) -> str:
    if MALFORMED in row:
        return "malformed"
    if all(map(missing, labels)):
        return "no name" if any(map(as_text, row.values())) else "empty"
    spellings = set(map(plain, labels)) - {""}
    if spellings and spellings <= word_set("totals"):
        return "total"
    return "" if sheet.meets_conditions(row) else "filtered"


def _distinct(sheet: Sheet, built: list[tuple[int, ItemUpdate]], has_ids: bool) -> list[ItemUpdate]:
    """A repeated row counts once. Different items of one name are numbered."""
    namesakes: dict[str, dict[str, ItemUpdate]] = defaultdict(dict)
    for line, item in built:
        facts = repr((item.name, sorted(item.attributes.items()), sorted(item.details.items())))
        if namesakes[item.id].setdefault(facts, item) is not item:
            sheet.skip(line, "duplicate")
    items = []
    for key, different in namesakes.items():
        if len(different) > 1 and has_ids:
            raise SentiRankError(say("rows.shared_id", path=sheet.dataset.name, id=key))
        for number, (_, item) in enumerate(sorted(different.items()), 1):
            item.id = f"{key} ({number})" if len(different) > 1 else key
            items.append(item)
    return items
