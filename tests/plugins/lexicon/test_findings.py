import json
import random
import tomllib
from pathlib import Path

from helpers import make


def test_mining_finds_attribute_words_and_proposes_synonyms(cli):
    choose = random.Random(0).choice
    lines = [
        f"The food, the {dish} was {choose(['very tasty', 'so delicious', 'really bad'])} {n}. The "
        f"{choose(['waiter'] * 30 + ['waitor'])} was {choose(['very rude', 'so friendly'])} {n}."
        for n in range(150)
        for dish in [choose(["gnocchi", "risotto"])]
    ]
    make(None, [{"id": n, "item": "a", "text": text} for n, text in enumerate(lines)])
    found = json.loads(
        cli("lexicon", "mine", "town", "--item", "a", "--map", "map.svg", "--synonyms", "more.toml", "--format", "json")
    )
    nearest = {each["word"]: {opinion["word"] for opinion in each["opinions"]} for each in found["attributes"]}
    assert (nearest["waiter"], nearest["risotto"]) == ({"rude", "friendly"}, {"tasty", "delicious", "bad"})
    proposed = tomllib.loads(Path("more.toml").read_text())["aspects"]
    assert {"gnocchi", "risotto", "dishes"} <= set(proposed["food"]["synonyms"]) and "waitor" in proposed["service"][
        "synonyms"
    ]
    assert set(found["distances"]["service"]) == {"positive", "negative"} and ">risotto<" in Path("map.svg").read_text()
