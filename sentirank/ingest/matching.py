"""The columns of an import's items and reviews, and the one that joins them."""

import re
from collections.abc import Mapping
from itertools import pairwise

from sentirank.domain.spelling import column_words
from sentirank.ingest import columns
from sentirank.ingest.cells import as_id
from sentirank.ingest.contents import Judge, is_link, share
from sentirank.ingest.datasets import Dataset
from sentirank.ingest.guessing import Guesser
from sentirank.ingest.measures import starts_with_a_level
from sentirank.ingest.roster import Roster
from sentirank.ingest.sheets import Sheet
from sentirank.ingest.text_columns import match_reviews
from sentirank.ingest.vocabulary import Names, pattern, say, word_list, word_lists, word_set
from sentirank.support.errors import SentiRankError

_A_NUMBER = re.compile(r"\W?\d+[.,]\d+|\d{5,}|https?://.*")  # or a link: no heading
_GUESSED_IN_REVIEWS = ("stars", "votes")
_JUDGED = 200  # rows
_FEWEST_TO_TELL = 4  # rows, to tell reviewers' names from items' by how they repeat
_HINTING_NAMES = 2  # of a field, whose last words make a column worth a hint
_LONGEST_LABEL = 300  # characters


def item_columns(sheet: Sheet, reviews: Dataset | None) -> dict[str, str]:
    dataset = sheet.dataset
    matched = sheet.match_items()
    if "id" not in matched and reviews and (shared := _shared_key(dataset, reviews, matched)):
        matched["id"] = shared
    matched |= _guessed(sheet, matched)
    if not {"id", "name"} & matched.keys():
        raise columns.no_column_for(dataset, "name")
    _add_hints(sheet, columns.item_fields(sheet.domain.definition), matched)
    return matched


def _guessed(sheet: Sheet, matched: Mapping[str, str]) -> dict[str, str]:
    domain = sheet.domain
    guesser = Guesser(sheet.dataset, domain.attributes, domain.aspects)
    settled = {*matched, *sheet.chosen(sheet.layout.items)}
    settled |= {re.sub("_m(?:in|ax)$", "", field) for field in settled} | ({"hours"} if "opens" in matched else set())
    wanted = [field for field in columns.item_fields(domain.definition) if field not in settled]
    found = guesser.by_heading(set(wanted) - set(_GUESSED_IN_REVIEWS), matched.values())
    if not {"id", "name"} & settled and "name" not in found:
        if any(_A_NUMBER.fullmatch(column) for column in sheet.dataset.columns):
            raise SentiRankError(say("columns.no_item_header", path=sheet.dataset.name, cell=sheet.dataset.columns[0]))
        if names := guesser.names([*matched.values(), *found.values()]):
            found["name"] = names
    found |= guesser.by_cells([field for field in wanted if field not in found], [*matched.values(), *found.values()])
    for name in (
        name for name in wanted if name not in found and name in domain.attributes and domain.attributes[name].money
    ):
        lists = (column for field, column in (dict(matched) | found).items() if field in domain.attributes)
        if shared := next((c for c in lists if share(list(sheet.dataset.filled(c)), starts_with_a_level) > 0.5), None):
            found[name] = shared  # "$$ · Thai"
    return found | (_any_link(sheet.dataset, matched) if "link" in wanted and "link" not in found else {})


def review_columns(sheet: Sheet, roster: Roster, item_key: str | None, alone: bool) -> dict[str, str]:
    """`item_key` is the column of the items' ids in their own file. `alone` says that there is no such file."""
    dataset, fields = sheet.dataset, columns.review_fields(sheet.domain.definition)
    chosen = sheet.chosen(sheet.layout.reviews)
    if "item" not in chosen and (key := _expected_key(sheet, item_key, alone)):
        chosen["item"] = key
    matched = match_reviews(dataset, fields, chosen)
    if "review_id" not in chosen and _is_shared_by_texts(sheet, matched):
        matched.setdefault("item", matched.pop("review_id"))
    if "item" not in chosen:
        item = _naming_known_items(dataset, matched, roster) or matched.get("item") or _repeated_label(sheet, matched)
        matched = {field: column for field, column in matched.items() if column != item} | (
            {"item": item} if item else {}
        )
    wanted = [field for field in _GUESSED_IN_REVIEWS if field not in matched and field not in chosen]
    facts = sheet.match_items(True, matched.values()) if wanted else {}
    matched |= Guesser(dataset, {}, sheet.domain.aspects).by_heading(wanted, [*matched.values(), *facts.values()])
    if sheet.options.item:
        matched["item"] = _the_one_item(sheet, matched.get("item"))
    if "item" not in matched:
        raise columns.no_column_for(dataset, "item")
    for field, find in (("date", _any_date), ("author", _bare_name)):
        if field not in matched and field not in chosen and (column := find(dataset, matched)):
            matched[field] = column
    _add_hints(sheet, fields, matched)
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


