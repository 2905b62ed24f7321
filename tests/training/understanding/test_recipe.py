import gzip
import json
from random import Random

import pytest

from sentirank.reading.lines.labels import ROLES
from sentirank.reading.lines.model import Model
from sentirank.support.errors import SentiRankError
from sentirank.training.understanding import recipe
from sentirank.training.understanding.corpora import public_lines
from sentirank.training.understanding.frames import read_frames
from sentirank.training.understanding.lines import Piece, falls_in, parsed, read_lines
from sentirank.training.understanding.settings import Stage, read_settings
from sentirank.training.understanding.variants import Variants


@pytest.fixture
def data(tmp_path):
    """Fictional lines in the public corpora's formats."""
    folder = tmp_path / "utterances"
    folder.mkdir()
    requests = [
        {
            "text": "Some cheap basque cooking, any area",
            "slots": {"price": "cheap", "cuisine": "basque", "area": "dontcare"},
        },
        {"text": "This one is held out: north", "slots": {"area": "north"}},
        {"text": "Its slot is nowhere in the words", "slots": {"area": "east"}},
    ]
    for domain in ("restaurants", "hotels"):
        (folder / f"{domain}.jsonl").write_text("\n".join(map(json.dumps, requests)))
    asks = [{"act": "request", "slot": "has_wifi", "values": []}]
    turns = [{"domain": "hotels", "text": f"Has floor {n} got wifi?", "acts": asks} for n in range(20)]
    (folder / "turns.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, turns)).encode()))
    (folder / "mit-restaurant.bio").write_text("O\tfind\nB-Dish\tplum\nI-Dish\ttart\n\n")
    return tmp_path


def test_slots_become_mentions_and_held_out_lines_stay_out(data):
    lines = public_lines(data / "utterances")
    request = lines["requests"][0]
    assert [(piece.text, piece.role) for piece in request.pieces if piece.kind] == [
        ("cheap", "want"),
        ("basque", "want"),
        ("area", "ignore"),
    ]
    assert {line.text for line in lines["requests"]} == {request.text}
    assert 0 < len(lines["turns"]) < 20 and not any(falls_in(line.text, 0.25) for line in lines["turns"])
    assert Piece(" plum tart ", "topic", "want") in lines["queries"][0].pieces


def test_the_recipe_uses_every_file_of_lines_and_all_are_well_formed():
    settings = read_settings()
    files = {file.name.removesuffix(".txt"): file for file in recipe.LINES.iterdir() if file.name.endswith(".txt")}
    assert files.keys() <= settings.stages[-1].files.keys()
    assert sum(len(list(read_lines(file))) for file in files.values()) > 6000


def test_a_bad_line_is_named(tmp_path):
    (tmp_path / "mine.txt").write_text("- | {thai|value want}\n- | {thai|value crave}\n")
    with pytest.raises(SentiRankError, match=r"mine\.txt, line 2"):
        list(read_lines(tmp_path / "mine.txt"))


def test_a_frame_stands_for_each_of_its_choices(tmp_path):
    (tmp_path / "few.toml").write_text("""
        lines_per_frame = 60
        frames = "- | <no> <v:refuse> [please/]"
        words.no = "[no/not]"
        mentions.v = ["value", "thai; a ruby=curry"]
    """)
    lines = read_frames(tmp_path / "few.toml")
    assert len(lines) == 8 and "not a ruby please" in [line.text for line in lines]
    assert any(Piece("a ruby", "value", "refuse", "curry") in line.pieces for line in lines)


def test_a_swapped_mention_keeps_its_role():
    rows = ["- | no {thai|value refuse}", "- | with {wifi|value want}"]
    refusal, wish = (parsed(row, "any", where="") for row in rows)
    rates = read_settings().variation.model_copy(update={"swap": 1, "join": 0, "invented": 0})
    variants, random = Variants([refusal, wish], rates), Random(0)
    seen = {piece for _ in range(40) for piece in variants.reworded(refusal, random).pieces if piece.kind}
    assert seen == {Piece("thai", "value", "refuse"), Piece("wifi", "value", "refuse")}


def test_training_writes_a_model_that_has_learnt_its_lines(data, tiny_encoder, tmp_path, monkeypatch):
    rows = [
        f"- | {word} {{{n}|amount {role}}}" for word, role in (("under", "max"), ("over", "min")) for n in range(30)
    ]
    (tmp_path / "few.txt").write_text("\n".join(rows))
    monkeypatch.setattr(recipe, "LINES", tmp_path)
    monkeypatch.setattr(recipe, "RANGE_SAMPLE", 20)
    stage = Stage(name="only", rate=3e-3, epochs=25, files={"few": 1, "requests": 1})
    update = {"base": tiny_encoder, "stages": [stage], "everyday_words": 10, "held_out": 0.2}
    recipe.train(data, tmp_path / "model", tmp_path / "work", read_settings().model_copy(update=update))
    model = Model(tmp_path / "model")
    for word, role in (("under", "max"), ("over", "min")):
        _, amount = model.probabilities([word, "12"], [0, 0])["role"]
        assert ROLES[amount.argmax()] == role
    assert "CC BY-SA 4.0" in (tmp_path / "model" / "README.md").read_text()
