"""The datasets of one import, with layouts applied and the user's options resolved to their columns."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import Phrases, plain, stems
from sentirank.ingest import columns
from sentirank.ingest.account import Account
from sentirank.ingest.cells import as_id, as_list
from sentirank.ingest.contents import Judge
from sentirank.ingest.datasets import OWNER_ROW, Dataset, Row
from sentirank.ingest.dates import Order
from sentirank.ingest.exported import ITEM_MARK, REVIEW_LAYOUT, REVIEW_MARK
from sentirank.ingest.layout import Layout
from sentirank.ingest.nesting import OWNER, nested_reviews, parallel_lists, reviews_under, unflattened, with_days_joined
from sentirank.ingest.vocabulary import say, word_set
from sentirank.support import registry
from sentirank.support.errors import SentiRankError, unknown

_NO_LAYOUT = Layout(())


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
    """One dataset of an import, with the account of its columns and the count of its skipped rows."""

    def __init__(self, dataset: Dataset, layout: Layout, domain: Domain, options: ImportOptions) -> None:
        self.dataset, self.layout, self.domain, self.options = dataset, layout, domain, options
        self.account = Account(dataset)
        self.skipped = Counter[str]()
        # Values of one column are alternatives; different columns must all hold.
        self.conditions: dict[str, set[str]] = defaultdict(set)

    def holding(self, dataset: Dataset) -> "Sheet":
        return Sheet(dataset, self.layout, self.domain, self.options)

    def chosen(self, by_layout: Mapping[str, str | None]) -> dict[str, str | None]:
        """Columns named by the layout or by `--map`. None turns a field off."""
        chosen = {
            name: column for name, column in by_layout.items() if column is None or column in self.dataset.columns
        }
        for name, column in self.options.map.items():
            if not column:
                chosen[name] = None
            elif found := columns.find_column(self.dataset, column):
                chosen = {
                    other: taken for other, taken in chosen.items() if taken != found or other in self.options.map
                }
                chosen[name] = found
        return chosen

    @cached_property
    def padding(self) -> frozenset[str]:
        """Words that add nothing to the heading of an item's column."""
        things = (thing for thing in columns.things(self.domain.definition) if " " not in thing)
        units = (plain(unit) for attribute in self.domain.attributes.values() for unit in attribute.units)
        measured = {name for name, attribute in self.domain.attributes.items() if attribute.measured}
        return frozenset([*word_set("item_padding"), *things, *units]) - measured

    def match_items(self, in_reviews: bool = False, taken: Iterable[str] = ()) -> dict[str, str]:
        fields = columns.item_fields(self.domain.definition, in_reviews)
        judge = Judge(self.dataset, self.domain.attributes)
        return columns.match(self.dataset, fields, self.chosen(self.layout.items), taken, self.padding, judge)

    def meets_conditions(self, row: Row) -> bool:
        return all(
            plain(as_id(row.get(column))) in wanted or not wanted.isdisjoint(map(plain, as_list(row.get(column))))
            for column, wanted in self.conditions.items()
        )

    def belonging(self, types: str | None) -> Callable[[Row], bool]:
        """A test of whether a row's business types put it in the domain."""
        kinds = Phrases(dict.fromkeys(self.domain.definition.belongs, True))

        @cache
        def counts(kind: str) -> bool:
            """ "Restaurant Supplies" and "Hotels & Travel" name the trade, and not the place."""
            return any(kinds.within(kind)) and word_set("trades").isdisjoint(stems(kind))

        def belongs(row: Row) -> bool:
            return any(map(counts, as_list(row.get(types or ""))))

        if not types or not kinds.meanings or self.options.keep_all:
            return lambda _: True
        speaks_of_the_trade = False
        for _, row in self.dataset.rows():
            if belongs(row):
                return belongs
            speaks_of_the_trade |= any(any(kinds.within(kind)) for kind in as_list(row.get(types)))
        # If no type so much as names the trade, they may all be in a language that the domain does not know.
        note = "rows.none_kept" if speaks_of_the_trade else "rows.none_belongs"
        self.account.notes.append(say(note, path=self.dataset.name, noun=self.domain.noun))
        return lambda _: not speaks_of_the_trade

    def skip(self, line: int, reason: str) -> None:
        self.skipped[reason] += 1
        if self.options.on_skip:
            self.options.on_skip(self.dataset.name, line, reason)


