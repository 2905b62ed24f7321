"""Trends, emotions, the mined lexicon, and the report."""

import json
import random
import tomllib
from pathlib import Path

import numpy as np
import pytest

import sentirank
from helpers import ids, make, votes
from sentirank import plugin
from sentirank.records.quote import Quote
from sentirank_emotions import affect, reader
from sentirank_lexicon.corpus import Corpus, distinct
from sentirank_lexicon.linlog import lay_out
from sentirank_trends.changes import find_break

# The brand paper's reviews, each reduced to the opinions that it finds in them.
PAPER = [
    ("Samsung", "2010-02-10", [3, 4], "Overall it is great. The battery is bad."),
    ("Samsung", "2010-02-15", [18, 19], "The battery is bad."),
    ("Sony", "2010-02-18", [13, 20], "Overall the best."),
    ("Samsung", "2010-02-19", [45, 45], "Great battery. Amazing overall."),
    ("Samsung", "2010-02-25", [0, 0], "Overall it is good."),
    ("Sony", "2010-03-08", [50, 52], "Overall it is bad. I love the camera and the battery."),
    ("Samsung", "2010-03-08", [0, 0], "The display is amazing."),
    ("Sony", "2010-03-08", [0, 9], "The screen is awful."),  # nobody found it helpful: ignored
    ("Sony", None, [1, 1], "The screen is good."),
]
TABLE_5 = [
    ("Samsung", "2010-02-10", "battery", -0.848684211, 0.019477147, 2),
    ("Samsung", "2010-02-10", "general", 0.75, 0, 1),
    ("Samsung", "2010-02-17", "battery", 1, 0, 1),
    ("Samsung", "2010-02-17", "general", 1, 0, 1),
    ("Samsung", "2010-02-24", "general", 0.5, 0, 1),
    ("Samsung", "2010-03-03", "screen", 0.5, 0, 1),
    ("Sony", "2010-02-17", "general", 0.65, 0, 1),
    ("Sony", "2010-03-03", "battery", 0.961538462, 0, 1),
    ("Sony", "2010-03-03", "camera", 0.961538462, 0, 1),
    ("Sony", "2010-03-03", "general", -0.961538462, 0, 1),
]


@pytest.mark.usefixtures("either_database")
def test_sentirank_commands_reproduce_the_brand_papers_table(cli):
    make(
        None,
        [
            {"product": brand, "brand": brand, "date": date, "helpful": helpful, "text": text}
            for brand, date, helpful, text in PAPER
        ],
        "phones",
    )
    points = json.loads(cli("trends", "town", "--by", "brand", "--every", "7d", "--format", "json"))
    assert [tuple(point.values()) for point in points] == [pytest.approx(row, abs=1e-8) for row in TABLE_5]
    assert "1 reviews have no date" in cli.stderr
    monthly = json.loads(cli("trends", "town", "--every", "month", "--format", "json"))
    assert monthly[0] == {"group": "Samsung", "interval": "2010-02", "aspect": "battery", "count": 3} | {
        "mean": pytest.approx((1 - 0.75 - 18 / 19) / 3),
        "variance": pytest.approx(np.var([1, -0.75, -18 / 19], ddof=1)),
    }


@pytest.mark.parametrize(
    ("reviews", "months", "praise"), [(20, 12, 0.5), (60, 24, 0.9), (600, 60, 0.8), (600, 4, 0.97)]
)
def test_at_most_one_shuffled_series_in_twenty_is_flagged(reviews, months, praise):
    generator, flagged = np.random.default_rng(0), 0
    for _ in range(600):
        values = np.where(generator.random(reviews) < praise, 1, -1) * generator.choice([0.5, 0.5, 0.5, 1, 0], reviews)
        when = generator.integers(months, size=reviews)
        series = {m: [(when == m).sum(), values[when == m].sum(), (values[when == m] ** 2).sum()] for m in set(when)}
        flagged += find_break(series) is not None
    assert flagged <= 30


@pytest.fixture
def fading():
    fell = [*votes("was", "food", 70, 0, date="2023-03-10"), *votes("was", "food", 2, 14, date="2024-09-10")]
    return make(
        None,
        [*fell, *votes("steady", "food", 13, 7, date="2023-03-10"), *votes("steady", "food", 13, 7, date="2024-09-10")],
    )


