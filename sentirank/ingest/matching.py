"""The columns of an import's items and reviews, and the one that joins them."""

from collections.abc import Mapping

from sentirank.domain.spelling import column_words
from sentirank.ingest import columns
from sentirank.ingest.datasets import Dataset
from sentirank.ingest.roster import Roster
from sentirank.ingest.sheets import Sheet
from sentirank.ingest.vocabulary import pattern


def item_columns(sheet: Sheet, reviews: Dataset | None) -> dict[str, str]:
    dataset = sheet.dataset
    named = columns.match(dataset, columns.item_fields(sheet.domain.definition), sheet.chosen(sheet.layout.items))
    if "id" not in named and reviews and (shared := _shared_key(dataset, reviews, named)):
        named["id"] = shared
    if not {"id", "name"} & named.keys():
        raise columns.no_column_for(dataset, "name")
    return named | _better_link(sheet, named)


def review_columns(sheet: Sheet, roster: Roster, item_key: str | None, alone: bool) -> dict[str, str]:
    dataset, chosen = sheet.dataset, sheet.chosen(sheet.layout.reviews)
    if alone and "item" not in chosen:
        named = sheet.chosen(sheet.layout.items)
        chosen |= {"item": key} if (key := named.get("id") or named.get("name")) else {}
    elif "item" not in chosen and column_words(shared := item_key or "id") != "id":
        chosen |= {"item": twin} if (twin := columns.find_column(dataset, shared)) else {}
    matched = columns.match(dataset, columns.review_fields(sheet.domain.definition), chosen)
    text = columns.text_column(dataset, matched, "text" in chosen)
    matched = {field: column for field, column in matched.items() if field != "text" and column != text}
    if text and "review_id" in matched and "review_id" not in chosen:
        keyed = {
            pair
            for pair in zip(*(columns.cells(dataset, c) for c in (matched["review_id"], text)), strict=True)
            if all(pair)
        }
        if 2 * len({key for key, _ in keyed}) <= len(keyed) > 3:  # an "id" that many texts share is the item's
            matched.setdefault("item", matched.pop("review_id"))
    exact = "item" in matched and roster.has_ids(columns.cells(dataset, matched["item"]))
    if "item" not in chosen and not exact:
        # Whatever its name, the column that most often names a known item is the one.
        busy = {text, *(column for field, column in matched.items() if field not in ("item", "review_id"))}
        known = {
            c: sum(roster.knows(cell[:300]) for cell in columns.cells(dataset, c)[:200])
            for c in dataset.columns
            if c not in busy
        }
        guess, best = matched.get("item"), max(known, key=known.__getitem__, default=None)
        if best and 2 * known[best] > min(len(dataset.sample), 200) and not (guess and 2 * known[guess] >= known[best]):
            varied = len(set(columns.cells(dataset, best))) > 1 or not guess
            numbers = all(cell.isdigit() for cell in columns.cells(dataset, best))
            if varied and not (numbers and guess):
                matched = {f: c for f, c in matched.items() if c != best} | {"item": best}
    if "item" not in matched:
        raise columns.no_column_for(dataset, "item")
    return ({"text": text} if text else {}) | matched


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
        if c not in named.values() and pattern("link").search(c) and not pattern("other_link").search(c)
    ]
    best = max([*filter(None, [named.get("link")]), *others], key=links, default=None)
    return {"link": best} if best and links(best) and "link" not in sheet.chosen(sheet.layout.items) else {}
