"""Most tests read reviews with the `affect` analyser, whose results follow from its word list."""

import os
import socket
from pathlib import Path

import pytest

import sentirank
from sentirank.store import catalogues
from sentirank.store.database import database
from sentirank.store.reviews import published_reviews

ROOT = Path(__file__).parents[1]
both = pytest.mark.usefixtures("either_database")


def require(available, reason):
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def make(items=None, reviews=None, domain="restaurants", name="town", **options):
    sentirank.import_files(name, domain, items=items, reviews=reviews, analyser="affect", **options)
    return sentirank.open(name)


def votes(item, aspect, good=0, bad=0, **fields):
    """Reviews that each praise or blame one aspect."""
    return [
        {
            "review_id": f"{item} {aspect} {word} {n} {fields}",
            "item": item,
            "text": f"The {aspect} was {word}.",
            **fields,
        }
        for word, count in (("good", good), ("bad", bad))
        for n in range(count)
    ]


REVIEWS = [
    review
    for n in range(10)
    for aspect in ("food", "service")
    for review in votes(f"i{n}", aspect, n, 10 - n, date=f"2024-0{n % 9 + 1}-15", stars=4)
]


def texts_by_item(name="town"):
    """Each item's name, with the sorted texts of its reviews."""
    reviews = stored(name)
    return sorted(
        (i.name, sorted(r.text for r in reviews if r.item == i.id)) for i in sentirank.open(name).snapshot().items
    )


def everything(name="town"):
    """All that can be seen of a catalogue, to compare with how it is later."""
    catalogue = sentirank.open(name)
    reviews = sorted(map(repr, stored(name)))
    return catalogue.snapshot().items, reviews, catalogue.scores(), catalogue.currency


def ids(ranking):
    return [item.id for item in ranking]


def scores_of(catalogue, **profile):
    return {item.id: item.aspects for item in catalogue.scores(profile)}


def stored(name="town"):
    """A catalogue's reviews, as they are stored."""
    with database().read_transaction() as connection:
        return list(published_reviews(connection, catalogues.find(connection, name).id))


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return Path(name)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
