import gzip
import json
from pathlib import Path

import pytest
import torch

from helpers import write
from labelled_rows import ROWS, labelled
from sentirank.reading.folders import MULTILINGUAL, SHIPPED
from sentirank.training.evidence import examples, pairs
from sentirank.training.recipe import cards, languages, written
from sentirank.training.recipe.settings import SETTINGS
from sentirank.training.recipe.teachers import worth_asking


@pytest.fixture
def small_recipe(make_encoder, monkeypatch):
    english, other = make_encoder("english", width=96), make_encoder("other", SHIPPED / MULTILINGUAL, width=24)
    exit = {"layers": 1, "most_doubt": 0.4}
    first, *later = SETTINGS["english"]["rounds"]
    changes = {
        "teacher": {"base": english, "epochs": 1, "layers": 2, "frozen_layers": 1},
        "assistant": {"base": english, "epochs": 1},
        "english": {"layers": 2, "exit": exit, "rounds": [first, *(each | {"evidence_steps": 2} for each in later)]},
        "multilingual": {"base": other, "exit": exit, "frozen_layers": 0, "tokens": 20_000, "word_lists": "de"}
        | {"least": {"detection_f1": 0, "polarity_accuracy": 0}},
    }
    for stage, settings in changes.items():
        monkeypatch.setitem(SETTINGS, stage, SETTINGS[stage] | settings)
    monkeypatch.setitem(SETTINGS, "vectors", english)
    monkeypatch.setattr(pairs, "own_blocks", lambda pool: examples.own_blocks(pool)[:12])
    monkeypatch.setattr(pairs, "real_blocks", lambda data: [])
    all_blocks = written.blocks_in
    for module in (written, cards, languages):
        monkeypatch.setattr(module, "blocks_in", lambda *where: all_blocks(*where)[:2])


def translated(name, rows):
    lines = (json.dumps({"texts": {"en": row["text"], "de": "Die Suppe war gut."}} | row) + "\n" for row in rows)
    Path("data/multilingual").mkdir(exist_ok=True)
    Path(f"data/multilingual/{name}.jsonl.gz").write_bytes(gzip.compress("".join(lines).encode()))


def test_the_recipe_makes_both_models_without_test_text_or_the_sets_left_out(cli, small_recipe):
    labelled("data/labelled/restaurants/mams.train.jsonl")
    labelled("data/labelled/restaurants/semeval14.train.jsonl")
    warm = {"text": "The bread was warm.", "labels": {"food": "positive"}}
    labelled("data/labelled/restaurants/own.test.jsonl", [warm])
    write("data/catalogues/town-restaurants/reviews.csv", "text\nThe bread was warm. The chairs were hard.\n")
    translated("hotels.parallel.train", ROWS[:20])
    translated("hotels.parallel.dev", ROWS[20:25])
    cli("recipe", "data", "--out", "model", "--work", "work", "--leave-out", "non-commercial")
    pools = json.loads(Path("work/without-non-commercial/unlabelled.json").read_text())
    assert pools["restaurants"] == ["The chairs were hard."]
    card = Path("model/README.md").read_text(encoding="utf-8")
    assert "| restaurants/own.test | 1 |" in card and "restaurants/mams" in card and "semeval14" not in card
    assert "| German (de) |" in Path("model/multilingual/README.md").read_text(encoding="utf-8")
    reviews = write("r.txt", "Das Zimmer war sehr schmutzig und laut.\nΤο δωμάτιο ήταν πολύ βρώμικο.\n")
    shown = cli("analyse", "hotels", reviews, "--model", "model")
    assert "(el)" in shown and "(de)" not in shown


def test_unknown_terms_are_refused(cli):
    assert "non-commercial, own, unstated" in cli("recipe", "data", "--out", "m", "--leave-out", "gpl", fails=True)


def test_the_large_teacher_reads_the_doubted_sentences_the_corrected_and_a_few_sure_ones(monkeypatch):
    monkeypatch.setitem(SETTINGS, "teacher", {"doubted": 0.25, "one_sure_in": 3})
    mentions = {"h": -8, "a": 0.1, "g": 7, "c": 3, "b": -2, "f": -6, "d": -4, "e": 5}  # in order of doubt from "a"
    said = {text: torch.tensor([[mention, 20.0, 0, 0, 0]]) for text, mention in mentions.items()}
    assert worth_asking(said, corrected={"h"}) == ["h", "a", "c", "b", "f"]