def _expected_key(sheet: Sheet, item_key: str | None, alone: bool) -> str | None:
    if alone:
        chosen = sheet.chosen(sheet.layout.items)
        return chosen.get("id") or chosen.get("name")
    if item_key and column_words(item_key) != "id":
        return columns.find_column(sheet.dataset, item_key)
    return None


def _is_shared_by_texts(sheet: Sheet, matched: Mapping[str, str]) -> bool:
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
    names = columns.named(dataset.columns, word_list("bare_names"))
    for column in [*names, *columns.named(dataset.columns, word_list("bare_titles"))]:
        cells = [as_id(cell) for cell in dataset.filled(column)]
        repeats = 3 * len(set(cells)) <= len(cells) and not share(cells, pattern("anonymous").search) > 0.1
        if column in names and (
            len(cells) < _FEWEST_TO_TELL or "author" in matched or _describes_items(sheet, matched)
        ):
            return column
        if repeats and len(cells) >= _FEWEST_TO_TELL and not (column not in names and _are_verdicts(cells)):
            return column
        if column in names and 2 * len(set(cells)) <= len(cells):
            return column
    for column in columns.named(dataset.columns, word_lists("item_fields")["link"], sheet.padding):
        cells = [as_id(cell) for cell in dataset.filled(column)]
        if (
            len(cells) >= _FEWEST_TO_TELL
            and 3 * len(set(cells)) <= len(cells)
            and len(set(cells)) == 1
            and is_link(cells[0])
        ):
            return column
    return None


def _are_verdicts(titles: list[str]) -> bool:
    """Some shops offer a few titles to choose from, and these are scattered, where an item's reviews stand together."""
    changes = sum(title != previous for previous, title in pairwise(titles))
    return changes > 2 * len(set(titles))


def _describes_items(sheet: Sheet, matched: Mapping[str, str]) -> bool:
    """A row with an address or a price is about the place that it names."""
    facts = sheet.match_items(True, matched.values())
    return bool({"address", "latitude", "price", "hours"} & facts.keys())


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


def _shared_key(items: Dataset, reviews: Dataset, matched: Mapping[str, str]) -> str | None:
    """A column of both files that is distinct among the items, such as a URL."""
    busy = [column for field, column in matched.items() if field != "link"]
    for column in items.columns if reviews.name != items.name else ():
        twin = columns.find_column(reviews, column)
        if twin and column not in busy and not pattern("row_number").fullmatch(column):
            referred, keys = set(columns.cells(reviews, twin)), list(filter(None, columns.cells(items, column)))
            if len(set(keys)) == len(keys) and 2 * len(referred & set(keys)) > len(referred):
                return column
    return None


def _any_link(dataset: Dataset, matched: Mapping[str, str]) -> dict[str, str]:
    """The column with the most web addresses, pictures aside."""
    links = {
        column: sum(map(is_link, dataset.filled(column)))
        for column in dataset.columns
        if column not in matched.values()
        and pattern("link").search(column)
        and not pattern("link", "not_clues").search(column.lower())
    }
    best = max(links, key=links.__getitem__, default=None)
    return {"link": best} if best and links[best] else {}


def _add_hints(sheet: Sheet, fields: Names, matched: Mapping[str, str]) -> None:
    """For each column left over, a field with no column that its heading speaks of and its cells suit."""
    judge = Judge(sheet.dataset, {} if "text" in fields else sheet.domain.attributes)
    keywords = {
        field: {word for name in names[:_HINTING_NAMES] for word in column_words(name).split()[-1:]}
        - word_set("review_padding")
        for field, names in fields.items()
        if field not in matched and not pattern("unhinted").search(field)
    }
    for column in (column for column in sheet.dataset.columns if column not in matched.values()):
        words = set(column_words(column).split())
        suited = (field for field, known in keywords.items() if words & known and judge(field, column) >= 0.5)
        if field := next(suited, None):
            sheet.account.hints[column] = field
