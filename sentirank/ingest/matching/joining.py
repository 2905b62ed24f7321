"""The column that says which item a review is about."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from sentirank.domain.spelling import column_words
from sentirank.ingest import columns
from sentirank.ingest.cells import as_id
from sentirank.ingest.contents import is_link, share
from sentirank.ingest.datasets import Dataset
from sentirank.ingest.roster import Roster
from sentirank.ingest.sheets import Sheet
from sentirank.ingest.vocabulary import pattern, word_list, word_lists

_JUDGED = 200  # rows
_FEWEST_TO_TELL = 4  # rows, to tell reviewers' names from items' by how they repeat
_LONGEST_LABEL = 300  # characters


def item_column(sheet: Sheet, matched: Mapping[str, str], roster: Roster) -> str | None:
    return _naming_known_items(sheet.dataset, matched, roster) or matched.get("item") or _repeated_label(sheet, matched)


def expected_key(sheet: Sheet, item_key: str | None, alone: bool) -> str | None:
    if alone:
        chosen = sheet.chosen(sheet.layout.items)
        return chosen.get("id") or chosen.get("name")
    if item_key and column_words(item_key) != "id":
        return columns.find_column(sheet.dataset, item_key)
    return None


def is_shared_by_texts(sheet: Sheet, matched: Mapping[str, str]) -> bool:
    """An "id" that many texts of one item share is the item's. One that starts again for each item is not."""
    text, key = matched.get("text") or matched.get("liked"), matched.get("review_id")
    if not text or not key or column_words(key) != "id":
        return False
    item = matched.get("item") or _repeated_label(sheet, matched) or key
    keyed = set(filter(all, zip(*(columns.cells(sheet.dataset, column) for column in (item, key, text)), strict=True)))
    return len(keyed) >= _FEWEST_TO_TELL and 2 * len({(item, key) for item, key, _ in keyed}) <= len(keyed)


def _naming_known_items(dataset: Dataset, matched: Mapping[str, str], roster: Roster) -> str | None:
    """Whatever its name, the column that most often names a known item."""
    guess = matched.get("item")
    if guess and roster.has_ids(columns.cells(dataset, guess)):
        return guess
    busy = {column for field, column in matched.items() if field not in ("item", "review_id", "title")}
    labels = {column: columns.cells(dataset, column)[:_JUDGED] for column in dataset.columns if column not in busy}
    known = {
        column: share(cells, lambda cell: cell and roster.knows(cell[:_LONGEST_LABEL]))
        for column, cells in labels.items()
    }
    best = max(known, key=lambda column: (known[column], not all(map(str.isdigit, labels[column]))), default=None)
    if best is None or known[best] <= 0.5:
        return None
    if guess is None:
        return best
    # A constant, or a row's number, may be an item's id by chance.
    by_chance = len(set(columns.cells(dataset, best))) == 1 or all(map(str.isdigit, labels[best]))
    return None if by_chance or 2 * known[guess] >= known[best] else best


def _repeated_label(sheet: Sheet, matched: Mapping[str, str]) -> str | None:
    """A bare "name", "title" or "url" is the item's if it repeats. If not, it is the reviewer's or the review's."""
    dataset = sheet.dataset

    def under(names: Sequence[str], padding: Collection[str] = ()) -> dict[str, list[str]]:
        return {
            column: list(map(as_id, dataset.filled(column)))
            for column in columns.named(dataset.columns, names, padding)
        }

    for column, names in under(word_list("bare_names")).items():
        if len(names) < _FEWEST_TO_TELL or _repeat(names, times=2) or _is_about_items(sheet, matched):
            return column
    for column, titles in under(word_list("bare_titles")).items():
        if _repeat(titles, times=3) and _stand_together(titles):
            return column
    for column, links in under(word_lists("item_fields")["link"], sheet.padding).items():
        if _repeat(links, times=3) and _stand_together(links) and is_link(links[0]):
            return column
    return None


def _repeat(labels: list[str], times: int) -> bool:
    """On average. "Amazon Customer" repeats too, but is no item."""
    anonymous = share(labels, pattern("anonymous").search) > 0.1
    return len(labels) >= _FEWEST_TO_TELL and times * len(set(labels)) <= len(labels) and not anonymous


def _stand_together(labels: list[str]) -> bool:
    """An item's reviews do. The few titles that some shops offer to choose from are scattered."""
    changes = sum(label != previous for previous, label in pairwise(labels))
    return changes <= 2 * len(set(labels))


def _is_about_items(sheet: Sheet, matched: Mapping[str, str]) -> bool:
    """The writer's name is in another column, or each row has a price or a street."""
    if "author" in matched and "id" not in column_words(matched["author"]).split():
        return True
    facts = sheet.match_items(True, matched.values())
    return any(
        not pattern("vague_place").search(facts[field])
        for field in facts.keys() & {"address", "latitude", "price", "hours"}
    )
