"""The columns of a file of reviews."""

from collections.abc import Mapping

from sentirank.domain.spelling import column_words
from sentirank.ingest import columns
from sentirank.ingest.cells import as_id
from sentirank.ingest.contents import Judge
from sentirank.ingest.datasets import Dataset
from sentirank.ingest.matching.guessing import REVIEWS_OWN, Guesser
from sentirank.ingest.matching.hints import add_hints
from sentirank.ingest.matching.joining import expected_key, is_shared_by_texts, item_column
from sentirank.ingest.matching.texts import match_reviews
from sentirank.ingest.roster import Roster
from sentirank.ingest.sheets import Sheet
from sentirank.ingest.vocabulary import pattern, say, word_list
from sentirank.support.errors import SentiRankError


def review_columns(sheet: Sheet, roster: Roster, item_key: str | None, alone: bool) -> dict[str, str]:
    """`item_key` is the column of the items' ids in their own file. `alone` says that there is no such file."""
    dataset, fields = sheet.dataset, columns.review_fields(sheet.domain.definition)
    chosen = sheet.chosen(sheet.layout.reviews)
    if "item" not in chosen and (key := expected_key(sheet, item_key, alone)):
        chosen["item"] = key
    matched = match_reviews(dataset, fields, chosen)
    if "review_id" not in chosen and is_shared_by_texts(sheet, matched):
        matched.setdefault("item", matched.pop("review_id"))
    if "item" not in chosen and (item := item_column(sheet, matched, roster)):
        matched = {field: column for field, column in matched.items() if column != item}
        matched["item"] = item
    if sheet.options.item:
        matched["item"] = _the_one_item(sheet, matched.get("item"))
    if "item" not in matched:
        raise columns.no_column_for(dataset, "item")
    if wanted := [field for field in REVIEWS_OWN if field not in matched and field not in chosen]:
        taken = [*matched.values(), *sheet.match_items(True, matched.values()).values()]
        matched |= Guesser(dataset, {}, sheet.domain.aspects).by_heading(wanted, taken)
    for field, find in (("date", _any_date), ("author", _bare_name)):
        if field not in matched and field not in chosen and (column := find(dataset, matched)):
            matched[field] = column
    add_hints(sheet, fields, matched)
    return matched


def implied_columns(sheet: Sheet, matched: Mapping[str, str]) -> dict[str, str]:
    """The columns of a file of reviews that may hold facts of the items."""
    own = [column for field, column in matched.items() if field not in ("item", "author")]
    item = matched["item"]
    facts = {
        field: column
        for field, column in sheet.match_items(True, own).items()
        if column != item or field in ("name", "link")
    }
    return facts | {"id": item} | ({"name": item} if sheet.options.item else {})


def _the_one_item(sheet: Sheet, column: str | None) -> str:
    if column and len({as_id(cell) for cell in sheet.dataset.filled(column)}) > 1:
        raise SentiRankError(say("columns.several_items", path=sheet.dataset.name, column=column))
    return say("columns.given_item")


def _any_date(dataset: Dataset, matched: Mapping[str, str]) -> str | None:
    """Whatever else its heading says, a column of dates that are no reply's and no export's."""
    judge = Judge(dataset, {})
    for column in dataset.columns:
        words = column_words(column)
        fitting = pattern("dated").search(words) and not pattern("other_date").search(words)
        if fitting and column not in matched.values() and judge.cells(column) and judge("date", column) == 1:
            return column
    return None


def _bare_name(dataset: Dataset, matched: Mapping[str, str]) -> str | None:
    """A "name" that is nearly always another is the reviewer's."""
    for column in columns.named(dataset.columns, word_list("bare_names")):
        cells = [as_id(cell) for cell in dataset.filled(column)]
        if column not in matched.values() and len(set(cells)) > len(set(columns.cells(dataset, matched["item"]))):
            return column
    return None
