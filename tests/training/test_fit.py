import importlib.util
import json
import random
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import torch
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from helpers import require, write
from sentirank.ingest.domains import find_domain
from sentirank.ingest.labelled import read_labelled
from sentirank.reading.model import SHIPPED, Model
from sentirank.records.polarity import POLARITIES, combined
from sentirank.testing import AnalyserConformance
from sentirank.training import accelerated, fit, recipe
from sentirank.training.corpus import Source, epoch
from sentirank.training.losses import row_probabilities
from sentirank_baselines.features import normalise

THINGS = {
    "food": ["soup", "food", "dessert"],
    "service": ["waiter", "staff", "service"],
    "price": ["bill", "cost", "price"],
}
WORDS = {"positive": ["great", "lovely", "excellent"], "negative": ["awful", "terrible", "poor"]}
ROWS = [
    {"text": f"The {thing} was {word}{end}", "labels": {aspect: polarity}}
    for aspect, polarity in product(THINGS, WORDS)
    for thing, word, end in product(THINGS[aspect], WORDS[polarity], [".", " today."])
]


def labelled(name="set.train.jsonl", rows=ROWS):
    return write(name, "".join(json.dumps(row) + "\n" for row in rows))


@pytest.fixture
def tiny_encoder(tmp_path):
    torch.set_num_threads(1)  # on so small a model, threads only wait for each other
    torch.manual_seed(0)
    BertModel(
        BertConfig(hidden_size=32, num_hidden_layers=2, num_attention_heads=2, intermediate_size=64)
    ).save_pretrained(tmp_path / "tiny")
    PreTrainedTokenizerFast(tokenizer_file=str(SHIPPED / "tokenizer.json")).save_pretrained(tmp_path / "tiny")
    return str(tmp_path / "tiny")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.xml",
            "<sentences><sentence><text>Nice but dear.</text><aspectCategories><aspectCategory "
            'category="FOOD#QUALITY" polarity="positive"/><aspectCategory category="FOOD#PRICES" '
            'polarity="negative"/></aspectCategories></sentence></sentences>',
        ),
        ("a.jsonl", '{"text": "Nice but dear.", "labels": {"food": "positive", "price": "negative"}}'),
        ("a.csv", "Text;Food;Price;Service\nNice but dear.;Positive;neg;\n"),
        ("a.csv", "text,aspect,polarity\nNice but dear.,food,positive\nNice but dear.,price,negative\n"),
        ("a.csv", 'text,labels\nNice but dear.,"{""food"": ""positive"", ""price"": ""negative""}"\n'),
    ],
)
def test_labelled_formats(name, content):
    (row,) = read_labelled(write(name, content), ["food", "price", "service"])
    assert (row.text, row.labels) == ("Nice but dear.", {"food": "positive", "price": "negative"})


def test_evaluate_counts_as_the_benchmarks_do(cli):
    rows = [
        {"text": "The food was good.", "labels": {"food": "positive"}},
        {"text": "The staff and the food were bad.", "labels": {"service": "positive"}},
        {"text": "It was bad, like the decor.", "labels": {"price": "negative"}, "unjudged": ["ambience"]},
    ]
    (result,) = json.loads(
        cli("evaluate", "restaurants", labelled(rows=rows), "--analyser", "affect", "--format", "json")
    )
    # Two of three said are gold, two of three gold are said, and the second row's polarity is wrong.
    assert (result["detection_f1"], result["polarity_accuracy"], result["confusion"]["positive"]["negative"]) == (
        66.67,
        66.67,
        1,
    )


def test_a_rows_chances_follow_the_rule_that_combines_sentences():
    logits = torch.randn(3, 1, 5, generator=torch.Generator().manual_seed(0)).double()
    said = logits[:, 0, :1].sigmoid() * logits[:, 0, 1:].softmax(-1)
    each = torch.cat([said, 1 - said.sum(-1, keepdim=True)], -1)
    expected = torch.zeros(5).double()
    for outcomes in product(range(5), repeat=3):
        heard = [POLARITIES[outcome] for outcome in outcomes if outcome < 4]
        expected[POLARITIES.index(combined(heard)) if heard else 4] += each[range(3), outcomes].prod()
    assert torch.allclose(row_probabilities(logits, torch.zeros(3).long())[0, 0], expected)


def test_train_learns_and_exports_a_model_that_analyse_uses(cli, tiny_encoder, monkeypatch):
    monkeypatch.setattr("sentirank.training.tuning.RATE", 2e-3)
    cli("train", "restaurants", labelled(), "--out", "model", "--base", tiny_encoder, "--epochs", 30)
    (result,) = json.loads(cli("evaluate", "restaurants", "set.train.jsonl", "--model", "model", "--format", "json"))
    assert result["detection_f1"] > 90 and result["polarity_accuracy"] > 90
    assert sorted(file.name for file in Path("model").iterdir()) == [
        "README.md",
        "model.json",
        "model.onnx",
        "tokenizer.json",
    ]