def test_sentirank_notices_warn_of_a_leader_that_is_getting_worse(fading, cli):
    assert "Getting worse. was: food fell after March 2023" in fading.chat().say("").text
    (change,) = json.loads(cli("trends", "town", "--changes", "--format", "json"))
    assert (change["group"], change["month"], change["quotes"]) == ("was", "2023-03", ["The food was bad."])


def test_recency_changes_the_ranking(fading):
    assert ids(fading.rank()) == ["was", "steady"]
    for recent in (
        fading.rank("recent reviews only"),
        fading.rank("in the last year"),
        fading.rank(profile={"half_life_months": 3}),
    ):
        assert ids(recent) == ["steady", "was"]
    assert fading.rank("recent reviews only")[1].mentions == {"reviews.food": 16}


def test_the_affective_papers_two_sentences():
    vectors = affect.spread(
        ["The pasta was disgusting.", "Disgusting pasta again.", "A great variety.", "Great variety of sweets."] * 3
    )
    pleased = affect.affect("Food was excellent and a great variety, especially if you are fond of sweets.", vectors)
    upset = affect.affect("Beware of the dangerous on the bad beach and disgusting and terrible pasta.", vectors)
    assert (affect.polarity(pleased), affect.polarity(upset)) == ("positive", "negative")
    assert affect.affect("pasta", vectors)["disgust"] >= 9 and affect.affect("variety", vectors)["joy"] >= 9


def test_the_trained_reader():
    texts = [
        "That was disgusting.",
        "I was terrified.",
        "I love it, thank you!",
        "Wow, what a surprise!",
        "It is on the second floor.",
    ]
    assert [
        label in said
        for label, said in zip(["disgust", "fear", "joy", "surprise", "neutral"], reader.read(texts), strict=True)
    ] == [True] * 5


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
    assert hotels.rank()[1].rank == 1 and calls == []
    assert [(item.id, item.rank) for item in hotels.rank("no disgust please")] == [("dull", 1), ("grim", 2)]
    assert "disgust, about cleanliness (8 of 8 reviews)" in sentirank.open("town").chat().say("tell me about grim").text
    assert len(calls) == 16


def test_pairs_keep_negation_and_stay_in_their_clause():
    teaching = ["The screen is very bright.", "The keyboard is so loud.", "The fan was really cheap."] * 3
    corpus = Corpus(
        [teaching, ["The screen is not bright, cheap keyboard.", "The fan of the thing is far away and loud."]]
    )
    assert corpus.pairs[-2:] == [[("screen", "not bright"), ("keyboard", "cheap")], []]


def test_near_duplicates_are_removed():
    essay = "The screen is bright and the battery lasts all day although the speaker is rather quiet for films"
    assert distinct([essay, "Slow and heavy.", essay.upper() + " for", "The screen is dim."]) == [0, 1, 3]


def test_linlogs_energy_falls_and_it_recovers_planted_clusters():
    generator, planted = np.random.default_rng(0), np.repeat(np.arange(4), 12)
    weights = np.triu(generator.poisson(np.where(planted[:, None] == planted, 1.5, 0.05)), 1).astype(float)
    layout = lay_out(weights + weights.T)
    assert all(np.diff(layout.energies) <= 0) and layout.energies[-1] < layout.energies[0] - 0.2
    assert np.array_equal(layout.clusters[:, None] == layout.clusters, planted[:, None] == planted)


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


def test_sentirank_report_sections_join_the_report_or_say_why_not(sample, cli, install):
    class Sections:
        @plugin.hookimpl
        def sentirank_report_sections(self):
            def needy(catalogue, ranking):
                with plugin.needs_extra("report"):
                    import no_such_package  # noqa: F401

            return {"Counts": lambda catalogue, ranking: f"<p>{ranking.considered} considered</p>", "Needy": needy}

    install(Sections())
    cli("report", "phones", "--want", "under 700", "--out", "report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    for part in (
        "fictional",
        "without reviews",
        "Scores by aspect",
        "Outranking graph",
        "<h2>Trends",
        "<h2>Emotions",
        "Map of words",
        " considered</p>",
    ):
        assert part in page
    assert "Needy is left out. This needs no_such_package, from the extra" in page and "pip" not in page


def test_plugins_read_quotes_between_months(fading):
    assert plugin.dated_quotes(fading.snapshot(), "was", "food", "negative", (None, 2023 * 12 + 11)) == []
    assert isinstance(plugin.dated_quotes(fading.snapshot(), "was", "food", "negative", (2024 * 12, None))[0], Quote)
