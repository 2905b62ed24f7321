"""The datasets of one import, with layouts applied and the user's options resolved to their columns."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import Phrases, plain
from sentirank.ingest import columns
from sentirank.ingest.account import Account
from sentirank.ingest.cells import as_id, as_list
from sentirank.ingest.datasets import MALFORMED, Dataset, Row, Rows, records
from sentirank.ingest.dates import Order
from sentirank.ingest.exported import REVIEW_LAYOUT
from sentirank.ingest.layout import Layout
from sentirank.ingest.vocabulary import say
from sentirank.support import registry
from sentirank.support.errors import unknown

log = logging.getLogger(__name__)

OWNER = say("columns.owner")  # the column that ties a nested review to the row that held it


@dataclass(frozen=True)
class ImportOptions:
    map: Mapping[str, str] = field(default_factory=dict)
    where: Sequence[tuple[str, str]] = ()
    dates: Order | None = None
    encoding: str | None = None
    keep_all: bool = False
    on_skip: Callable[[str, int, str], None] | None = None
    """Called with the file, the line and the reason."""
    item: str | None = None
    """The item that all the reviews are about."""
    currency: str | None = None
    """The ISO code of the prices to keep. None leaves it to the file."""


class Sheet:
    """One dataset, and the count of its rows that were skipped."""

    def __init__(self, dataset: Dataset, layout: Layout, domain: Domain, options: ImportOptions) -> None:
        self.dataset, self.layout, self.domain, self.options = dataset, layout, domain, options
        self.account = Account(dataset)
        self.skipped = Counter[str]()
        # Values of one column are alternatives; different columns must all hold.
        self.conditions: dict[str, set[str]] = defaultdict(set)

    def chosen(self, by_layout: Mapping[str, str | None]) -> dict[str, str | None]:
        """Columns named by the layout or by `--map`. None turns a field off."""
        chosen = {f: c for f, c in by_layout.items() if c is None or c in self.dataset.columns}
        for name, column in self.options.map.items():
            if (found := columns.find_column(self.dataset, column)) or not column:
                chosen[name] = found if column else None
        return chosen

    def meets_conditions(self, row: Row) -> bool:
        return all(
            plain(as_id(row.get(column))) in wanted or not wanted.isdisjoint(map(plain, as_list(row.get(column))))
            for column, wanted in self.conditions.items()
        )

    def belonging(self, types: str | None) -> Callable[[Row], bool]:
        """A test of whether a row's business types put it in the domain."""
        kinds = Phrases(dict.fromkeys(self.domain.definition.belongs, True))

        def belongs(row: Row) -> bool:
            return any(any(kinds.within(kind)) for kind in as_list(row.get(types or "")))

        if types and kinds.meanings and not self.options.keep_all:
            if any(belongs(row) for _, row in self.dataset.rows()):
                return belongs
            log.warning(say("rows.none_belongs", path=self.dataset.name, noun=self.domain.noun))
        return lambda _: True

    def skip(self, line: int, reason: str) -> None:
        self.skipped[reason] += 1
        if self.options.on_skip:
            self.options.on_skip(self.dataset.name, line, reason)


def arrange(
    domain: Domain, items: Dataset | None, reviews: Dataset | None, options: ImportOptions
) -> tuple[Sheet | None, Sheet | None]:
    """The sheets of items and of reviews. Reviews nested in their items get a sheet of their own."""
    first, second = (_laid_out(t, domain, options) if t and t.columns else None for t in (items, reviews))
    only = first or second
    if only and (not (first and second) or first.dataset.name == second.dataset.name):
        first, second = _unnested(only) or (first, second)
    sheets = [sheet for sheet in (first, second) if sheet]
    fields = {*columns.item_fields(domain.definition), *columns.review_fields(domain.definition)}
    if strangers := options.map.keys() - fields:
        raise unknown("field", min(strangers), fields)
    for column in filter(None, [*options.map.values(), *(name for name, _ in options.where)] if sheets else ()):
        columns.require_column([sheet.dataset for sheet in sheets], column)
    for name, value in options.where:
        for sheet in sheets:
            if found := columns.find_column(sheet.dataset, name):
                sheet.conditions[found].add(plain(value))
                break
    return first, second


def _laid_out(dataset: Dataset, domain: Domain, options: ImportOptions) -> Sheet:
    known = [REVIEW_LAYOUT, *registry.offered("layouts").values(), Layout(())]
    layout = next(each for each in known if set(each.signature) <= set(dataset.columns))

    def derived() -> Rows:
        for line, row in dataset.rows():
            yield (line, row if MALFORMED in row or not layout.derive else {**row, **layout.derive(row)})

    return Sheet(Dataset(dataset.name, derived) if layout.derive else dataset, layout, domain, options)


def _unnested(sheet: Sheet) -> tuple[Sheet, Sheet] | None:
    dataset = sheet.dataset
    nested = columns.find_column(dataset, "reviews") or ""

    def reviews_in(row: Row) -> list[Row]:
        listed = cell if isinstance(cell := row.get(nested), list) else []
        return [{"text": each} if isinstance(each, str) else each for each in listed]

    if not any(map(reviews_in, dataset.sample)):
        return None
    named = columns.match(dataset, columns.item_fields(sheet.domain.definition), sheet.chosen(sheet.layout.items))
    owner = named.get("id") or named.get("name", "")

    def inner() -> Rows:
        for line, row in dataset.rows():
            for _, review in records(dataset.name, reviews_in(row)).rows():
                yield line, review | {OWNER: row.get(owner)}

    outer = Dataset(dataset.name, lambda: ((line, row | {nested: None}) for line, row in dataset.rows()))
    layout = replace(sheet.layout, items={}, reviews={**sheet.layout.reviews, "item": OWNER})
    return Sheet(outer, sheet.layout, sheet.domain, sheet.options), Sheet(
        Dataset(dataset.name, inner), layout, sheet.domain, sheet.options
    )
