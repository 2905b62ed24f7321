import pytest

import sentirank
from helpers import make
from sentirank_emotions import reader


@pytest.mark.usefixtures("either_database")
def test_sentirank_criteria_rank_by_emotion_which_is_read_once_and_on_demand(monkeypatch):
    texts = {"grim": "The hygiene was disgusting.", "dull": "The hygiene was poor."}
    calls, real = [], reader.read
    monkeypatch.setattr(reader, "read", lambda some: calls.extend(some) or real(some))
    hotels = make(
        None,
        [{"id": f"{key}{n}", "item": key, "text": text} for key, text in texts.items() for n in range(8)],
        "hotels",
    )
    assert hotels.rank()[1].tied and calls == []
    assert [(item.id, item.rank) for item in hotels.rank("no disgust please")] == [("dull", 1), ("grim", 2)]
    assert "disgust, about cleanliness (8 of 8 reviews)" in sentirank.open("town").chat().say("tell me about grim").text
    assert len(calls) == 16
