"""Emoji that give a verdict."""

import sentirank


def test_emoji_give_their_verdict():
    texts = {"a": "Food 🤮🤮", "b": "Food 👍🏽 service 👎"}
    sentirank.import_files(
        "town", "restaurants", reviews=[{"item": item, "text": text} for item, text in texts.items()]
    )
    aspects = {each.id: each.aspects for each in sentirank.open("town").scores()}
    assert (aspects["a"]["food"].negative, aspects["b"]["food"].positive, aspects["b"]["service"].negative) == (1, 1, 1)
