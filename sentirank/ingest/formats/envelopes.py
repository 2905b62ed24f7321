"""The records in a JSON document, whatever it wraps them in: an API's reply, pages, GeoJSON or a data frame."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

from sentirank.domain.spelling import column_words
from sentirank.ingest.cells import as_text
from sentirank.ingest.vocabulary import pattern, say

Lists = Iterator[tuple[str, list[Any]]]

_LONGEST_ERROR = 200


def reported_error(document: Any) -> str | None:
    """What a service said in place of results."""
    if not isinstance(document, dict) or any(map(_has_records, document.values())):
        return None
    error = next((value for key, value in document.items() if value and pattern("error_key").fullmatch(key)), None)
    if isinstance(error, dict):
        error = error.get("message") or error.get("description") or error
    return as_text(error)[:_LONGEST_ERROR].rstrip(".") or None


def lists_in(document: Any, key: str = "") -> Lists:
    """Each list of records, with the key that it stands under."""
    if isinstance(document, list):
        yield key, _records_of_list(document)
    elif not isinstance(document, dict) or not document:
        return
    elif _is_feature(document):
        yield key, [_feature(document)]
    elif (rows := _frame(document) or _keyed(document)) is not None:
        yield key, rows
    elif _is_record(document):
        yield key, [document]
    else:
        inner = [
            found for name, value in document.items() for found in _lists_under(value, f"{key}.{name}".lstrip("."))
        ]
        if inner or not any(value == [] for value in document.values()):
            yield from inner or [(key, [document])]


def records_of_page(entry: Any) -> list[Any]:
    """An entry of a list, or a line: one record, or a page of them."""
    if type(entry) is not dict:
        return _records_of_list(entry) if _has_records(entry) else [entry]
    if _is_feature(entry):
        return [_feature(entry)]
    for key, value in entry.items():
        if type(value) is list and _lists_records(key) and not _is_named(entry) and (not value or _has_records(value)):
            return _records_of_list(value)
    if len(entry) == 1 and isinstance(inner := next(iter(entry.values())), dict):
        (key,) = entry
        if pattern("wrapper").fullmatch(column_words(key)):
            return records_of_page(inner)
    return [entry]


def _lists_under(value: Any, key: str) -> Lists:
    holds_more = isinstance(value, dict) and (
        _is_named(value) or any(isinstance(v, dict | list) for v in value.values())
    )
    if _has_records(value) or (holds_more and not pattern("about_the_request").search(column_words(key))):
        yield from lists_in(value, key)


def _records_of_list(entries: list[Any]) -> list[Any]:
    if entries and all(isinstance(entry, list) and not _has_records(entry) for entry in entries):
        header, *rows = entries
        return [dict(zip(map(as_text, header), row, strict=False)) for row in rows]
    return [
        {"text": record} if isinstance(record, str) else record
        for entry in entries
        for record in records_of_page(entry)
    ]


def _has_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(entry, dict) or _has_records(entry) for entry in value[:10])


def _lists_records(key: str) -> bool:
    return bool(pattern("list_of_records").fullmatch(column_words(key)))


def _is_named(record: dict[str, Any]) -> bool:
    return any(
        isinstance(value, str) and pattern("naming_key").search(column_words(key)) for key, value in record.items()
    )


def _is_record(document: dict[str, Any]) -> bool:
    """One item, or something that holds reviews: whether that names their item is for its columns to show."""
    if document.get("type") == "FeatureCollection":
        return False
    lists = [key for key, value in document.items() if isinstance(value, list) and value]
    reviews = [key for key in lists if pattern("list_of_reviews").search(column_words(key))]
    if any(_lists_records(key) and _has_records(document[key]) for key in lists):
        return bool(reviews) and _is_named(document)
    return bool(reviews) or _is_named(document)


def _frame(document: dict[str, Any]) -> list[Any] | None:
    """As pandas writes one: column by column, or with its columns apart from its data."""
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return _records_of_list([document["columns"], *document["data"]])
    columns = list(document.values())
    if all(isinstance(column, dict) and column and all(map(str.isdecimal, map(str, column))) for column in columns):
        cells = [cell for column in columns for cell in column.values()]
        if all(isinstance(cell, dict) and _is_named(cell) for cell in cells):
            return cells  # numbered records, under the page that each came from
        return [{name: column.get(index) for name, column in document.items()} for index in columns[0]]
    alike = len(columns) > 1 and all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns)
    if (
        alike
        and any(pattern("naming_key").search(column_words(key)) for key in document)
        and not all(map(_has_records, columns))
    ):
        return [dict(zip(document, cells, strict=True)) for cells in zip(*columns, strict=True)]
    return None


def _keyed(document: dict[str, Any]) -> list[Any] | None:
    """Records under their ids or names, or each item's reviews under its name."""
    if any(pattern("no_item_key").fullmatch(column_words(key)) or _lists_records(key) for key in document):
        return None
    values = list(document.values())
    if all(isinstance(value, list) for value in values) and not all(map(str.isdecimal, document)):
        return [{"name": key, "reviews": reviews} for key, reviews in document.items()]
    if not all(isinstance(value, dict) and value for value in values):
        return None
    if 2 * sum(2 * len(value.keys() & values[0].keys()) > len(value) for value in values) <= len(values):
        return None
    return [{say("columns.key") if _is_named(value) else "name": key} | value for key, value in document.items()]


def _is_feature(entry: dict[str, Any]) -> bool:
    return entry.get("type") == "Feature" and isinstance(entry.get("properties"), dict)


def _feature(feature: dict[str, Any]) -> dict[str, Any]:
    """GeoJSON gives east before north. A building stands at the middle of its outline."""
    record = {"id": feature["id"]} if "id" in feature else {}
    geometry = feature.get("geometry")
    if points := list(_points(geometry.get("coordinates"))) if isinstance(geometry, dict) else []:
        east, north = (fmean((min(axis), max(axis))) for axis in zip(*points, strict=True))
        return record | dict(feature["properties"]) | {"latitude": north, "longitude": east}
    return record | dict(feature["properties"])


def _points(coordinates: Any) -> Iterator[tuple[float, float]]:
    match coordinates:
        case [float() | int() as east, float() | int() as north, *_]:
            yield east, north
        case list():
            for part in coordinates:
                yield from _points(part)