def arrange(
    domain: Domain, items: Dataset | None, reviews: Dataset | None, options: ImportOptions
) -> tuple[Sheet | None, Sheet | None]:
    """The sheets of items and of reviews. Reviews nested in their items get a sheet of their own."""
    first, second = (_laid_out(each, domain, options) if each and each.columns else None for each in (items, reviews))
    if first and second and first.dataset.name != second.dataset.name:
        first.account.notes += [
            say("file.nested_passed_over", column=column) for column in nested_reviews(first.dataset)
        ]
        if unnested := _unnested(second):
            _, second = unnested
            second = second.holding(
                second.dataset.changed(lambda row: _without(row, [OWNER_ROW]))
            )  # a row of another file
    elif only := first or second:
        first, second = _unnested(only) or (first, second)
    if options.item:
        if second is None:
            raise SentiRankError(say("columns.item_alone"))
        second = second.holding(second.dataset.changed(lambda row: row | {say("columns.given_item"): options.item}))
    _apply_options([sheet for sheet in (first, second) if sheet], domain, options)
    return first, second


def _apply_options(sheets: list[Sheet], domain: Domain, options: ImportOptions) -> None:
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


def _laid_out(dataset: Dataset, domain: Domain, options: ImportOptions) -> Sheet:
    if {ITEM_MARK, REVIEW_MARK} & set(dataset.columns):
        return Sheet(dataset, REVIEW_LAYOUT if REVIEW_MARK in dataset.columns else _NO_LAYOUT, domain, options)
    # A plugin's layout may know the columns as the file has them.
    layout = _layout_of(whole := unflattened(dataset))
    if layout is _NO_LAYOUT and (layout := _layout_of(dataset)) is not _NO_LAYOUT:
        whole = dataset
    return Sheet(with_days_joined(layout.applied(whole)), layout, domain, options)


def _layout_of(dataset: Dataset) -> Layout:
    known = registry.offered("layouts").values()
    return next((layout for layout in known if set(layout.signature) <= set(dataset.columns)), _NO_LAYOUT)


def _unnested(sheet: Sheet) -> tuple[Sheet | None, Sheet] | None:
    """The items, unless they are only an envelope that names none, and their reviews."""
    dataset = sheet.dataset
    if not (lists := nested_reviews(dataset)):
        return None
    moved = [*lists, *(other for column in lists for other in parallel_lists(dataset, column))]
    outer = sheet.holding(dataset.changed(lambda row: _without(row, moved)))
    matched = outer.match_items()
    owner = matched.get("id") or matched.get("name") or matched.get("link")
    reviews = reviews_under(dataset, lists, owner)
    if not owner or (len(dataset.sample) == 1 and (sheet.options.item or _names_several_items(reviews, sheet.domain))):
        return None, _laid_out(reviews_under(dataset, lists), sheet.domain, sheet.options)
    layout = replace(sheet.layout, items={}, reviews={**sheet.layout.reviews, "item": OWNER})
    return outer if {"id", "name"} & matched.keys() else None, Sheet(reviews, layout, sheet.domain, sheet.options)


def _names_several_items(reviews: Dataset, domain: Domain) -> bool:
    named = columns.named(reviews.columns, columns.review_fields(domain.definition)["item"])
    return any(len(set(columns.cells(reviews, column))) > 1 for column in named)


def _without(row: Row, dropped: Collection[str]) -> Row:
    return {column: cell for column, cell in row.items() if column not in dropped}
