"""Items that only their reviews tell of, from the columns that stay the same over each item's rows."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any

from sentirank.ingest.cells import as_text, missing
from sentirank.ingest.datasets import Row
from sentirank.ingest.items import ItemReader
from sentirank.ingest.sheets import Sheet
from sentirank.records.item_update import ItemUpdate


class ImpliedItems:
    def __init__(self, sheet: Sheet, columns: dict[str, str]) -> None:
        self._sheet, self.columns = sheet, columns
        self._seen: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self._lines: dict[str, int] = {}
        self._structured: dict[str, Any] = {}  # lists and objects, by their text
        self._watched = set(columns.values())

    def see(self, line: int, row: Row, item: str) -> None:
        self._lines.setdefault(item, line)
        seen = self._seen[item]
        for column in self._watched:
            if not missing(cell := row.get(column)):
                seen[column][text := as_text(cell)] += 1
                if isinstance(cell, list | dict):
                    self._structured[text] = cell

    def items(self) -> dict[str, ItemUpdate]:
        sheet = self._sheet
        self.columns = {
            field: column
            for field, column in self.columns.items()
            if field in sheet.options.map or self._is_steady(column)
        }
        rows = [(self._lines[item], self._commonest(seen)) for item, seen in self._seen.items()]
        if rows:
            sheet.account.use(
                {field: column for field, column in self.columns.items() if column != self.columns.get("id")}
            )
        built = ItemReader(sheet.domain, self.columns, sheet.account, sheet.options.currency).read(rows)
        return {key: replace(item, id=key, implied=True) for key, item in zip(self._seen, built, strict=True)}

    def _is_steady(self, column: str) -> bool:
        """Whether it holds facts of the items. A reviewer's name, or stars for "price", would vary."""
        repeated = [values for seen in self._seen.values() if (values := seen[column]).total() > 1]
        agreeing = sum(max(values.values()) - 1 for values in repeated)
        return 2 * agreeing >= sum(values.total() - 1 for values in repeated)

    def _commonest(self, seen: dict[str, Counter[str]]) -> Row:
        """Where an item's rows disagree, the commonest value stands, whatever their order."""
        row = {}
        for column in self.columns.values():
            if values := seen[column]:
                text = max(sorted(values), key=values.__getitem__)
                row[column] = self._structured.get(text, text)
        return row
