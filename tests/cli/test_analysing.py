import json

import pytest

from helpers import write


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("r.txt", "Rude staff.\n\nRude staff.\n"),
        ("r.csv", "text\nRude staff.\n\nRude staff.\n"),
        ("r.csv", "id,review\n1,Rude staff.\n2,\n3,Rude staff.\n"),
    ],
)
def test_empty_and_repeated_rows_keep_their_places(cli, name, content):
    rows = [
        json.loads(line) for line in cli("analyse", "hotels", write(name, content), "--format", "jsonl").splitlines()
    ]
    assert [(row["id"], row["labels"]) for row in rows] == [
        ("1", {"service": "negative"}),
        ("2", {}),
        ("3", {"service": "negative"}),
    ]
    assert all(len(row["if_mentioned"]) == 8 and row["labels"].items() <= row["if_mentioned"].items() for row in rows)
