"""Most tests read reviews with the `affect` analyser, whose results follow from its word list."""

import os
import socket
from pathlib import Path

import pytest

import sentirank
from sentirank.store import queries
from sentirank.store.database import database

ROOT = Path(__file__).parents[1]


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


def ids(ranking):
    return [item.id for item in ranking]


def scores_of(catalogue, **profile):
    return {item.id: item.aspects for item in catalogue.scores(profile)}


def stored(name="town"):
    """A catalogue's reviews, as they are stored."""
    with database().read_transaction() as connection:
        return list(queries.reviews(connection, queries.find_catalogue(connection, name).id))


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return Path(name)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
