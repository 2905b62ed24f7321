"""The items of one import: read from their file, and found again by the reviews that name them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from sentirank.domain.spelling import plain
from sentirank.ingest import columns
from sentirank.ingest.cells import as_id, as_text, missing, repaired
from sentirank.ingest.datasets import MALFORMED, Dataset, Row
from sentirank.ingest.exported import ITEM_MARK, exported_item
from sentirank.ingest.items import build_items
from sentirank.ingest.sheets import Sheet
from sentirank.records.item_update import ItemUpdate
from sentirank.support.errors import SentiRankError

_TOTALS = ("total", "totals", "grand total")


class Roster:
    def __init__(self, stored: Mapping[str, str]) -> None:
        """`stored` holds the catalogue's item names by id."""
        self.items: dict[str, ItemUpdate] = {}
        self.columns: dict[str, str] = {}
        self._ids = set(stored)
        self._spellings: dict[str, set[str]] = defaultdict(set)
        self._unspelled = list(stored.items())
        self._left_out: dict[str, str] = {}  # why, by spelling
        self._resolved: dict[str, tuple[str, str]] = {}
        self._filtered = False

    def read(self, sheet: Sheet, reviews: Dataset | None) -> None:
        dataset, self._filtered = sheet.dataset, bool(sheet.conditions)
        named = columns.match(dataset, columns.item_fields(sheet.domain.definition), sheet.chosen(sheet.layout.items))
        if "id" not in named and reviews and (shared := _shared_key(dataset, reviews, named)):
            named["id"] = shared
        if not {"id", "name"} & named.keys():
            raise columns.no_column_for(dataset, "names the items", "name")
        self.columns = named | _better_link(sheet, named)
        kept = self._wanted_rows(sheet)
        rows = [row for _, row in kept]
        exported = ITEM_MARK in dataset.columns
        built = (
            [exported_item(sheet.domain, row) for row in rows]
            if exported
            else build_items(sheet.domain, rows, self.columns)
        )
        namesakes: dict[str, dict[str, ItemUpdate]] = defaultdict(dict)
        for (line, _), item in zip(kept, built, strict=True):
            facts = repr((item.name, sorted(item.attributes.items()), sorted(item.details.items())))
            if namesakes[item.id].setdefault(facts, item) is not item:
                sheet.skip(line, "duplicate")
        for key, different in namesakes.items():
            if len(different) > 1 and "id" in named:
                raise SentiRankError(
                    f"{dataset.name}: different rows have the id {key!r}. Remove one, or name "
                    "a column that tells them apart with --map id=COLUMN."
                )
            for number, (_, item) in enumerate(sorted(different.items()), 1):
                item.id = f"{key} ({number})" if len(different) > 1 else key
                self.items[item.id] = item
                self._enlist(item.id, item.name)

    def has_ids(self, labels: Iterable[str]) -> bool:
        return self._ids.issuperset(labels)

    def knows(self, label: str) -> bool:
        return _spelling(label) in self._by_spelling or _spelling(label) in self._left_out

    def resolve(self, label: str) -> tuple[str, str]:
        """The id of the item that a review names, or else the reason to skip the review."""
        if label not in self._resolved:
            self._resolved[label] = self._resolve(" ".join(repaired(as_id(label)).split()), as_id(label))
        return self._resolved[label]

    def _resolve(self, label: str, as_written: str) -> tuple[str, str]:
        if exact := [key for key in (as_written, label) if key in self._ids]:
            return exact[0], ""
        if not label:
            return "", "no item"
        if alike := self._by_spelling.get(_spelling(label)):
            return (min(alike), "") if len(alike) == 1 else ("", "ambiguous item")
        if reason := self._left_out.get(_spelling(label), "filtered" * self._filtered):
            return "", reason
        self._enlist(label, label)
        return label, ""

    def _enlist(self, key: str, name: str | None) -> None:
        self._ids.add(key)
        self._unspelled.append((key, name or key))

    @property
    def _by_spelling(self) -> dict[str, set[str]]:
        """Built on demand: a program that writes by exact id never needs it."""
        while self._unspelled:
            key, name = self._unspelled.pop()
            for label in (key, name):
                self._spellings[_spelling(label)].add(key)
        return self._spellings

    def _wanted_rows(self, sheet: Sheet) -> list[tuple[int, Row]]:
        kept, belongs = [], sheet.belonging(self.columns.get("types"))
        for line, row in sheet.dataset.rows():
            labels = [as_text(row.get(self.columns[key])) for key in ("id", "name") if key in self.columns]
            if MALFORMED in row:
                reason = "malformed"
            elif all(map(missing, labels)):
                reason = "no name" if any(map(as_text, row.values())) else "empty"
            elif all(plain(label) in ("", *_TOTALS) for label in labels) and any(map(plain, labels)):
                reason = "total"
            elif not sheet.meets_conditions(row):
                reason = "filtered"
            elif not belongs(row):
                reason = "outside domain"
            else:
                kept.append((line, row))
                continue
            self._left_out |= {_spelling(label): reason for label in labels if label}
            sheet.skip(line, reason)
        return kept


def _spelling(label: str) -> str:
    """Names meet across case, accents and punctuation, but "S10+" is not "S10", and codes are exact."""
    label = repaired(as_id(label))
    if re.fullmatch(r"[\w-]{12,}", label) and not label.istitle() and not label.isupper() and not label.islower():
        return label
    return plain(label.replace("+", " plus ")) or label


def _shared_key(items: Dataset, reviews: Dataset, named: Mapping[str, str]) -> str | None:
    """A column of both files that is distinct among the items, such as a URL."""
    busy = [column for field, column in named.items() if field != "link"]
    for column in items.columns if reviews.name != items.name else ():
        twin, values = columns.find_column(reviews, column), columns.cells(items, column)
        if twin and column not in busy and not column.startswith(("column ", "Unnamed")):
            referred, filled = (set(columns.cells(reviews, twin)), [value for value in values if value])
            if len(set(filled)) == len(filled) and 2 * len(referred & set(filled)) > len(referred):
                return column
    return None


def _better_link(sheet: Sheet, named: Mapping[str, str]) -> dict[str, str]:
    """The column with the most web addresses, pictures aside, unless one was chosen."""

    def links(column: str) -> int:
        return sum(cell.startswith(("http", "www.")) for cell in columns.cells(sheet.dataset, column))

    others = [
        c
        for c in sheet.dataset.columns
        if c not in named.values()
        and re.search("(?i)url|link", c)
        and not re.search("(?i)image|photo|icon|review|menu", c)
    ]
    best = max([*filter(None, [named.get("link")]), *others], key=links, default=None)
    return {"link": best} if best and links(best) and "link" not in sheet.chosen(sheet.layout.items) else {}