def test_torch_reads_the_shipped_file_as_onnx_does():
    sentences, prompts = ([row["text"] for row in ROWS[::9]], ["food: the food", "service: the staff and service"])
    model = Model(SHIPPED)
    by_torch = accelerated.predictor(SHIPPED, prompts, "cpu")(sentences).logits
    assert np.abs(model.predict(sentences, model.describe(prompts)).logits - by_torch).mean() < 0.15


def test_an_interrupted_run_resumes_where_it_stopped(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(fit, "SECONDS_BETWEEN_SAVES", 0)
    domain, seen = find_domain("restaurants"), []
    steps = epoch(
        [Source("restaurants/a", domain.aspects, read_labelled(labelled(), domain.aspects))], 150, random.Random(0)
    )

    def run(stop):
        learner = fit.Learner(tiny_encoder)

        def loss(step):
            if len(seen) == stop:
                raise KeyboardInterrupt
            seen.append(step)
            return learner.loss(step)

        fit.fit(learner, steps, loss, 1e-3, tmp_path / "state.safetensors")

    with pytest.raises(KeyboardInterrupt):
        run(stop=3)
    run(stop=None)
    assert seen == steps


def test_the_recipe_runs_from_a_data_folder_and_keeps_test_text_out(cli, tiny_encoder, monkeypatch):
    for stage in ("teacher", "assistant"):
        monkeypatch.setitem(
            recipe.SETTINGS, stage, recipe.SETTINGS[stage] | {"base": tiny_encoder, "epochs": 1, "frozen_layers": 1}
        )
    monkeypatch.setitem(recipe.SETTINGS["student"], "layers", [0])
    labelled("data/labelled/restaurants/own.train.jsonl")
    labelled(
        "data/labelled/restaurants/own.test.jsonl", [{"text": "The bread was warm.", "labels": {"food": "positive"}}]
    )
    write("data/catalogues/town-restaurants/reviews.csv", "text\nThe bread was warm. The chairs were hard.\n")
    cli("recipe", "data", "--out", "model", "--work", "work")
    assert json.loads(Path("work/unlabelled.json").read_text())["restaurants"] == ["The chairs were hard."]
    assert "| restaurants/own.test | 1 |" in Path("model/README.md").read_text(encoding="utf-8")


def test_the_papers_normalisation():
    text = "<b>Paid</b> $12.50 for 2 on 3/4/24 at 7:30pm, see http://a.example, @chef or a@b.example"
    assert [token for token in normalise(text) if "<" in token] == [
        "<MONEY>",
        "<NUMBER>",
        "<DATE>",
        "<TIME>",
        "<URL>",
        "<USER>",
        "<EMAIL>",
    ]


def needs_parser():
    require(importlib.util.find_spec("en_core_web_sm"), "needs spaCy's en_core_web_sm")


@pytest.mark.parametrize("name", ["svm", "lr", "clusters"])
def test_sentirank_analysers_are_trained_and_listed_side_by_side(cli, name):
    if name == "clusters":
        needs_parser()
    assert "--analyser " + name in cli(
        "analyse", "restaurants", write("r.txt", "Fine."), "--analyser", name, fails=True
    )
    labelled()
    test = labelled(
        "set.test.jsonl",
        [
            {"text": "Our staff was awful.", "labels": {"service": "negative"}},
            {"text": "Their food was lovely.", "labels": {"food": "positive"}},
        ],
    )
    table = cli("evaluate", "restaurants", test, "--analyser", name, "--analyser", "affect").splitlines()
    assert table[1].split() == [name, "affect"]
    assert table[3].split()[-2:] == table[6].split()[-2:] == ["100.0", "100.0"]


def test_the_brand_papers_example_sentence():
    needs_parser()
    from sentirank_clusters.syntax import GENERAL, get_cluster, parser, preprocess

    text = "I really like my overall experience with my Samsung S6, but it runs out of battery power in no time."
    replaced = preprocess(text, {"battery": ["battery power", "power"], GENERAL: ["product"]}, "Samsung S6")
    assert replaced == "I really like my overall experience with my #General, but it runs out of battery in no time."
    assert preprocess("the batery and scren", {"battery": [], "screen": []}) == "the battery and screen"
    doc = parser()(replaced)
    assert {"runs", "out"} <= set(get_cluster(doc, "battery", [GENERAL])) and "like" not in get_cluster(
        doc, "battery", [GENERAL]
    )
    assert "like" in get_cluster(doc, GENERAL, ["battery"])


class TestSvm(AnalyserConformance):
    name = "svm"

    @pytest.fixture
    def model(self, cli):
        if self.name == "clusters":
            needs_parser()
        cli(
            "train",
            "restaurants",
            labelled(),
            "--analyser",
            self.name,
            "--out",
            "model",
            "--unlabelled",
            write("u.txt", "The soup was great. Poor staff.\n" * 5),
        )
        return Path("model")


class TestLr(TestSvm):
    name = "lr"


class TestClusters(TestSvm):
    name = "clusters"


class TestAffect(TestSvm):
    name = "affect"
