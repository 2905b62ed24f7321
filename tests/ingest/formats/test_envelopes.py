"""The records in a JSON document."""

import json

import pytest

from ingesting import imported, saved
from sentirank import SentiRankError

OX, ELK = {"name": "Ox", "price": 10}, {"name": "Elk", "price": 20}
PAGES = [{"results": [OX], "next": "2"}, {"results": [ELK]}]
DOCUMENTS = {
    "pages in a list": PAGES,
    "a page a line": "\n".join(map(json.dumps, PAGES)),
    "pages one after another": "".join(json.dumps(page, indent=1) for page in PAGES),
    "a named envelope": {"name": "My export", "data": [[OX, ELK]]},
    "wrapped records": {"restaurants": [{"restaurant": OX}, {"restaurant": ELK}]},
    "keyed by name": {"Ox": {"price": 10}, "Elk": {"price": 20}},
    "a frame by columns": {"name": {"0": "Ox", "1": "Elk"}, "price": {"0": 10, "1": 20}},
    "numbered, under their page": {"https://example.org/": {"0": OX, "1": ELK}},
    "a split frame": {"columns": ["name", "price"], "data": [["Ox", 10], ["Elk", 20]]},
    "Python literals": f"{OX}\n{ELK}\n",
}


@pytest.mark.parametrize("way", DOCUMENTS)
def test_records_however_they_are_wrapped(way):
    read = imported(saved(DOCUMENTS[way]))
    assert (read.names, read.attribute("price")) == (["Ox", "Elk"], [10, 20])


def test_geojson_gives_east_first():
    shapes = [{"coordinates": [13.0, 47.8]}, {"coordinates": [[[13.0, 47.0], [14.0, 47.0], [14.0, 48.0]]]}]
    features = [
        {"type": "Feature", "geometry": shape, "properties": item}
        for shape, item in zip(shapes, (OX, ELK), strict=True)
    ]
    read = imported(saved({"type": "FeatureCollection", "name": "town", "features": features}))
    assert (read.names, read.attribute("location")) == (["Ox", "Elk"], [[47.8, 13.0], [47.5, 13.5]])


@pytest.mark.parametrize(
    "document",
    [
        {"place": {"name": "Ox"}, "reviews": [{"text": "The soup was rich."}]},
        {"Ox": ["The soup was rich."]},
        {"total": 1, "reviews": [{"restaurant": "Ox", "text": "The soup was rich."}]},
    ],
)
def test_the_place_is_named_in_the_file(document):
    assert [(r.item, r.text) for r in imported(reviews=saved(document)).reviews] == [("Ox", "The soup was rich.")]


def test_one_document_with_a_list_of_each():
    file = saved({"restaurants": [OX, ELK], "reviews": [{"restaurant": "Ox", "text": "The soup was rich."}]})
    assert "'reviews'" in imported(file).said
    assert (imported(file, file).attribute("price"), imported(file, file).field("item")) == ([10, 20], ["Ox"])


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({}, "empty reply"),
        ({"results": [], "status": "ZERO_RESULTS"}, "empty reply"),
        ({"error": {"code": 403, "message": "The key is made up."}}, "error in place of results: The key is made up"),
        ("<!DOCTYPE html><html></html>", "web page"),
    ],
)
def test_a_reply_with_no_results_is_named_as_such(document, cause):
    with pytest.raises(SentiRankError, match=cause):
        imported(saved(document))
