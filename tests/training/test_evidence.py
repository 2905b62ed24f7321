import json
from pathlib import Path

import numpy as np
import pytest

from helpers import write
from labelled_rows import ROWS, labelled
from sentirank.reading import reranking
from sentirank.reading.meaning import MeaningHead
from sentirank.training.evidence import examples, judgements, names, pairs, translated
from sentirank.training.evidence.settings import SETTINGS
from sentirank.training.recipe import corrections, settings

PLACES = ["Alder", "Birch", "Cedar"]


@pytest.fixture
def small_recipe(make_encoder, monkeypatch):
    monkeypatch.setitem(settings.SETTINGS, "vectors", make_encoder("vectors", width=96))
    monkeypatch.setitem(SETTINGS, "steps", 12)
    for part in ("translated", "reranker"):
        monkeypatch.setitem(SETTINGS, part, SETTINGS[part] | {"steps": 12})
    blocks = examples.own_blocks()[:6]
    monkeypatch.setattr(pairs, "own_blocks", lambda pool: blocks)
    monkeypatch.setattr(translated, "own_translations", lambda: {"Das WLAN war schnell.": blocks[0].sentences[0]})
    monkeypatch.setattr(names, "_EPOCHS", 1)
    for name in (*names._FOOD_SETS, *names._FEATURE_SETS):
        labelled(f"data/labelled/{name}.train.jsonl", [row | {"terms": [row["text"].split()[1]]} for row in ROWS[::9]])
    write("data/catalogues/town-restaurants/reviews.csv", "text\nThe bread was warm. The chairs were hard.\n")
    for kind in ("hotel", "restaurant"):
        review = {"text": "The view was lovely. We had soup.", "dishes": ["soup"], "drinks": []}
        question = {"question": "Is there a view?", "evidence": ["The view was lovely."]}
        for part, row, key in (("reviews", review, kind), ("questions", question, "item")):
            write(f"data/questions/{kind}s.{part}.jsonl", "\n".join(json.dumps(row | {key: name}) for name in PLACES))


def test_the_recipe_makes_rerankers_that_judge_a_sentence_alike_in_any_company(cli, small_recipe, monkeypatch):
    cli("recipe", "data", "--evidence", "--out", "heads", "--work", "work")
    head = MeaningHead(Path("heads"))
    monkeypatch.setattr(reranking, "shipped_head", lambda: head)
    said = [("Quiet.", "en"), ("We heard the road all night long.", "en"), ("Sehr laut.", "de"), ("Ruhig!", "de")]
    together = reranking.reranked("is it quiet?", said)
    alone = np.hstack([reranking.reranked("is it quiet?", [each]) for each in said])
    assert together == pytest.approx(alone, abs=1e-4) and len(set(together[0])) == len(said)


def test_a_judged_sentence_joins_its_block_only_where_the_data_holds_it(tmp_path, monkeypatch):
    marks = f"-{corrections.checksum('No signal at all.')} 0{corrections.checksum('Not in the data.')}"
    write(tmp_path / "judged/hotels.txt", f"# heading\nhotels: good wifi | is the wifi any good? | {marks}\n")
    monkeypatch.setattr(judgements, "_FOLDER", tmp_path / "judged")
    (block,) = [each for each in examples.own_blocks(["No signal at all."]) if "No signal at all." in each.sentences]
    assert block.sentences[-1] == "No signal at all." and block.bears[0, -1] and block.sides[0, -1] == -1


def test_every_judgement_and_translation_belongs_to_a_block():
    blocks = examples.own_blocks()
    assert {question for _, question in judgements.judgements_in([])} <= {block.questions[0] for block in blocks}
    assert set(examples.own_translations().values()) <= {text for block in blocks for text in block.sentences}
