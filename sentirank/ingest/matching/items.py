"""The columns of a file of items."""

import re
from collections.abc import Mapping

from sentirank.ingest import columns
from sentirank.ingest.contents import Judge, is_link, share
from sentirank.ingest.datasets import Dataset
from sentirank.ingest.matching.guessing import REVIEWS_OWN, Guesser
from sentirank.ingest.matching.hints import add_hints
from sentirank.ingest.measures import starts_with_a_level
from sentirank.ingest.sheets import Sheet
from sentirank.ingest.vocabulary import pattern, say
from sentirank.support.errors import SentiRankError

_NO_HEADING = re.compile(r"\W?\d+[.,]\d+|\d{5,}|https?://.*")
_PARTS = re.compile("_(?:min|max)$")


def item_columns(sheet: Sheet, reviews: Dataset | None) -> dict[str, str]:
    dataset, domain = sheet.dataset, sheet.domain
    matched = sheet.match_items()
    if "id" not in matched and reviews and (shared := _shared_key(dataset, reviews, matched)):
        matched["id"] = shared
    guesser = Guesser(dataset, domain.attributes, domain.aspects)
    # The clues for "stars" are a review's, and not a hotel's class.
    matched |= guesser.by_heading(set(_wanted(sheet, matched)) - set(REVIEWS_OWN), matched.values())
    if not {"id", "name"} & matched.keys():
        matched["name"] = _first_names(sheet, guesser, matched)
    matched |= guesser.by_cells(_wanted(sheet, matched), matched.values())
    for field in _wanted(sheet, matched):
        if field == "link":
            matched |= _any_link(dataset, matched)
        elif field in domain.attributes and domain.attributes[field].money:
            matched |= _levels_among_tags(sheet, field, matched)
    add_hints(sheet, columns.item_fields(domain.definition), matched)
    return matched


def _wanted(sheet: Sheet, matched: Mapping[str, str]) -> list[str]:
    """The fields that have no column, whole or in parts, and were not turned off."""
    settled = {_PARTS.sub("", field) for field in (*matched, *sheet.chosen(sheet.layout.items))}
    if "opens" in matched:
        settled.add("hours")
    if "latitude" in matched:
        settled |= {name for name, attribute in sheet.domain.attributes.items() if attribute.kind == "location"}
    return [field for field in columns.item_fields(sheet.domain.definition) if field not in settled]


def _first_names(sheet: Sheet, guesser: Guesser, matched: Mapping[str, str]) -> str:
    dataset = sheet.dataset
    if any(map(_NO_HEADING.fullmatch, dataset.columns)):
        raise SentiRankError(say("columns.no_item_header", path=dataset.name, cell=dataset.columns[0]))
    if "name" in _wanted(sheet, matched) and (column := guesser.names(matched.values())):
        return column
    raise columns.no_column_for(dataset, "name")


def _levels_among_tags(sheet: Sheet, field: str, matched: Mapping[str, str]) -> dict[str, str]:
    """As in "$$ · Thai"."""
    for name, column in matched.items():
        if name in sheet.domain.attributes and share(list(sheet.dataset.filled(column)), starts_with_a_level) > 0.5:
            return {field: column}
    return {}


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
    return {"link": best} if best and Judge(dataset, {})("link", best) >= 0.5 else {}
