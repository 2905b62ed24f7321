"""The items of a file of items: which rows are wanted, and which of them are one item."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sentirank.domain.domain import Domain
from sentirank.domain.schema import Attribute
from sentirank.domain.spelling import column_words, plain
from sentirank.ingest.cells import as_text, missing
from sentirank.ingest.datasets import MALFORMED, Row
from sentirank.ingest.exported import ITEM_MARK, exported_item
from sentirank.ingest.items import ItemReader, as_stored
from sentirank.ingest.measures import band
from sentirank.ingest.sheets import Sheet
from sentirank.ingest.vocabulary import pattern, say, word_set
from sentirank.records.item_update import ItemUpdate
from sentirank.records.price import ends_of
from sentirank.support.errors import SentiRankError

Numbered = list[tuple[int, ItemUpdate]]


@dataclass
class Listing:
    items: list[ItemUpdate] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    """Why a row was skipped, by its id and by its name."""
    filtered: bool = False
    """Whether `--where` chose among the rows."""
    ids: dict[int, str] = field(default_factory=dict)
    """The item of each row, by the row's place, for the reviews that it holds."""


def read_listing(sheet: Sheet, columns: Mapping[str, str]) -> Listing:
    listing = Listing(filtered=bool(sheet.conditions))
    belongs = sheet.belonging(columns.get("types"))
    wanted, places = [], []
    for place, (line, row) in enumerate(sheet.dataset.rows()):
        labels = [as_text(row.get(columns[key])) for key in ("id", "name") if key in columns]
        reason = _fault(sheet, row, labels) or ("" if belongs(row) else "outside domain")
        if reason:
            listing.left_out |= dict.fromkeys(filter(None, labels), reason)
            sheet.skip(line, reason)
        else:
            wanted.append((line, row))
            places.append(place)
    if ITEM_MARK in sheet.dataset.columns:
        built = [exported_item(sheet.domain, row, sheet.account) for _, row in wanted]
    else:
        built = ItemReader(sheet.domain, columns, sheet.account, sheet.options.currency).read(wanted)
    lines = [line for line, _ in wanted]
    listing.items = _distinct(sheet, list(zip(lines, built, strict=True)), has_ids="id" in columns)
    listing.ids = {place: item.id for place, item in zip(places, built, strict=True)}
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


def _distinct(sheet: Sheet, built: Numbered, has_ids: bool) -> list[ItemUpdate]:
    """A repeated row counts once. Different items of one name are numbered."""
    are_offers = not has_ids and any(pattern("offer").search(column_words(column)) for column in sheet.dataset.columns)
    namesakes: dict[str, dict[str, Numbered]] = defaultdict(lambda: defaultdict(list))
    for line, item in built:
        identity = _whereabouts(sheet.domain, item) if are_offers else _identity(sheet.domain, item, has_ids)
        namesakes[item.id][identity].append((line, item))
    items = []
    for key, different in namesakes.items():
        if len(different) > 1 and has_ids:
            raise SentiRankError(say("rows.shared_id", path=sheet.dataset.name, id=key))
        # Numbers follow the items' facts, and not the order of the rows.
        for number, repeats in enumerate(sorted(map(_fullest_first, different.values()), key=_facts_of_first), 1):
            (_, fullest), *others = repeats
            for line, _ in others:
                sheet.skip(line, "duplicate")
            for _, item in repeats:
                item.id = f"{key} ({number})" if len(different) > 1 else key
            if others:
                fullest.attributes |= _over_offers(sheet.domain, [item for _, item in repeats])
            items.append(fullest)
    return items


def _identity(domain: Domain, item: ItemUpdate, has_ids: bool) -> str:
    """What two rows of one item agree on. A place that two searches found may have gained a rating between them."""
    address = item.details.get("address")
    if address:
        return repr((item.name, address))
    if has_ids:  # a row for each of its categories is still one item
        return repr(
            (item.name, [value for name, value in item.attributes.items() if not _lists(domain.attributes[name])])
        )
    return repr((item.name, sorted(item.attributes.items()), item.details.get("link")))


def _lists(attribute: Attribute) -> bool:
    """Whether an item may have any number of its values."""
    return attribute.tags or bool(attribute.children)


def _whereabouts(domain: Domain, item: ItemUpdate) -> str:
    names = [name for name, each in domain.attributes.items() if not each.measured and not each.tags]
    return repr((item.name, item.details.get("address"), [item.attributes.get(name) for name in names]))


def _over_offers(domain: Domain, offers: list[ItemUpdate]) -> dict[str, Any]:
    """Over several rows, as for each room or date, an item's price is their range, and its tags are all of theirs."""
    attributes: dict[str, Any] = {}
    for name, attribute in domain.attributes.items():
        values = [value for offer in offers if (value := offer.attributes.get(name))]
        amounts = [end for value in values for end in ends_of(value) if isinstance(end, float)]
        if attribute.money and amounts and any(value != values[0] for value in values):
            attributes[name] = as_stored(band(min(amounts), max(amounts)))
        elif _lists(attribute) and values:
            attributes[name] = sorted(set().union(*values))
    return attributes


def _fullest_first(repeats: Numbered) -> Numbered:
    return sorted(repeats, key=lambda numbered: _fullness(numbered[1]), reverse=True)


def _facts_of_first(repeats: Numbered) -> str:
    (_, first), *_ = repeats
    return _facts(first)


def _facts(item: ItemUpdate) -> str:
    return repr((item.name, sorted(item.attributes.items()), sorted(item.details.items())))


def _fullness(item: ItemUpdate) -> tuple[float, int, str]:
    known = sum(value is not None for value in (*item.attributes.values(), *item.details.values()))
    return item.details.get("rating_count") or 0, known, _facts(item)
